import type { FlowRunEnvelope, ReportContextSeal } from '@cis/contracts';
import { memberAt } from '@cis/contracts/core';
import { type Delivery, hasVerifiedIntent, isBoundByIdAlone, type RunMemo } from '@cis/launcher';

/** Names each field that it keeps, since an envelope may hold unknown ones of any size. */
export function deliveryOf(envelope: FlowRunEnvelope, seal: ReportContextSeal | undefined): Delivery {
  const { contract_version, trace_id, result_delivery: asked, content_trust_policy, payload_ref } = envelope;
  const result_delivery = asked && {
    profile: asked.profile,
    safe_failure_contract: asked.safe_failure_contract,
  };
  const field = (name: string) => String(memberAt(payload_ref, name));
  return {
    envelope: { contract_version, trace_id, result_delivery, content_trust_policy },
    seal,
    stored: payload_ref ? { object_key: field('object_key'), sha256: field('sha256') } : undefined,
  };
}

/**
 * Says whether a run may answer a record whose stored request cannot be read. It may if it was started from the
 * same bytes, which hold the same seal. A run that does not say which bytes those were must have no seal.
 */
export function answersUnread(memo: RunMemo, { payload_ref }: FlowRunEnvelope): boolean {
  if (!memo.delivery) return isBoundByIdAlone(memo);
  const { stored } = memo.delivery;
  return (
    !hasVerifiedIntent(memo) && stored !== undefined && stored.sha256 === memberAt(payload_ref, 'sha256')
  );
}
