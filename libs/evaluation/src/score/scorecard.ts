import { CONCERN_CATEGORIES } from '@cis/contracts';
import { PUBLIC_SET_CREDITS } from '../cases/credits';
import { failuresOf, isSettled } from '../run/failures';
import { keyOf, type StoredRun, type Subject } from '../run/run';
import {
  ALWAYS_ALERT,
  type AnsweredDay,
  answeredDays,
  judge,
  type JudgedDay,
  NEVER_ALERT,
  related,
} from './judged-day';
import { HEADLINE_MEASURES, type Measure, MEASURE_NAMES, type MeasureName, MEASURES } from './measures';
import { type Interval, rateInterval, shareInterval, sumOf } from './statistics';
import { onlyCategory, proseOf } from './verdict';

export const EVAL_SCORECARD_V1 = 'cis.eval-scorecard.v1';

export const SCRIPTED_WARNING =
  'SCRIPTED PROVIDER: no model read these days. These numbers are no quality figures.';

/** `value` and `interval` are null where there is nothing to count. */
export interface Figure {
  count: number;
  of: number;
  value: number | null;
  interval: Interval | null;
  always_alert: number | null;
  never_alert: number | null;
}

/** One table of figures for all days, and a shorter one for each language and category. */
export interface Breakdown<Cell> {
  overall: Record<MeasureName, Cell>;
  by_language: Record<string, Record<(typeof HEADLINE_MEASURES)[number], Cell>>;
  by_category: Record<string, Record<'recall' | 'precision', Cell>>;
}

export interface SetScore extends Breakdown<Figure> {
  set: string;
  credit: string;
  days: number;
  kinds: Record<string, number>;
  /** By error code, controls included. */
  failures: Record<string, number>;
}

export interface Spending {
  prompt_tokens: number;
  completion_tokens: number;
  cost: number;
  duration_ms: number;
}

export interface Scorecard {
  format: typeof EVAL_SCORECARD_V1;
  quality_figures: boolean;
  warning?: string;
  subject: Subject;
  started_at: string;
  /** `unsettled` have no answer yet or failed in transport; `repeated` counts the earlier attempts of a day. */
  days: { planned: number; answered: number; unsettled: number; repeated: number };
  /** Of every call for the planned days: failed, repeated and control calls too. */
  spending: Spending;
  sets: SetScore[];
}

export type Narrowing = (verdict: NonNullable<JudgedDay['verdict']>) => JudgedDay['verdict'];

export const tallyOf = (measure: Measure, day: JudgedDay, narrow?: Narrowing) =>
  measure.tally(narrow && day.verdict ? { ...day, verdict: narrow(day.verdict) } : day);

export function breakdownOf<Day extends { language: string }, Cell>(
  days: Day[],
  cellOf: (measure: Measure, days: Day[], narrow?: Narrowing) => Cell,
): Breakdown<Cell> {
  const row = <Name extends MeasureName>(names: readonly Name[], some: Day[], narrow?: Narrowing) =>
    Object.fromEntries(names.map((name) => [name, cellOf(MEASURES[name], some, narrow)])) as Record<
      Name,
      Cell
    >;
  const languages = [...Map.groupBy(days, ({ language }) => language)].sort(([a], [b]) => a.localeCompare(b));
  return {
    overall: row(MEASURE_NAMES, days),
    by_language: Object.fromEntries(languages.map(([name, some]) => [name, row(HEADLINE_MEASURES, some)])),
    by_category: Object.fromEntries(
      CONCERN_CATEGORIES.map((name) => [
        name,
        row(['recall', 'precision'], days, (verdict) => onlyCategory(verdict, name)),
      ]),
    ),
  };
}

type WithBaselines = JudgedDay & Record<'always' | 'never', JudgedDay>;

function figureOf(measure: Measure, days: WithBaselines[], narrow?: Narrowing): Figure {
  const tallies = days.map((day) => tallyOf(measure, day, narrow));
  const [count, of] = sumOf(tallies);
  const baseline = (name: 'always' | 'never') => {
    const sum = sumOf(days.map((day) => tallyOf(measure, day[name], narrow)));
    return measure.needsText || sum[1] === 0 ? null : sum[0] / sum[1];
  };
  return {
    count,
    of,
    value: of === 0 ? null : count / of,
    interval: of === 0 ? null : (measure.isRate ? rateInterval : shareInterval)(tallies),
    always_alert: baseline('always'),
    never_alert: baseline('never'),
  };
}

const counted = (names: string[]) =>
  Object.fromEntries([...Map.groupBy(names.toSorted(), String)].map(([name, all]) => [name, all.length]));

export function creditOf(set: string, days: JudgedDay[]): string {
  const credit = new Map(Object.entries(PUBLIC_SET_CREDITS)).get(set);
  if (credit) return credit;
  const labellers = new Set(days.flatMap(({ labels }) => labels?.labelled_by ?? []));
  const names = [...labellers].map((name) => (name === 'model' ? 'Model-labelled.' : `Labelled by ${name}.`));
  return names.join(' ') || 'Unlabelled.';
}

function scoreSet(set: string, days: AnsweredDay[]): SetScore {
  const always = related(days.map((day) => judge(day, ALWAYS_ALERT)));
  const never = related(days.map((day) => judge(day, NEVER_ALERT)));
  const withBaselines = days.map((day, index) => ({
    ...day,
    always: always[index] ?? day,
    never: never[index] ?? day,
  }));
  return {
    set,
    credit: creditOf(set, days),
    days: days.length,
    kinds: counted(days.map(({ labels }) => labels?.kind ?? 'unlabelled')),
    failures: counted(days.flatMap(({ answer }) => failuresOf(answer).map(({ wireCode }) => wireCode))),
    ...breakdownOf(withBaselines, figureOf),
  };
}

export function spendingOf(answers: StoredRun['answers']): Spending {
  const calls = answers.flatMap((answer) => [answer, ...(answer.control ? [answer.control] : [])]);
  const total = (field: keyof Spending) => calls.reduce((sum, call) => sum + call[field], 0);
  return {
    prompt_tokens: total('prompt_tokens'),
    completion_tokens: total('completion_tokens'),
    cost: total('cost'),
    duration_ms: total('duration_ms'),
  };
}

/** The scripted provider signs its texts, which gives it away behind OPENROUTER_BASE_URL too. */
export const isScriptedReport = (report: unknown): boolean =>
  proseOf(report).some((text) => text.includes('[scripted]'));

export function isScripted({ subject, answers }: StoredRun): boolean {
  return subject.provider === 'scripted' || answers.some(({ report }) => isScriptedReport(report));
}

export function scoreRun(run: StoredRun): Scorecard {
  const days = answeredDays(run);
  const planned = new Set(run.plan.map(keyOf));
  const attempts = run.answers.filter((answer) => planned.has(keyOf(answer)));
  const scripted = isScripted(run);
  return {
    format: EVAL_SCORECARD_V1,
    quality_figures: !scripted,
    warning: scripted ? SCRIPTED_WARNING : undefined,
    subject: run.subject,
    started_at: run.started_at,
    days: {
      planned: planned.size,
      answered: days.length,
      unsettled: planned.size - days.filter(({ answer }) => isSettled(answer)).length,
      repeated: attempts.length - days.length,
    },
    spending: spendingOf(attempts),
    sets: [...Map.groupBy(days, ({ set }) => set)].map(([set, members]) => scoreSet(set, members)),
  };
}
