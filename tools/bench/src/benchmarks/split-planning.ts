import { canonicalBytes } from '@cis/canonicalization';
import { admitRequest } from '@cis/contracts';
import { DAILY_FLOW } from '@cis/contracts/core';
import { planSplit } from '@cis/split-planner';
import type { Benchmark } from '../benchmark';
import { dayOf } from '../system/day';
import { elapsedMs, percentile } from '../timing';

const MESSAGES = 195_000;
const ROUNDS = 9;
const LIMITS = {
  partitionBytes: 2 ** 20,
  partitionMediaItems: 50,
  maxPartitions: 1000,
  maxTotalBytes: 2 ** 26,
};

/** As a broker has it: parsed from bytes, and with media on, so that every text is searched for links. */
const requestOf = (messages: number) =>
  admitRequest(JSON.parse(JSON.stringify({ ...dayOf(messages), recipe: `${DAILY_FLOW}-all-media` })));

/** Takes the works in turn, so that a busy moment on the machine slows them all alike. */
async function mediansMs(...works: (() => unknown)[]): Promise<number[]> {
  const samples = works.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, work] of works.entries()) samples[index]?.push(await elapsedMs(work));
  }
  return samples.map((times) => percentile(times, 0.5));
}

export const benchmark: Benchmark = {
  title: 'Planning a split',
  async run() {
    const [large, tenth] = [requestOf(MESSAGES), requestOf(MESSAGES / 10)];
    const [planning = NaN, encoding = NaN, planningTenTenths = NaN] = await mediansMs(
      () => planSplit(large, LIMITS),
      () => canonicalBytes(large),
      // Ten in one sample: a short sample would often escape both the collector and the scheduler.
      () => Array.from({ length: 10 }, () => planSplit(tenth, LIMITS).partitions.length),
    );
    const measured = {
      name: `Planning ${Math.round(canonicalBytes(large).length / 1e6)} MB`,
      unit: 'ms',
      value: planning,
    };
    return [
      { ...measured, baseline: { name: 'one canonical encoding', value: encoding }, target: { atMost: 3 } },
      {
        ...measured,
        baseline: { name: 'planning a tenth of it', value: planningTenTenths / 10 },
        target: { atMost: 12 },
      },
    ];
  },
};
