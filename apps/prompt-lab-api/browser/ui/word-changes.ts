import { diffWordsWithSpace } from 'diff';

/** Two unrelated long texts take quadratic time. Past this they count as wholly changed. */
const DIFF_TIMEOUT_MS = 200;

/** Unchanged where both sides are the same. */
export interface Stretch {
  before: string;
  after: string;
}

/** A rewritten phrase is one stretch: the spaces that its two wordings share do not cut it up. */
export function wordChanges(before: string, after: string): Stretch[] {
  const changes = diffWordsWithSpace(before, after, { timeout: DIFF_TIMEOUT_MS });
  if (!changes) return [{ before, after }];
  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  for (const [index, { value, added, removed }] of changes.entries()) {
    const bridges = open !== undefined && value.trim() === '' && index < changes.length - 1;
    if (added || removed || bridges) {
      if (!open) stretches.push((open = { before: '', after: '' }));
      if (!added) open.before += value;
      if (!removed) open.after += value;
    } else {
      open = undefined;
      stretches.push({ before: value, after: value });
    }
  }
  return stretches;
}
