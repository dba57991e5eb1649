import { isOutage, isPendingCopy, type MediaResult } from '@cis/contracts/core';

function codesOf({ error_code, issues = [] }: MediaResult) {
  return [error_code, ...issues.map((issue) => issue.error_code)];
}

const wasRefused = (result: MediaResult) =>
  codesOf(result).some((code) => code?.startsWith('provider_content_refused'));

/** An item that a provider has refused in any part is never sent again, even if another part met an outage. */
export function metOutage(result: MediaResult): boolean {
  return codesOf(result).some(isOutage) && !wasRefused(result);
}

/**
 * What was read in part is worth more than a later failure, such as that of a URL which expired during the wait.
 * A refusal stands all the same, because it needs a person.
 */
export function readingToKeep(earlier: MediaResult, later: MediaResult): MediaResult {
  return earlier.status === 'completed' && later.status !== 'completed' && !wasRefused(later)
    ? earlier
    : later;
}

/** Another reading could add nothing to this one, or must not be made. */
export function isFinal(result: MediaResult): boolean {
  const isWhole = result.status === 'completed' && !result.issues?.length;
  return isWhole || isPendingCopy(result) || wasRefused(result);
}

/** A retry of the run starts from such a reading. */
export const isWorthKeeping = (result: MediaResult): boolean =>
  result.status === 'completed' || isFinal(result);
