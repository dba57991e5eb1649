import { CisError } from '@cis/contracts/core';
import * as fc from 'fast-check';
import { retryWaitMs } from './retry-policy';

const POLICY = { timeoutMs: 1000, maxRetries: 8, firstBackoffMs: 500, maxRetryWaitMs: 30_000 };

describe('retryWaitMs', () => {
  it.each([
    [0, 500],
    [2, 2000],
    [7, 30_000],
  ])('after %i retries backs off for half to all of %i ms', (retries, ceilingMs) => {
    const waitMs = retryWaitMs(POLICY, new CisError('provider_5xx'), retries, Infinity);
    expect(waitMs).toBeGreaterThanOrEqual(ceilingMs / 2);
    expect(waitMs).toBeLessThanOrEqual(ceilingMs);
  });

  it('waits as long as the provider asks where that fits, and otherwise not at all', async () => {
    const milliseconds = fc.integer({ min: 500, max: 60_000 });
    const property = fc.property(milliseconds, milliseconds, (retryAfterMs, remainingMs) => {
      const fits = retryAfterMs <= POLICY.maxRetryWaitMs && retryAfterMs < remainingMs;
      const waitMs = retryWaitMs(POLICY, new CisError('provider_429', { retryAfterMs }), 0, remainingMs);
      expect(waitMs).toBe(fits ? retryAfterMs : undefined);
    });
    await fc.assert(property, { seed: 1 });
  });
});
