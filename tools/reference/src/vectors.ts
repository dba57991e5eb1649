import { brokerRunId, canonicalJson, httpRunId, sha256Hex } from '@cis/canonicalization';
import {
  conversationMemoryAckOf,
  fingerprintIntent,
  INTENT_VERSION,
  intentOf,
  reportPeriodOf,
} from '@cis/contracts';
import { PrivacySettings } from '@cis/runtime';
import { EXAMPLE_KEY, fullRequest } from './example-envelopes';

const TENANT = 'tenant-1';
const hashed = (value: unknown) => ({
  canonical: canonicalJson(value),
  sha256: sha256Hex(canonicalJson(value)),
});

/** Each digest beside the exact text that is hashed, for a producer in another language to test against. */
export function digestVectors() {
  const request = fullRequest();
  const { monitored, context, metadata } = request.payload;
  const { digest, ...seal } = metadata?.report_context_seal ?? {};
  const { capabilities_digest, ...privacy } = new PrivacySettings().profile.capability;
  const slot = hashed({ chat_id: 'chat-1', summary: 'Sofi es compañera de clase.' });
  return {
    request,
    run_id: {
      tenant_id: TENANT,
      request_id: 'request-1',
      kafka: brokerRunId(TENANT, 'request-1'),
      http: httpRunId(TENANT, 'request-1'),
    },
    intent: {
      key: EXAMPLE_KEY,
      canonical: canonicalJson({ version: INTENT_VERSION, tenant_id: TENANT, request: intentOf(request) }),
      fingerprint: fingerprintIntent(EXAMPLE_KEY, TENANT, request),
    },
    seal: {
      monitored_profile: hashed(monitored),
      identity: hashed(context?.identity),
      period: hashed(reportPeriodOf(request)),
      absent_component: hashed(null),
      aggregate: hashed(seal),
    },
    conversation_memory: { slot, slots: hashed([slot.sha256]), ack: conversationMemoryAckOf(request) },
    privacy_capabilities: hashed(privacy),
  };
}
