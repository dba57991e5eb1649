import { randomUUID } from 'node:crypto';
import { composeEnvelope, runsTopic, type Terms as ClientTerms } from '@cis/client';
import {
  checkEnvelope,
  type ContentTrustMode,
  CONTRACT_VERSIONS,
  type ContractVersion,
  contractVersionNamed,
} from '@cis/contracts';
import { hasErrorCode } from '@cis/contracts/core';
import { IntentSettings } from '@cis/launcher';
import { FeatureSettings, PrivacySettings, type SettingsReader, TopicSettings } from '@cis/runtime';
import { UsageError } from '../exit';
import { versionForPolicy } from './input';

const DEFAULT_TENANT = 'cli';

/** The command line's options override the file's values with these. */
export interface Terms extends ClientTerms {
  contract?: ContractVersion;
  tenant?: string;
  request?: string;
  /** This applies where neither `trust` nor the file names a mode. */
  defaultTrust?: ContentTrustMode;
}

type Draft = Record<string, unknown>;

/** Takes the newest version that is on offer, has its topic and can be signed. */
function newestVersion(read: SettingsReader): ContractVersion {
  const offered = CONTRACT_VERSIONS.slice(0, read(FeatureSettings).FLOW_RUN_NEWEST_OFFERED_VERSION);
  const usable = offered.findLast(
    (version) =>
      runsTopic(read(TopicSettings).flowRunTopics, version).endsWith(`.v${version.number}`) &&
      (version.intent !== 'fingerprint' || read(IntentSettings).FLOW_INTENT_KEYS),
  );
  return usable ?? CONTRACT_VERSIONS[0];
}

function versionOf(draft: Draft, terms: Terms, read: SettingsReader): ContractVersion {
  if (terms.contract) return terms.contract;
  if (draft.contract_version == null) return versionForPolicy(draft.payload) ?? newestVersion(read);
  // For an unknown version, the envelope's check throws the broker's refusal.
  return contractVersionNamed(draft.contract_version) ?? (checkEnvelope(draft) as never);
}

/** When `--contract` moves an envelope to another version, what was made for the old one goes. */
function movedTo(version: ContractVersion, draft: Draft): Draft {
  const { intent_fingerprint, privacy_request, ...rest } = draft;
  return version.negotiatesPrivacy ? { ...rest, privacy_request } : rest;
}

/** Lays the options and their defaults over a file's envelope, and has the client sign it. */
export function compose(file: Draft, terms: Terms, read: SettingsReader): Draft {
  const version = versionOf(file, terms, read);
  const draft = {
    ...(terms.contract && file.contract_version !== version.run ? movedTo(version, file) : file),
    tenant_id: terms.tenant ?? file.tenant_id ?? DEFAULT_TENANT,
    request_id: terms.request ?? file.request_id ?? randomUUID(),
  };
  try {
    return composeEnvelope(version, draft, terms, {
      intentKeys: read(IntentSettings).FLOW_INTENT_KEYS,
      privacy: read(PrivacySettings).profile.capability,
      defaultTrust: terms.defaultTrust,
    });
  } catch (error) {
    const misfit = hasErrorCode(error, 'term_not_in_version') ? error.details[0] : undefined;
    if (!misfit) throw error;
    throw new UsageError(`--${misfit.path} ${misfit.rule}. Choose another version with --contract.`);
  }
}
