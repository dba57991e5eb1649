import { isRecord, type RunTally } from '@cis/contracts/core';
import { currentTally, withTally } from '@cis/runtime';
import { TALLY } from '@cis/workflows';
import type { ActivityInterceptorsFactory } from '@temporalio/worker';

/** Gives what the activity has spent so far, for a heartbeat or a failure to carry. */
export function spentSoFar(): RunTally | undefined {
  const usage = currentTally()?.usage;
  return usage?.length ? { usage } : undefined;
}

/**
 * Keeps an activity's tally, and hands it to the workflow with the result. A workflow never hears of an attempt
 * that was retried, so each attempt begins with what the one before left in its last heartbeat.
 */
export const tallyInterceptor: ActivityInterceptorsFactory = (context) => ({
  inbound: {
    async execute(input, next) {
      if (!(TALLY in input.headers)) return next(input);
      const tally: RunTally = { usage: (context.info.heartbeatDetails as RunTally | undefined)?.usage ?? [] };
      try {
        const result = await withTally(tally, () => next(input));
        const hasNews = tally.usage.length > 0 || tally.notices !== undefined;
        return hasNews && isRecord(result) ? { ...result, [TALLY]: tally } : result;
      } catch (error) {
        if (tally.usage.length > 0) context.heartbeat({ usage: tally.usage });
        throw error;
      }
    },
  },
});
