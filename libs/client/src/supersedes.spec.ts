import * as fc from 'fast-check';
import { type Standing, standingOf, supersedes } from './supersedes';
import type { VerifiedResult } from './types';

const failed = (retry = 0, retryable = false): Standing => ({ status: 'failed', retry, retryable });
const completed = (retry = 0): Standing => ({ status: 'completed', retry, retryable: false });

it.each([
  ['the first result', failed(), undefined, true],
  ['a duplicate', completed(), completed(), false],
  ["a retry's report after a failure", completed(1), failed(), true],
  ["a retry's report after a withheld one", completed(1), completed(), true],
  ['the first failure again, after that report', failed(), completed(1), false],
  ["a retry's failure after a report", failed(1), completed(), false],
  ['a final failure after a time-out', failed(), failed(0, true), true],
])('ranks %s', (_, next, held, replaces) => {
  expect(supersedes(next, held)).toBe(replaces);
});

it('ends with the same result in any order of arrival', async () => {
  const retry = fc.nat(2);
  const standing = fc.oneof(
    retry.map(completed),
    fc.tuple(retry, fc.boolean()).map((fields) => failed(...fields)),
  );
  const kept = (all: Standing[]) => all.reduce((held, next) => (supersedes(next, held) ? next : held));
  await fc.assert(
    fc.property(fc.array(standing, { minLength: 1 }), (all) => {
      expect(kept(all.toReversed())).toEqual(kept(all));
    }),
    { seed: 1 },
  );
});

it.each([
  [{ status: 'failed', metadata: { retryable: true } }, failed(0, true)],
  [{ status: 'completed', metadata: { retry: 2 }, result: {} }, completed(2)],
])('reads the standing of %j', (result, standing) => {
  expect(standingOf(result as VerifiedResult)).toEqual(standing);
});
