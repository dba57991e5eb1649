import { isGrpcServiceError } from '@temporalio/client';

const STATUS_CODES = { invalidArgument: 3, notFound: 5, alreadyExists: 6 };

/** Tells whether Temporal gave this answer, also where the SDK or the gateway has wrapped it. */
export function hasStatus(error: unknown, status: keyof typeof STATUS_CODES): boolean {
  if (isGrpcServiceError(error)) return error.code.valueOf() === STATUS_CODES[status];
  return error instanceof Error && hasStatus(error.cause, status);
}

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
