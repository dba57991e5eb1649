import { isGrpcServiceError } from '@temporalio/client';

const STATUS_CODES = {
  invalidArgument: 3,
  notFound: 5,
  alreadyExists: 6,
  permissionDenied: 7,
  unimplemented: 12,
};

/** Tells whether Temporal gave this answer, also where the SDK or the gateway has wrapped it. */
export function hasStatus(error: unknown, status: keyof typeof STATUS_CODES): boolean {
  if (isGrpcServiceError(error)) return error.code.valueOf() === STATUS_CODES[status];
  return error instanceof Error && hasStatus(error.cause, status);
}
