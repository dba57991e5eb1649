import type { Keyring } from '@cis/canonicalization';
import {
  admitRequest,
  checked,
  type ContentTrustMode,
  ContentTrustPolicy,
  type ContractVersion,
  type FlowRunRequest,
  MINIMAL_RESULT_PROFILE,
  type PrivacyCapability,
  type PrivacyRequest,
  refuseOn,
  RequestAddress,
  type RequestedPrivacyMode,
  sealReportContext,
  signEnvelope,
  verifyReportContextSeal,
} from '@cis/contracts';
import { isRecord, memberAt } from '@cis/contracts/core';
import { needed } from './client.settings';

/** Each of these overrides the draft. One that the version cannot carry is refused, and never left out. */
export interface Terms {
  /** The shape of the result, from v2 on. */
  profile?: 'full' | 'minimal';
  /** From v4 on. The default is `protected`. */
  privacy?: RequestedPrivacyMode;
  /** In v5. The default is `enforce`. */
  trust?: ContentTrustMode;
  /** Seals the request's context as this snapshot. */
  snapshotId?: string;
}

export interface Signer {
  intentKeys: Keyring | undefined;
  /** The manifest's `privacy`. */
  privacy: PrivacyCapability;
  /** This applies where neither the terms nor the draft name a mode. */
  defaultTrust?: ContentTrustMode;
}

type Fields = Record<string, unknown>;

const FIELD_OF_TERM = {
  profile: 'result_delivery',
  trust: 'content_trust_policy',
  privacy: 'privacy_request',
} as const;

function checkTermsFit({ number, fields }: ContractVersion, terms: Terms): void {
  const misfits = Object.entries(FIELD_OF_TERM)
    .filter(([term, field]) => terms[term as keyof Terms] && fields[field] === 'forbidden')
    .map(([path]) => ({ path, rule: `has no place in v${number}` }));
  refuseOn(misfits, 'term_not_in_version');
}

/** Admits the request, and returns the envelope's policy or else the request's own. Two that differ are refused. */
function admitWithPolicy({ content_trust_policy: outer, payload }: Fields): ContentTrustPolicy | undefined {
  const inner = memberAt(payload, 'settings', 'content_trust_policy');
  if (outer != null) checked(ContentTrustPolicy, outer, 'invalid_flow_run', 'content_trust_policy');
  const policy = inner == null ? undefined : ((outer ?? inner) as ContentTrustPolicy);
  admitRequest(payload, policy);
  return policy ?? (outer as ContentTrustPolicy | null) ?? undefined;
}

export function sealed(request: FlowRunRequest, snapshotId: string): FlowRunRequest {
  const metadata = {
    ...request.payload.metadata,
    report_context_seal: sealReportContext(request, snapshotId),
  };
  const withSeal = { ...request, payload: { ...request.payload, metadata } };
  verifyReportContextSeal(withSeal);
  return withSeal;
}

/**
 * Completes a draft into an inline envelope, with no I/O. The fingerprint and the values that a privacy request
 * freezes are made afresh. Whatever else the draft says is kept, for `checkEnvelope` to judge.
 */
export function composeEnvelope(
  version: ContractVersion,
  draft: Fields,
  terms: Terms,
  signer: Signer,
): Fields {
  checkTermsFit(version, terms);
  const address = checked(RequestAddress, draft);
  const policy = admitWithPolicy(draft);
  const request = draft.payload as FlowRunRequest;
  const asked = (isRecord(draft.privacy_request) ? draft.privacy_request : {}) as Partial<PrivacyRequest>;
  const signed = signEnvelope(
    version,
    address,
    terms.snapshotId === undefined ? request : sealed(request, terms.snapshotId),
    {
      intentKey: () => needed(signer.intentKeys, 'FLOW_INTENT_KEYS', `sign v${version.number}`).signingKey,
      privacy: signer.privacy,
      trustMode: terms.trust ?? policy?.mode ?? signer.defaultTrust,
      requested_mode: terms.privacy ?? asked.requested_mode,
      input_protection: asked.input_protection,
    },
  );

  const profile = terms.profile === 'minimal' ? MINIMAL_RESULT_PROFILE : terms.profile;
  return {
    ...draft,
    ...Object.fromEntries(Object.entries<unknown>({ ...signed }).filter(([, value]) => value !== undefined)),
    ...(profile && { result_delivery: { ...(draft.result_delivery as object), profile } }),
  };
}
