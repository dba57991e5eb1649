import type { RunClaim as AdmittedClaim, StepRunner } from '@cis/admission';
import type { PrivacyDecision, RunStatus } from '@cis/contracts';
import type { CisError, FlowRunResult } from '@cis/contracts/core';
import type { Delivery, RunMemo } from './run-memo';

/** This is a run as Temporal last described it, so its status may be out of date. */
export interface Run {
  id: string;
  status: RunStatus;
  memo: RunMemo;
  /** A cancellation came first and took the id with an empty workflow, so that no run can start under it. */
  isPlaceholder?: boolean;
  /** @deprecated Use `isPlaceholder`. */
  isFence: boolean;
  /** Temporal calls this the run id. A retry is a new execution of the same run. */
  executionId?: string;
  /** The request was too large for one workflow, and is worked on in parts. */
  isSplit?: boolean;
  closedAt?: Date;
  /** The run is probing a model or the store that is away, or pausing before its next try. */
  isWaiting?: boolean;
  /** The run's media is being read, or waits for a worker. A stranger's server can make that take minutes. */
  isReadingMedia?: boolean;
}

export type RunOutcome =
  | { status: 'running' }
  | { status: 'canceled' }
  | { status: 'completed'; result: FlowRunResult }
  | { status: 'failed'; error: CisError };

/** The launcher also takes a released program's own request object, which has only `run`. */
export interface RunClaim extends Omit<AdmittedClaim, 'request'> {
  request: StepRunner;
}

export interface Launch extends RunClaim {
  privacy: PrivacyDecision;
  delivery?: Delivery;
}
