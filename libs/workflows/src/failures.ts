import { CisError } from '@cis/contracts/core';
import { ApplicationFailure, TemporalFailure, TerminatedFailure, TimeoutFailure } from '@temporalio/common';

/** Finds the catalogued code in a chain of Temporal failures. Works in a workflow and in a client. */
export function errorOfFailure(failure: unknown): CisError {
  if (failure instanceof CisError) return failure;
  if (failure instanceof ApplicationFailure) return CisError.fromWireCode(failure.type ?? '');
  if (failure instanceof TerminatedFailure) return new CisError('workflow_terminated');
  if (failure instanceof TimeoutFailure) return new CisError('activity_timeout');
  return failure instanceof TemporalFailure ? errorOfFailure(failure.cause) : new CisError('internal_error');
}
