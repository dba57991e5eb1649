import type { Measurement } from './benchmark';
import { percentile } from './timing';

export const ROUNDS = 5;

/** A figure and its baseline take turns, so that a busy moment of the machine falls on both. */
export async function inTurn(
  measure: () => Promise<number>,
  baseline: { name: string; measure: () => Promise<number> },
): Promise<Pick<Measurement, 'value' | 'baseline' | 'ratios'>> {
  const rounds: { baseline: number; value: number }[] = [];
  while (rounds.length < ROUNDS) rounds.push({ baseline: await baseline.measure(), value: await measure() });
  const medianOf = (side: 'baseline' | 'value') =>
    percentile(
      rounds.map((round) => round[side]),
      0.5,
    );
  return {
    value: medianOf('value'),
    baseline: { name: baseline.name, value: medianOf('baseline') },
    ratios: rounds.map((round) => round.value / round.baseline),
  };
}
