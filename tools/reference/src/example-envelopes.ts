import {
  AGE_BAND_V1,
  CONTRACT_VERSIONS,
  CONVERSATION_MEMORY_V2,
  type FlowRunEnvelope,
  type FlowRunRequest,
  IDENTITY_V2,
  MEDIA_IDENTITY_V2,
  memorySlotDigest,
  MINIMAL_RESULT_PROFILE,
  SAFE_FAILURE_V1,
  sealReportContext,
  SOURCE_COVERAGE_V2,
} from '@cis/contracts';
import { aConversation, aMessage, anEnvelope, aRequest } from '@cis/contracts/testing';
import { PrivacySettings } from '@cis/runtime';

export const EXAMPLE_KEY = { id: 'example', secret: 'example-secret-not-for-use' };

/** A sealed request that uses every side contract. */
export function fullRequest(): FlowRunRequest {
  const memory = { chat_id: 'chat-1', summary: 'Sofi es compañera de clase.' };
  const participant = {
    sender_id: 'contact-1',
    display_name: 'Sofi',
    relationship: 'classmate',
    certainty: 'confirmed',
  } as const;
  const pause = { start: '2026-06-15T08:00:00-03:00', end: '2026-06-15T12:30:00-03:00' };
  const request = aRequest({
    media_identity_contract_version: MEDIA_IDENTITY_V2,
    context: {
      monitored_age_band: { contract_version: AGE_BAND_V1, band: '13_15' },
      guidance: ['Avisar si lo invitan a salir de noche.'],
      identity: {
        contract_version: IDENTITY_V2,
        snapshot_ref: 'identity-42',
        generation: 3,
        participants: [participant],
      },
      conversation_memory: {
        contract_version: CONVERSATION_MEMORY_V2,
        snapshot_id: 'memory-7',
        slots: [{ ...memory, sha256: memorySlotDigest(memory) }],
      },
    },
    user_stats_metadata: {
      source_coverage: { contract_version: SOURCE_COVERAGE_V2, planned_pauses: [pause] },
    },
    conversations: [
      aConversation('chat-1', [
        aMessage({ sender: { role: 'contact', id: 'contact-1', name: 'Sofi' }, text: '¿Hiciste la tarea?' }),
      ]),
    ],
  });
  const metadata = {
    ...request.payload.metadata,
    report_context_seal: sealReportContext(request, 'context-9'),
  };
  return { ...request, payload: { ...request.payload, metadata } };
}

/** One for each version, valid on default privacy settings with the example key in FLOW_INTENT_KEYS. */
export function exampleEnvelopes(): FlowRunEnvelope[] {
  const setup = { intentKey: EXAMPLE_KEY, privacy: new PrivacySettings().profile.capability };
  return CONTRACT_VERSIONS.map(({ number: version, safeFailures, intent }) => ({
    ...anEnvelope(setup, {
      version,
      requestId: `example-v${version}`,
      request: intent === 'unbound' ? aRequest() : fullRequest(),
    }),
    result_delivery: safeFailures
      ? { profile: MINIMAL_RESULT_PROFILE, safe_failure_contract: SAFE_FAILURE_V1 }
      : undefined,
  }));
}
