import type { FlowRunEnvelope, IdentityAck, PrivacyDecision, ReportContextSeal } from '@cis/contracts';
import { CisError } from '@cis/contracts/core';
import type { Run } from '@cis/launcher';

/** Intake has learnt this much about the request. The answer repeats it, even if it is a failure. */
export interface Findings {
  readonly identityAck?: IdentityAck;
  readonly seal?: ReportContextSeal;
  readonly subject?: { flow?: string; recipe?: string };
  readonly privacy?: PrivacyDecision;
  readonly retry?: number;
}

export interface Accepted {
  status: 'accepted';
  envelope: FlowRunEnvelope;
  run: Run;
  findings: Findings;
}

/** A permanent error is a refusal, and a transient one means that the record must be tried again. */
export interface Stopped {
  status: 'stopped';
  error: CisError;
  findings: Findings;
}

/** Intake hands this to the steps that answer. */
export type Intake = Accepted | Stopped;

/** The run's memo wins, so that a redelivery is answered under what its run was started with. */
export function accepted(envelope: FlowRunEnvelope, run: Run, findings: Findings = {}): Accepted {
  const { identityAck, privacy, flow, recipe, delivery, retry } = run.memo;
  const { subject = { flow, recipe }, seal = delivery?.seal } = findings;
  const known = { identityAck, privacy, subject, seal, retry: retry?.number };
  return { status: 'accepted', envelope, run, findings: known };
}

/** Any error but a CisError is a cancellation, an abort or a defect, so it is thrown on. */
export function stopped(error: unknown, findings: Findings): Stopped {
  if (error instanceof CisError) return { status: 'stopped', error, findings };
  throw error;
}
