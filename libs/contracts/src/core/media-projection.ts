import type { MediaInsight, MediaResult } from '../results/media-result';
import { isRecord, payloadBytes } from './json';

/** From the fullest to the smallest: the characters kept of each text, and the entries kept of each list. */
const PROJECTION_LIMITS = {
  prompt: { characters: Infinity, entries: Infinity },
  long: { characters: 8000, entries: 40 },
  standard: { characters: 2000, entries: 12 },
  strict: { characters: 500, entries: 4 },
  minimal: { characters: 120, entries: 1 },
};

export type Projection = keyof typeof PROJECTION_LIMITS;

export const FAN_IN_PROJECTIONS = ['standard', 'strict', 'minimal'] as const satisfies Projection[];

/** Keeps only what a prompt, a diagnostic or the usage total reads. Sets `truncated` when any of the insight is cut. */
export function projectMediaResult({ traces, ...result }: MediaResult, projection: Projection): MediaResult {
  const { characters, entries } = PROJECTION_LIMITS[projection];
  let truncated = result.truncated;

  function shorten(value: unknown): unknown {
    if (typeof value === 'string' && value.length > characters) {
      truncated = true;
      return `${value.slice(0, characters).replace(/[\ud800-\udbff]$/, '')}…`;
    }
    if (Array.isArray(value)) {
      if (value.length > entries) truncated = true;
      return value.slice(0, entries).map(shorten);
    }
    return isRecord(value)
      ? Object.fromEntries(Object.entries(value).map(([key, member]) => [key, shorten(member)]))
      : value;
  }

  const insight = shorten(result.insight) as MediaInsight | undefined;
  return { ...result, insight, truncated };
}

/** The last resort: only the mark that something was read, and then left out. */
export function withoutInsight({ insight, ...result }: MediaResult): MediaResult {
  return insight ? { ...result, truncated: true } : result;
}

/** The fullest form of a result that fits the budget, or the minimal one. */
export function fitMediaResult(result: MediaResult, budgetBytes: number): MediaResult {
  let fitted = result;
  for (const projection of Object.keys(PROJECTION_LIMITS) as Projection[]) {
    if (payloadBytes(fitted) <= budgetBytes) break;
    fitted = projectMediaResult(result, projection);
  }
  return fitted;
}
