import { brokerRunId, canonicalSha256 } from '@cis/canonicalization';
import { buildCapabilitiesManifest, CONTRACT_VERSIONS, pinAssessment } from '@cis/contracts';
import { aRequest } from '@cis/contracts/testing';
import { derivePrivacyProfile } from '@cis/privacy';
import { CisClient } from './cis-client';
import type { Draft, Envelope } from './types';

export const KEYS = {
  FLOW_INTENT_KEYS: 'intent:intent-secret',
  FLOW_CANCELLATION_KEYS: 'cancel:cancel-secret',
};
export const IDS = { tenant_id: 'tenant-1', request_id: 'monday' };
export const RUN_ID = brokerRunId(IDS.tenant_id, IDS.request_id);

export function aManifest(newestVersion: number = CONTRACT_VERSIONS.length) {
  const conditions = { captureModelIo: false, maskIdentifiers: true, zeroRetention: true };
  const { capability } = derivePrivacyProfile('wardian-privacy.v1', conditions);
  return buildCapabilitiesManifest(CONTRACT_VERSIONS.slice(0, newestVersion), capability, {
    batch_ingress: true,
    result_refs: true,
    signed_artifact_refs: true,
    result_evidence: true,
    safe_failure_mode: 'emit',
    monitored_age_band: false,
    conversation_memory_mode: 'off',
    report_auto_split: true,
    cancellation: true,
    cancellation_fence: false,
    prompt_lab: false,
  });
}

export const offlineClient = (capabilities = aManifest(), settings: Record<string, string> = KEYS) =>
  new CisClient(settings, { capabilities });

export const aDraft = (...overrides: Parameters<typeof aRequest>): Draft => ({
  ...IDS,
  payload: aRequest(...overrides),
});

export function aReport(runId = RUN_ID) {
  const output = { status: 'ok', summary: 'Un día tranquilo.', notifications: [] };
  const assessed = { decision: 'pass' as const, reason_codes: [], output_sha256: canonicalSha256(output) };
  return {
    run_id: runId,
    flow: 'daily-summary-and-notifications-report',
    recipe: 'daily-summary-and-notifications-report-text-only',
    status: 'completed',
    output,
    content_trust_assessment: pinAssessment(assessed, 'enforce'),
  };
}

/** What the broker answers to a v5 envelope. */
export function aResultFor({ intent_fingerprint, payload }: Envelope) {
  const { conditions, ...privacy } = aManifest().privacy;
  return {
    contract_version: 'content-intelligence.flow-results.v5',
    ...IDS,
    run_id: RUN_ID,
    status: 'completed',
    result: aReport(),
    metadata: { report_context_seal: payload?.payload.metadata?.report_context_seal },
    intent_fingerprint,
    privacy_decision: { ...privacy, decision: 'accepted_exact' },
  };
}
