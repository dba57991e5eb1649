import { canonicalSha256 } from '@cis/canonicalization';
import { refuseOn } from '@cis/contracts';
import { CisError, type Flow, FLOWS, type Violation } from '@cis/contracts/core';
import { ReportSettings } from '@cis/flow-runner';
import type { PromptVersion, PromptVersionDraft } from '@cis/prompt-lab-contract';
import { defaultPromptOf, promptVersionOf } from '@cis/reports';
import { Injectable } from '@nestjs/common';
import { Records } from '../repository/records';

const VERSIONS = { name: 'prompt-versions' };
const ID_LENGTH = 16;

interface VersionRecord {
  /** A version that was saved with the internal token has no tenant. */
  tenant_id?: string;
  version: PromptVersion;
}

function* faultsOf(draft: PromptVersionDraft): Generator<Violation> {
  for (const path of ['name', 'prompt_text'] as const) {
    if (draft[path] === '') yield { path, rule: 'must not be blank' };
  }
  // The model's name labels metrics and log lines.
  if (!/^[\w.:/@~+-]+$/.test(draft.model))
    yield { path: 'model', rule: 'must be a model id without spaces, such as vendor/model' };
  if (draft.temperature !== undefined && (draft.temperature < 0 || draft.temperature > 2))
    yield { path: 'temperature', rule: 'must be from 0 to 2' };
  if (draft.max_output_tokens < 1) yield { path: 'max_output_tokens', rule: 'must be at least 1' };
}

/** Removes what an editor or a paste adds, so that it does not make a new version. */
function tidied(draft: PromptVersionDraft): PromptVersionDraft {
  return {
    ...draft,
    name: draft.name.toWellFormed().trim(),
    prompt_text: draft.prompt_text.toWellFormed().replace(/\r\n?/g, '\n').trim(),
    model: draft.model.trim(),
    temperature: draft.temperature ?? undefined,
  };
}

function versionOf(
  draft: PromptVersionDraft,
  owner: { tenant_id?: string; built_in: boolean },
): PromptVersion {
  return {
    ...draft,
    version_id: canonicalSha256(['prompt-lab-version.v1', owner, draft]).slice(0, ID_LENGTH),
    prompt_version: promptVersionOf(draft.flow, draft.prompt_text),
    built_in: owner.built_in,
  };
}

/**
 * Stores prompt texts with their model parameters. A version is never changed, so a run can always say what
 * it ran.
 */
@Injectable()
export class PromptVersions {
  private readonly builtIn: PromptVersion[];

  constructor(
    private readonly records: Records,
    settings: ReportSettings,
  ) {
    this.builtIn = FLOWS.map((flow) => builtInVersion(flow, settings));
  }

  /** A token that is bound to a tenant sees what that tenant saved, and the built-in versions. */
  async list(tenant: string | undefined): Promise<PromptVersion[]> {
    const current = new Set(this.builtIn.map(({ version_id }) => version_id));
    const saved = (await this.records.list<VersionRecord>(VERSIONS))
      .filter(({ tenant_id, version }) => tenant === undefined || tenant_id === tenant || version.built_in)
      .filter(({ version }) => !current.has(version.version_id))
      .map(({ version }) => (version.built_in ? formerBuiltIn(version) : version))
      .sort((left, right) => (left.created_at ?? '').localeCompare(right.created_at ?? ''));
    return [...this.builtIn, ...saved];
  }

  async find(ids: readonly string[], tenant: string | undefined): Promise<PromptVersion[]> {
    const versions = await this.list(tenant);
    return ids.map((id) => {
      const version = versions.find(({ version_id }) => version_id === id);
      if (!version) throw new CisError('not_found');
      return version;
    });
  }

  async save(input: PromptVersionDraft, tenant_id: string | undefined): Promise<PromptVersion> {
    const draft = tidied(input);
    refuseOn(faultsOf(draft), 'prompt_lab_input_invalid');
    return this.store(versionOf(draft, { tenant_id, built_in: false }), tenant_id);
  }

  /** Stores the built-in versions too, so that their runs can still be compared after a release replaces them. */
  async keepBuiltIn(versions: readonly PromptVersion[]): Promise<void> {
    for (const version of versions) if (version.built_in) await this.store(version, undefined);
  }

  /** Removes the versions that were saved for the tenant. */
  async erase(tenantId: string): Promise<void> {
    for (const { tenant_id, version } of await this.records.list<VersionRecord>(VERSIONS))
      if (tenant_id === tenantId) await this.records.remove(VERSIONS, version.version_id);
  }

  private async store(version: PromptVersion, tenant_id: string | undefined): Promise<PromptVersion> {
    const record: VersionRecord = {
      tenant_id,
      version: { ...version, created_at: new Date().toISOString() },
    };
    if (await this.records.append(VERSIONS, version.version_id, record)) return record.version;
    return ((await this.records.read<VersionRecord>(VERSIONS, version.version_id)) ?? record).version;
  }
}

function builtInVersion(flow: Flow, settings: ReportSettings): PromptVersion {
  const { text, version } = defaultPromptOf(flow);
  const draft = {
    name: version,
    flow,
    prompt_text: text,
    model: settings.modelsFor(`${flow}-all-media`).primary,
    temperature: settings.REPORT_TEMPERATURE,
    max_output_tokens: settings.REPORT_MAX_OUTPUT_TOKENS,
  };
  return versionOf(tidied(draft), { built_in: true });
}

function formerBuiltIn(version: PromptVersion): PromptVersion {
  return { ...version, name: `${version.name} (formerly built in)`, built_in: false };
}
