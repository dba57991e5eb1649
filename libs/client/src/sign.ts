import type { Keyring } from '@cis/canonicalization';
import {
  admitRequest,
  type CapabilitiesManifest,
  checkEnvelope,
  type FlowRunRequest,
  MAX_ENVELOPE_DEPTH,
  parseJson,
  refuseOn,
} from '@cis/contracts';
import { CisError, type Flow, type Violation } from '@cis/contracts/core';
import { checkOffered, chooseVersion } from './capabilities';
import { composeEnvelope, type Terms } from './envelope';
import type { Draft, Envelope } from './types';

export interface SigningTerms extends Terms {
  /** The number of a contract version. The default is the manifest's preferred one. */
  version?: number;
}

function finiteOnly(_key: string, value: unknown): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new CisError('intent_non_finite_number');
  return value;
}

/** The error of `JSON.stringify` names the members around a cycle, so it is not passed on. */
export function jsonOf(value: object): Buffer {
  try {
    return Buffer.from(JSON.stringify(value, finiteOnly));
  } catch (error) {
    if (error instanceof CisError) throw error;
    throw new CisError('invalid_json', {
      details: [{ path: '$', rule: 'must hold no cycle and no bigint' }],
    });
  }
}

/** No cancellation could name a run under such an id. */
export function* paddedIds(ids: Record<string, string>): Generator<Violation> {
  for (const [path, id] of Object.entries(ids)) {
    if (id !== id.trim()) yield { path, rule: 'must have no white space at either end' };
  }
}

/** Signs the draft as it will be read from the wire, where a Date is a string and `undefined` is nothing. */
export function signDraft<Name extends Flow>(
  draft: Draft<Name>,
  terms: SigningTerms,
  manifest: CapabilitiesManifest,
  intentKeys: Keyring | undefined,
): Envelope<Name> {
  const version = chooseVersion(manifest.contracts.flow_runs, terms.version);
  const copy = parseJson(jsonOf(draft), MAX_ENVELOPE_DEPTH) as Record<string, unknown>;
  const envelope = checkEnvelope(
    composeEnvelope(version, copy, terms, { intentKeys, privacy: manifest.privacy }),
  );
  const request = envelope.payload as FlowRunRequest;
  // Admission refuses a request's own policy in an envelope that can have none.
  if (request.settings?.content_trust_policy && !envelope.content_trust_policy) admitRequest(request);
  refuseOn(paddedIds({ tenant_id: envelope.tenant_id, request_id: envelope.request_id }));
  checkOffered(manifest, request);
  return envelope as Envelope<Name>;
}
