import { isDeepStrictEqual } from 'node:util';
import { refuse } from '../input';
import { keyOf, type StoredRun, type Subject } from '../run/run';
import { answeredDays, judge, type JudgedDay } from './judged-day';
import type { Measure } from './measures';
import {
  type Breakdown,
  breakdownOf,
  creditOf,
  isScripted,
  type Narrowing,
  SCRIPTED_WARNING,
  type Spending,
  spendingOf,
  tallyOf,
} from './scorecard';
import { differenceInterval, type Interval, type Pair, permutationP, sumOf } from './statistics';

export const EVAL_COMPARISON_V1 = 'cis.eval-comparison.v1';
const SIGNIFICANCE = 0.05;

export interface Change {
  before: number | null;
  after: number | null;
  /** After minus before. Null where either has nothing to count. */
  difference: {
    value: number;
    interval: Interval;
    p: number;
    verdict: 'better' | 'worse' | 'unclear';
  } | null;
}

export interface SetComparison extends Breakdown<Change> {
  set: string;
  credit: string;
  days: number;
}

export interface Comparison {
  format: typeof EVAL_COMPARISON_V1;
  quality_figures: boolean;
  warning?: string;
  before: { subject: Subject; spending: Spending };
  after: { subject: Subject; spending: Spending };
  /** Only days with the same input in both runs are paired. Both answers are scored by the later labels. */
  days: { paired: number; only_before: number; only_after: number; relabelled: number };
  sets: SetComparison[];
}

function changeOf(measure: Measure, days: (JudgedDay & { before: JudgedDay })[], narrow?: Narrowing): Change {
  const pairs = days
    .map((day): Pair => [tallyOf(measure, day.before, narrow), tallyOf(measure, day, narrow)])
    .filter(([earlier, later]) => earlier[1] + later[1] > 0);
  const valueOf = (side: 0 | 1) => {
    const [count, of] = sumOf(pairs.map((pair) => pair[side]));
    return of === 0 ? null : count / of;
  };
  const [before, after] = [valueOf(0), valueOf(1)];
  if (before === null || after === null) return { before, after, difference: null };

  const p = permutationP(pairs);
  const direction = after > before === (measure.better === 'higher') ? 'better' : 'worse';
  const verdict = p < SIGNIFICANCE ? direction : 'unclear';
  return {
    before,
    after,
    difference: { value: after - before, interval: differenceInterval(pairs), p, verdict },
  };
}

export function compareRuns(before: StoredRun, after: StoredRun): Comparison {
  const earlierDays = new Map(answeredDays(before).map((day) => [keyOf(day), day]));
  const laterDays = answeredDays(after);
  const paired = laterDays.flatMap((day) => {
    const earlier = earlierDays.get(keyOf(day));
    if (!earlier) return [];
    return { ...day, earlier, before: judge(day, earlier.report, earlier.answer.control?.report) };
  });
  if (paired.length === 0) refuse('The two runs have no answered day in common.');

  const scripted = isScripted(before) || isScripted(after);
  return {
    format: EVAL_COMPARISON_V1,
    quality_figures: !scripted,
    warning: scripted ? SCRIPTED_WARNING : undefined,
    before: { subject: before.subject, spending: spendingOf(paired.map(({ earlier }) => earlier.answer)) },
    after: { subject: after.subject, spending: spendingOf(paired.map(({ answer }) => answer)) },
    days: {
      paired: paired.length,
      only_before: earlierDays.size - paired.length,
      only_after: laterDays.length - paired.length,
      relabelled: paired.filter(({ labels, earlier }) => !isDeepStrictEqual(labels, earlier.labels)).length,
    },
    sets: [...Map.groupBy(paired, ({ set }) => set)].map(([set, days]) => ({
      set,
      credit: creditOf(set, days),
      days: days.length,
      ...breakdownOf(days, changeOf),
    })),
  };
}
