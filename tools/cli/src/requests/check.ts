import { ArtifactSettings, ArtifactStore, CLOCK_SKEW_SECONDS } from '@cis/artifact-store';
import { brokerRunId } from '@cis/canonicalization';
import {
  type AdmittedRequest,
  admitRequest,
  checked,
  checkEnvelope,
  CONTRACT_VERSIONS,
  type ContractVersion,
  contractVersionNamed,
  FlowArtifactRef,
  type FlowRunEnvelope,
  internalIntentDigest,
  type PrivacyDecision,
  type RequestAddress,
  verifyIntent,
} from '@cis/contracts';
import { CisError, instantMs } from '@cis/contracts/core';
import {
  checkSize,
  IntentSettings,
  LAUNCHER_SETTINGS,
  type RunAddress,
  RunIdentitySettings,
  scopeAt,
} from '@cis/launcher';
import { negotiatePrivacy, unnegotiatedPrivacy } from '@cis/privacy';
import { FeatureSettings, loadSettings, PrivacySettings, type SettingsReader } from '@cis/runtime';
import type { FoundSettings } from '../settings/find-settings';

export interface Checked {
  envelope: FlowRunEnvelope;
  version: ContractVersion;
  address: RunAddress;
  /** Absent where the request is stored. */
  request?: AdmittedRequest;
  /** Into how many parts the run would be split. */
  partitions?: number;
  /** What the broker checks and these settings cannot. */
  notChecked: string[];
}

/** The broker's admission, in its order, as far as it needs no server. Each step throws the broker's refusal. */
export class OfflineAdmission {
  readonly read: SettingsReader;

  constructor(private readonly found: FoundSettings) {
    this.read = loadSettings([...LAUNCHER_SETTINGS, FeatureSettings, PrivacySettings], found.variables);
  }

  get maxBytes(): number {
    return this.read(ArtifactSettings).FLOW_ARTIFACT_MAX_DECODED_BYTES;
  }

  addressOf({ tenant_id, request_id }: RequestAddress): RunAddress {
    const runId = brokerRunId(tenant_id, request_id, this.read(RunIdentitySettings).FLOW_RUN_ID_NAMESPACE);
    return { runId, tenantId: tenant_id, requestId: request_id };
  }

  check(value: unknown): Checked {
    const envelope = checkEnvelope(value);
    const version = contractVersionNamed(envelope.contract_version) ?? CONTRACT_VERSIONS[0];
    const result: Checked = { envelope, version, address: this.addressOf(envelope), notChecked: [] };
    if (envelope.payload) {
      result.request = admitRequest(envelope.payload, envelope.content_trust_policy ?? undefined);
      this.checkIntent(result, result.request);
    } else {
      this.checkReference(result);
    }
    const privacy = this.negotiate(result);
    if (result.request) this.checkSize(result, result.request, privacy);
    return result;
  }

  private checkReference({ envelope, version, address, notChecked }: Checked): void {
    notChecked.push('the stored request, which is not fetched');
    const ref = checked(FlowArtifactRef, envelope.payload_ref, 'invalid_flow_run_artifact', 'payload_ref');
    const allowUnsigned = version.unsignedReferences;
    // An unsigned reference in a later version is refused before any setting is consulted.
    if (this.found.deployed || (ref.signature == null && !allowUnsigned)) {
      ArtifactStore.create(this.read(ArtifactSettings), this.read(FeatureSettings)).authorize(ref, {
        kind: 'flow_run_payload',
        scope: scopeAt(address),
        allowUnsigned,
      });
    } else {
      notChecked.push("the reference's signature, bucket and key, for lack of a deployment's settings");
    }
    if (ref.expires_at != null && Date.now() > instantMs(ref.expires_at) + CLOCK_SKEW_SECONDS * 1000) {
      throw new CisError('artifact_ref_expired', {
        details: [{ path: 'payload_ref.expires_at', rule: 'must not have passed' }],
      });
    }
  }

  private checkIntent({ envelope, version, notChecked }: Checked, request: AdmittedRequest): void {
    const { intent_fingerprint: claimed, tenant_id } = envelope;
    const keyring = this.read(IntentSettings).FLOW_INTENT_KEYS;
    if (!claimed || !keyring) {
      // Any digest refuses a request that has no canonical form.
      if (version.intent !== 'unbound') internalIntentDigest(tenant_id, request);
      if (claimed) notChecked.push("the fingerprint's digest, for lack of FLOW_INTENT_KEYS");
      return;
    }
    verifyIntent(claimed, keyring.find(claimed.key_id), tenant_id, request);
  }

  private negotiate({ envelope, version, notChecked }: Checked): PrivacyDecision {
    const { capability } = this.read(PrivacySettings).profile;
    if (!version.negotiatesPrivacy) return unnegotiatedPrivacy(capability);
    const decision = negotiatePrivacy(envelope.privacy_request, capability);
    if (!decision.reason_code) return decision;
    if (
      !this.found.deployed &&
      envelope.privacy_request &&
      decision.reason_code !== 'privacy_input_not_masked'
    ) {
      notChecked.push(`the privacy request, which the default settings reject with ${decision.reason_code}`);
      return decision;
    }
    const { meaning } = CisError.fromWireCode(decision.reason_code).definition;
    throw CisError.fromWireCode(decision.reason_code, [
      { path: 'privacy_request', rule: `is rejected: ${meaning}` },
    ]);
  }

  private checkSize(result: Checked, request: AdmittedRequest, privacy: PrivacyDecision): void {
    try {
      result.partitions = checkSize({ ...result.address, privacy }, request, this.read).partitions;
    } catch (error) {
      if (this.found.deployed || !(error instanceof CisError)) throw error;
      result.notChecked.push(`the size, which the default settings refuse with ${error.wireCode}`);
    }
  }
}

/** Counts alone, for a line of output. */
export function sizeOf({ payload }: AdmittedRequest): { chats: number; messages: number } {
  const conversations = payload.conversations ?? [];
  return {
    chats: conversations.length,
    messages: conversations.reduce((sum, { messages }) => sum + messages.length, 0),
  };
}

export function idsOf({ address, version }: Checked) {
  return {
    contract_version: version.run,
    tenant_id: address.tenantId,
    request_id: address.requestId,
    run_id: address.runId,
  };
}
