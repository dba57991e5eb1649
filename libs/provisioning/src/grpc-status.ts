import { isGrpcServiceError } from '@temporalio/client';

export const GRPC = { notFound: 5, alreadyExists: 6, permissionDenied: 7, unimplemented: 12 };

export function hasStatus(error: unknown, status: number): boolean {
  return isGrpcServiceError(error) && error.code.valueOf() === status;
}
