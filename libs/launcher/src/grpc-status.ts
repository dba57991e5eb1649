import { hasStatus } from '@cis/temporal-connection';
import { isGrpcServiceError } from '@temporalio/client';

export const isNotFound = (error: unknown): boolean => hasStatus(error, 'notFound');

/** Tells whether a call failed at the server or on the way there, and not while it opened a payload. */
export function isServerFailure(error: unknown): boolean {
  return isGrpcServiceError(error) || (error instanceof Error && isServerFailure(error.cause));
}

export function ignoring(isExpected: (error: unknown) => boolean): (error: unknown) => undefined {
  return (error) => {
    if (!isExpected(error)) throw error;
    return undefined;
  };
}
