import type { PrivacyDecision, RunStatus } from '@cis/contracts';
import {
  type CisError,
  type FlowRunResult,
  type RunScope,
  TENANTLESS_ARTIFACT_SCOPE,
} from '@cis/contracts/core';
import type { OpenRequest, RequestFacts } from './request/request-workbench';
import type { RunIntent, RunMemo } from './run-memo';

/** A run as Temporal described it. */
export interface Run {
  id: string;
  status: RunStatus;
  memo: RunMemo;
  /** The id was taken by a cancellation before any run began. */
  isFence: boolean;
  closedAt?: Date;
}

export type RunOutcome =
  | { status: 'running' }
  | { status: 'canceled' }
  | { status: 'completed'; result: FlowRunResult }
  | { status: 'failed'; error: CisError };

export interface RunAddress {
  runId: string;
  /** Empty for an HTTP run without a tenant. */
  tenantId: string;
  requestId: string;
}

/** A request that wants a run, new or existing. */
export interface RunClaim extends RunAddress, RunIntent {
  request: OpenRequest;
  /** Only an admitted request has these, so no caller can launch an unchecked one. */
  facts: RequestFacts;
  /** Only a run whose privacy was negotiated can answer it. */
  needsNegotiatedPrivacy: boolean;
}

export interface Launch extends RunClaim {
  privacy: PrivacyDecision;
}

export function scopeAt({ runId, tenantId, requestId }: RunAddress): RunScope {
  return {
    run_id: runId,
    tenant_id: tenantId,
    artifact_tenant_id: tenantId || TENANTLESS_ARTIFACT_SCOPE,
    request_id: requestId,
  };
}
