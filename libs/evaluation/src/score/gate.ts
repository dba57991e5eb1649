import type { Comparison } from './comparison';
import { MEASURE_NAMES, type MeasureName, MEASURES } from './measures';
import type { Scorecard } from './scorecard';

export type Bounds = Partial<Record<MeasureName, number>>;

const BOUND = /^(?:([a-z_-]+)\s*=\s*)?(\d+(?:\.\d+)?|\.\d+)\s*(%?)$/;

export const measuresThatAreBetter = (direction: 'higher' | 'lower'): MeasureName[] =>
  MEASURE_NAMES.filter((name) => MEASURES[name].better === direction);

/** Reads `recall=0.9,precision=80%`. A bound without a name is for the first measure. Gives nothing if it is not valid. */
export function parseBounds(text: string, allowed: MeasureName[]): Bounds | undefined {
  const bounds: Bounds = {};
  for (const entry of text.toLowerCase().split(',')) {
    const [, written = allowed[0], digits, percent] = BOUND.exec(entry.trim()) ?? [];
    const name = allowed.find((each) => each === written?.replaceAll('-', '_'));
    const value = Number(digits) / (percent ? 100 : 1);
    if (!name || Number.isNaN(value) || (value > 1 && !MEASURES[name].isRate)) return undefined;
    bounds[name] = value;
  }
  return bounds;
}

/** Lists each bound that a set misses. So does a bound that no set can be held to, since it would guard nothing. */
export function missedBounds({ sets }: Scorecard, bounds: Bounds): string[] {
  return MEASURE_NAMES.flatMap((name) => {
    const bound = bounds[name];
    if (bound === undefined) return [];
    const values = sets.flatMap(({ set, overall }) =>
      overall[name].value === null ? [] : { set, value: overall[name].value },
    );
    if (values.length === 0) return `${name} was measured on no day`;
    const isFloor = MEASURES[name].better === 'higher';
    return values
      .filter(({ value }) => (isFloor ? value < bound : value > bound))
      .map(
        ({ set, value }) => `${set}: ${name} is ${value.toFixed(3)}, ${isFloor ? 'under' : 'over'} ${bound}`,
      );
  });
}

export function worsenedMeasures({ sets }: Comparison): string[] {
  return sets.flatMap(({ set, overall }) =>
    MEASURE_NAMES.filter((name) => overall[name].difference?.verdict === 'worse').map(
      (name) => `${set}: ${name} is worse`,
    ),
  );
}
