import { CisError, type ErrorCode } from '@cis/contracts/core';
import type { Answer } from './run';

/** Every further call would fail in the same way. */
const SETUP_FAILURES: ErrorCode[] = [
  'provider_not_configured',
  'provider_401',
  'provider_402',
  'provider_403',
  'provider_404',
  'screen_encoder_unavailable',
];

export function failuresOf({ error_code, control }: Answer): CisError[] {
  return [error_code, control?.error_code].flatMap((code) => (code ? CisError.fromWireCode(code) : []));
}

export const isSetupFailure = ({ code }: CisError) => SETUP_FAILURES.includes(code);

/** A failure of the model is a result, and stands: to ask again until it succeeds would flatter it. */
export function isSettled(answer: Answer | undefined): boolean {
  return (
    answer !== undefined && !failuresOf(answer).some((error) => error.transient || isSetupFailure(error))
  );
}
