import { FAN_IN_PROJECTIONS, hasErrorCode, type MediaResult, projectMediaResult } from '@cis/contracts/core';

/**
 * Shortens media text, and marks it so, as an inline run's fan-in would. Otherwise a day that completes
 * inline could fail for being split. `measure` throws when the prompt is over its budget.
 */
export function fitMediaToPrompt(
  merged: MediaResult[],
  measure: (media: MediaResult[]) => number,
): { media_processed: MediaResult[]; prompt_bytes: number } {
  const projections = merged.some(({ insight }) => insight) ? [...FAN_IN_PROJECTIONS] : [];
  for (let media_processed = merged; ;) {
    try {
      return { media_processed, prompt_bytes: measure(media_processed) };
    } catch (error) {
      const projection = projections.shift();
      if (!projection || !hasErrorCode(error, 'report_prompt_budget_exceeded')) throw error;
      media_processed = merged.map((result) => projectMediaResult(result, projection));
    }
  }
}
