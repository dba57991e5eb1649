import { AsyncLocalStorage } from 'node:async_hooks';
import { mergeUsage, type ModelUsage, type RunTally } from '@cis/contracts/core';

const current = new AsyncLocalStorage<RunTally>();

/** Adds what the work spends to the tally, however deep the call lies and however the work ends. */
export const withTally = <Result>(tally: RunTally, work: () => Result): Result => current.run(tally, work);

export const currentTally = (): RunTally | undefined => current.getStore();

export function tallyUsage(model: string, usage: ModelUsage): void {
  const tally = currentTally();
  if (tally && Object.values(usage).some(Boolean))
    tally.usage = mergeUsage(tally.usage, [{ model, ...usage }]);
}

export function tallyReport(report: Omit<RunTally, 'usage'>): void {
  Object.assign(currentTally() ?? {}, report);
}
