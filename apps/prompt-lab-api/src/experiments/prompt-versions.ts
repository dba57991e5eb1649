import { canonicalSha256 } from '@cis/canonicalization';
import { refuseOn, SCREEN_MODEL } from '@cis/contracts';
import { CisError, type Flow, FLOWS, type Violation } from '@cis/contracts/core';
import { ReportSettings } from '@cis/flow-runner';
import type { PromptVersion, PromptVersionDraft, PromptVersionList } from '@cis/prompt-lab-contract';
import { defaultPromptOf, promptVersionOf } from '@cis/reports';
import { Injectable } from '@nestjs/common';
import { Records } from '../repository/records';
import { labelled } from './version-names';

const VERSIONS = { name: 'prompt-versions' };
const ARCHIVED = { name: 'archived-versions' };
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
  private readonly baselines: PromptVersion[];

  constructor(
    private readonly records: Records,
    settings: ReportSettings,
  ) {
    this.builtIn = FLOWS.map((flow) => builtInVersion(flow, settings));
    this.baselines = FLOWS.map((flow) =>
      builtInVersion(flow, settings, { name: SCREEN_MODEL, model: SCREEN_MODEL }),
    );
  }

  /** A token that is bound to a tenant sees what that tenant saved, and the built-in versions. */
  async list(tenant: string | undefined): Promise<Required<PromptVersionList>> {
    const archived = new Set(await this.records.ids(ARCHIVED));
    const saved = (await this.records.list<VersionRecord>(VERSIONS))
      .filter(({ tenant_id, version }) => tenant === undefined || tenant_id === tenant || version.built_in)
      .filter(({ version }) => !this.current(version.version_id))
      .map(({ version }) => (version.built_in ? formerBuiltIn(version) : version))
      .map((version) => (archived.has(version.version_id) ? { ...version, archived: true } : version))
      .sort((left, right) => (left.created_at ?? '').localeCompare(right.created_at ?? ''));
    return {
      versions: labelled([...this.builtIn, ...saved], [SCREEN_MODEL]),
      baselines: this.baselines.map((version) => ({ ...version, label: version.name })),
    };
  }

  async find(ids: readonly string[], tenant: string | undefined): Promise<PromptVersion[]> {
    const versions = Object.values(await this.list(tenant)).flat();
    return ids.map((id) => versions.find(({ version_id }) => version_id === id) ?? notFound());
  }

  async findOne(id: string, tenant: string | undefined): Promise<PromptVersion> {
    return (await this.find([id], tenant))[0] ?? notFound();
  }

  /** Reads a version whoever saved it, for a run that was already allowed. */
  async get(id: string): Promise<PromptVersion> {
    return this.current(id) ?? (await this.records.read<VersionRecord>(VERSIONS, id))?.version ?? notFound();
  }

  /** Saving a version again takes it out of the archive. */
  async save(input: PromptVersionDraft, tenant_id: string | undefined): Promise<PromptVersion> {
    const draft = tidied(input);
    refuseOn(faultsOf(draft), 'prompt_lab_input_invalid');
    const version = versionOf(draft, { tenant_id, built_in: false });
    if (!(await this.store(version, tenant_id))) await this.records.remove(ARCHIVED, version.version_id);
    return this.findOne(version.version_id, tenant_id);
  }

  /** A tenant may archive only its own. */
  async setArchived(id: string, archived: boolean, tenant: string | undefined): Promise<void> {
    const record = await this.records.read<VersionRecord>(VERSIONS, id);
    if (!record || this.current(id) || (tenant ?? record.tenant_id) !== record.tenant_id) notFound();
    await (archived ? this.records.append(ARCHIVED, id, {}) : this.records.remove(ARCHIVED, id));
  }

  /** Stores the built-in versions too, so that their runs can still be compared after a release replaces them. */
  async keepBuiltIn(ids: readonly string[]): Promise<void> {
    for (const version of [...new Set(ids)].flatMap((id) => this.current(id) ?? []))
      await this.store(version, undefined);
  }

  /** Removes the versions that were saved for the tenant. */
  async erase(tenantId: string): Promise<void> {
    for (const { tenant_id, version } of await this.records.list<VersionRecord>(VERSIONS)) {
      if (tenant_id !== tenantId) continue;
      for (const collection of [ARCHIVED, VERSIONS])
        await this.records.remove(collection, version.version_id);
    }
  }

  private current(id: string): PromptVersion | undefined {
    return [...this.builtIn, ...this.baselines].find(({ version_id }) => version_id === id);
  }

  private store(version: PromptVersion, tenant_id: string | undefined): Promise<boolean> {
    const record: VersionRecord = {
      tenant_id,
      version: { ...version, created_at: new Date().toISOString() },
    };
    return this.records.append(VERSIONS, version.version_id, record);
  }
}

function notFound(): never {
  throw new CisError('not_found');
}

function builtInVersion(
  flow: Flow,
  settings: ReportSettings,
  other: Partial<PromptVersionDraft> = {},
): PromptVersion {
  const { text, version } = defaultPromptOf(flow);
  const draft = {
    name: version,
    flow,
    prompt_text: text,
    model: settings.modelsFor(`${flow}-all-media`).primary,
    temperature: settings.REPORT_TEMPERATURE,
    max_output_tokens: settings.REPORT_MAX_OUTPUT_TOKENS,
    ...other,
  };
  return versionOf(tidied(draft), { built_in: true });
}

function formerBuiltIn(version: PromptVersion): PromptVersion {
  return { ...version, name: `${version.name} (formerly built in)`, built_in: false };
}
