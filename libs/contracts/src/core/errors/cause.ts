import { memberAt } from '../json';

const MACHINE_WORD = /^[\w.-]{1,64}$/;
const GRPC_STATUSES: Partial<Record<number, string>> = {
  4: 'DEADLINE_EXCEEDED',
  5: 'NOT_FOUND',
  7: 'PERMISSION_DENIED',
  14: 'UNAVAILABLE',
  16: 'UNAUTHENTICATED',
};

/** Stands in for a library's error, and holds only what `causeOf` said of it. */
export class ServerFailure extends Error {
  override readonly name = 'ServerFailure';
}

/** Says why a server failed in machine words alone, since its own message may quote a credential or a URL. */
export function causeOf(error: unknown): string {
  if (error instanceof ServerFailure) return error.message;
  const status = memberAt(error, '$metadata', 'httpStatusCode');
  if (typeof status === 'number') return `HTTP ${status}`;
  const cause = memberAt(error, 'cause');
  if (cause !== undefined) return causeOf(cause);
  const code = memberAt(error, 'code');
  const isGrpc = typeof code === 'number' && memberAt(error, 'metadata') !== undefined;
  const words = [isGrpc ? (GRPC_STATUSES[code] ?? `gRPC-${code}`) : undefined, memberAt(error, 'type'), code];
  const word = [...words, memberAt(error, 'name')].find(
    (each): each is string => typeof each === 'string' && MACHINE_WORD.test(each),
  );
  return word ?? 'unknown';
}
