import { hash } from 'node:crypto';

// Days are the sampling unit throughout: the notifications of one day are not independent of each other.

/** What one day adds to a figure, such as 1 incident found of 2. */
export type Tally = readonly [count: number, of: number];
export type Interval = [low: number, high: number];

const Z_95 = 1.959963984540054;
const RESAMPLES = 4000;
const ROUNDING = 1e-12;
/** Up to this many differing days, every assignment is tried. */
const EXACT_TEST_DAYS = 12;

export function sumOf(tallies: readonly Tally[]): Tally {
  return tallies.reduce((sum, [count, of]) => [sum[0] + count, sum[1] + of], [0, 0]);
}

function ratioOf(tallies: readonly Tally[]): number {
  const [count, of] = sumOf(tallies);
  return count / of;
}

const squaredResiduals = (tallies: readonly Tally[], ratio: number) =>
  tallies.reduce((sum, [count, of]) => sum + (count - ratio * of) ** 2, 0);

/**
 * Wilson's 95% interval, at the sample size that the variance between days is worth (Kish's design effect).
 * With one item a day it is Wilson's own. At 0% and 100% there is no variance to go by, and each day counts once.
 */
export function shareInterval(tallies: readonly Tally[]): Interval {
  const [count, of] = sumOf(tallies);
  const share = count / of;
  const size =
    count === 0 || count === of
      ? tallies.filter((tally) => tally[1] > 0).length
      : Math.min(of, (share * (1 - share) * of ** 2) / squaredResiduals(tallies, share));
  const weight = Z_95 ** 2 / size;
  const centre = (share + weight / 2) / (1 + weight);
  const margin = Math.sqrt(weight * share * (1 - share) + weight ** 2 / 4) / (1 + weight);
  return [count === 0 ? 0 : centre - margin, count === of ? 1 : centre + margin];
}

/** The 95% score interval of a Poisson mean, widened where days vary more than Poisson counts do. */
export function rateInterval(tallies: readonly Tally[]): Interval {
  const [count, days] = sumOf(tallies);
  const dispersion = count === 0 ? 1 : Math.max(1, squaredResiduals(tallies, count / days) / count);
  const weight = Z_95 ** 2 * dispersion;
  const margin = Math.sqrt(weight * count + weight ** 2 / 4);
  return [Math.max(0, count + weight / 2 - margin) / days, (count + weight / 2 + margin) / days];
}

export type Pair = readonly [before: Tally, after: Tally];

const differenceOf = (pairs: readonly Pair[]) =>
  ratioOf(pairs.map(([, after]) => after)) - ratioOf(pairs.map(([before]) => before));

/** Fixed pseudo-random numbers, so that the same runs always compare the same. */
function lots(round: number, count: number): (index: number) => number {
  const bytes = hash('shake128', String(round), { outputLength: 4 * count, outputEncoding: 'buffer' });
  return (index) => bytes.readUInt32BE(4 * index);
}

/** The 95% percentile interval of after minus before, from resampling whole days with both their answers. */
export function differenceInterval(pairs: readonly Pair[]): Interval {
  const differences = Array.from({ length: RESAMPLES }, (_, round) => {
    const lot = lots(round, pairs.length);
    return differenceOf(pairs.map((pair, index) => pairs[lot(index) % pairs.length] ?? pair));
  })
    .filter(Number.isFinite)
    .sort((left, right) => left - right);
  const tail = Math.floor(differences.length * 0.025);
  return [differences[tail] ?? NaN, differences.at(-1 - tail) ?? NaN];
}

/**
 * The two-sided p-value of a paired permutation test, which flips the sign of each day's part in the
 * difference. For yes-or-no figures it is McNemar's exact test. Swapping the tallies themselves would
 * mistake a change in how much there is to count for a change in the ratio.
 */
export function permutationP(pairs: readonly Pair[]): number {
  const pooled = ratioOf(pairs.flat());
  const [, ofBefore] = sumOf(pairs.map(([before]) => before));
  const [, ofAfter] = sumOf(pairs.map(([, after]) => after));
  const residual = ([count, of]: Tally) => count - pooled * of;
  const parts = pairs
    .map(([before, after]) => residual(after) / ofAfter - residual(before) / ofBefore)
    .filter((part) => part !== 0);

  const observed = Math.abs(differenceOf(pairs)) - ROUNDING;
  const exact = parts.length <= EXACT_TEST_DAYS;
  const rounds = exact ? 2 ** parts.length : RESAMPLES;
  let extreme = 0;
  for (let round = 0; round < rounds; round++) {
    const lot = exact ? (index: number) => round >> index : lots(round, parts.length);
    const flipped = parts.reduce((sum, part, index) => sum + (lot(index) % 2 ? -part : part), 0);
    if (Math.abs(flipped) >= observed) extreme++;
  }
  return exact ? extreme / rounds : (extreme + 1) / (rounds + 1);
}
