import type { ContentTrustMode, IntentFingerprint } from '@cis/contracts';
import type { Flow } from '@cis/contracts/core';
import type { Envelope } from './types';

/** What a result is checked against. It is plain JSON with no content in it, so it can be stored. */
export interface Ticket<Name extends Flow = Flow> {
  contract_version: string;
  tenant_id: string;
  request_id: string;
  flow?: Name;
  fingerprint?: Pick<IntentFingerprint, 'key_id' | 'digest'>;
  seal_digest?: string;
  trust?: ContentTrustMode;
}

/** Take it from the inline envelope: one that holds a reference shows neither its flow nor its seal. */
export function ticketOf<Name extends Flow>(envelope: Envelope<Name>): Ticket<Name> {
  const { contract_version, tenant_id, request_id, payload, intent_fingerprint: intent } = envelope;
  return {
    contract_version,
    tenant_id,
    request_id,
    flow: payload?.flow,
    fingerprint: intent ? { key_id: intent.key_id, digest: intent.digest } : undefined,
    seal_digest: payload?.payload.metadata?.report_context_seal?.digest,
    trust: envelope.content_trust_policy?.mode,
  };
}
