import type { VerifiedResult } from './types';

/** What to keep of a result in order to rank the next one under its ids. It is plain JSON. */
export interface Standing {
  status: 'completed' | 'failed';
  /** How often an operator had run the request again. */
  retry: number;
  /** A failure that sending again may mend. */
  retryable: boolean;
}

export function standingOf(answer: VerifiedResult): Standing {
  return {
    status: answer.status,
    retry: answer.metadata.retry ?? 0,
    retryable: answer.metadata.retryable === true,
  };
}

/**
 * Says whether a result replaces the one that is held. A report beats a failure, then a later retry an earlier
 * one, and then a final failure one that is retryable. So the order of arrival does not matter, and a duplicate
 * replaces nothing.
 */
export function supersedes(next: Standing, held: Standing | null | undefined): boolean {
  if (!held) return true;
  if (next.status !== held.status) return next.status === 'completed';
  if (next.retry !== held.retry) return next.retry > held.retry;
  return held.retryable && !next.retryable;
}
