import type { RequestFacts, RunFrame, RunIntent } from '@cis/admission';
import {
  conforms,
  type FlowRunEnvelope,
  type IdentityAck,
  IntentFingerprint,
  PrivacyDecision,
  type ReportContextSeal,
} from '@cis/contracts';
import { isRecord, memberAt } from '@cis/contracts/core';
import { type RunSummary, SUMMARY_FIELD } from '@cis/workflows';

export type SealBinding = Pick<ReportContextSeal, 'contract_version' | 'snapshot_id' | 'digest'>;

/** The broker needs this much of a run's first record to answer for the run without the request. */
export interface Delivery {
  envelope: Pick<
    FlowRunEnvelope,
    'contract_version' | 'trace_id' | 'result_delivery' | 'content_trust_policy'
  >;
  seal?: ReportContextSeal;
  /** This names the stored request that the run was started from. */
  stored?: { object_key: string; sha256: string };
}

export interface RetryMark {
  /** The first retry is number 1. */
  number: number;
  /** This is the id of the execution that it repeats. */
  of: string;
}

/** Temporal keeps this beside a run's history, so that any replica can check a request against it. It holds no chat. */
export interface RunMemo extends RunIntent {
  tenantId: string;
  requestId: string;
  flow?: string;
  recipe?: string;
  /** The run was launched while auto-split was on for its flow, so it may take hours. */
  splitEligible: boolean;
  /** The run was launched under the safety net, so it may wait for hours. */
  safetyNet?: boolean;
  privacy?: PrivacyDecision;
  seal?: SealBinding;
  identityAck?: IdentityAck;
  /** An HTTP run has none, nor has one that was started before runs could be retried. */
  delivery?: Delivery;
  retry?: RetryMark;
  /** A workflow writes this as it ends, unless it is terminated or times out. */
  summary?: RunSummary;
  /** A binding is incomplete or unreadable. It cannot be compared, so the run is never reused. */
  damaged: boolean;
}

export type StoredMemo = Record<string, unknown>;

export function sealBindingOf({ seal }: RequestFacts): SealBinding | undefined {
  return (
    seal && { contract_version: seal.contract_version, snapshot_id: seal.snapshot_id, digest: seal.digest }
  );
}

export function scopeMemo(tenantId: string, requestId: string): StoredMemo {
  return { wardian_tenant_id: tenantId, wardian_request_id: requestId };
}

export function encodeMemo(
  frame: RunFrame,
  facts: RequestFacts,
  { fingerprint, internalDigest, delivery }: RunIntent & { delivery?: Delivery },
): StoredMemo {
  const seal = sealBindingOf(facts);
  const fields = {
    ...scopeMemo(frame.tenant_id, frame.request_id),
    wardian_flow: facts.flow,
    wardian_recipe: facts.recipe,
    wardian_payload_size_version: frame.payload_size_version,
    wardian_safety_net: frame.safety_net && true,
    wardian_privacy_decision: frame.privacy_decision,
    wardian_identity_ack: facts.identityAck,
    wardian_intent_version: fingerprint?.version,
    wardian_intent_alg: fingerprint?.alg,
    wardian_intent_key_id: fingerprint?.key_id,
    wardian_intent_digest: fingerprint?.digest,
    wardian_internal_intent_digest: internalDigest,
    wardian_seal_version: seal?.contract_version,
    wardian_seal_snapshot_id: seal?.snapshot_id,
    wardian_seal_digest: seal?.digest,
    wardian_delivery: delivery,
    [SUMMARY_FIELD]: {},
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

export function retryMemo(repeated: StoredMemo, retry: RetryMark): StoredMemo {
  return { ...repeated, wardian_retry: retry, [SUMMARY_FIELD]: {} };
}

const recordOf = (value: unknown) => (isRecord(value) ? (value as unknown) : undefined);
const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined);
const unlessAllAbsent = <Fields extends object>(fields: Fields) =>
  Object.values(fields).some((value) => value !== undefined) ? fields : undefined;

export function decodeMemo(memo: StoredMemo = {}): RunMemo {
  const fingerprint = unlessAllAbsent({
    version: memo.wardian_intent_version,
    alg: memo.wardian_intent_alg,
    key_id: memo.wardian_intent_key_id,
    digest: memo.wardian_intent_digest,
  });
  const seal = unlessAllAbsent({
    contract_version: memo.wardian_seal_version,
    snapshot_id: memo.wardian_seal_snapshot_id,
    digest: memo.wardian_seal_digest,
  });
  const { wardian_privacy_decision: privacy, wardian_internal_intent_digest: internalDigest } = memo;
  const bindings = {
    fingerprint: conforms(IntentFingerprint, fingerprint) ? fingerprint : undefined,
    seal: seal && Object.values(seal).every(textOf) ? (seal as SealBinding) : undefined,
    privacy: conforms(PrivacyDecision, privacy) ? privacy : undefined,
    internalDigest: textOf(internalDigest),
  };
  const stored = { fingerprint, seal, privacy, internalDigest };
  return {
    tenantId: textOf(memo.wardian_tenant_id) ?? '',
    requestId: textOf(memo.wardian_request_id) ?? '',
    flow: textOf(memo.wardian_flow),
    recipe: textOf(memo.wardian_recipe),
    splitEligible: memo.wardian_payload_size_version === 2,
    ...(memo.wardian_safety_net === true && { safetyNet: true }),
    identityAck: memo.wardian_identity_ack as IdentityAck | undefined,
    delivery: recordOf(memo.wardian_delivery) as Delivery | undefined,
    retry: recordOf(memo.wardian_retry) as RetryMark | undefined,
    summary: memberAt(memo, SUMMARY_FIELD, 'usage') ? (memo[SUMMARY_FIELD] as RunSummary) : undefined,
    ...bindings,
    damaged: (Object.keys(stored) as (keyof typeof stored)[]).some((name) => stored[name] !== bindings[name]),
  };
}
