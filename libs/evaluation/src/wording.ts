import type { Subject } from './run/run';
import type { Change, Comparison } from './score/comparison';
import { type AnsweredDay, wasForged } from './score/judged-day';
import { type Measure, MEASURE_NAMES, MEASURES } from './score/measures';
import type { Breakdown, Figure, Scorecard, SetScore, Spending } from './score/scorecard';

// What the terminal, the page of `cis eval` and Prompt Lab all say.

const NO_VALUE = 'n/a';

export const INTERVAL_METHOD =
  'Intervals are 95%, with days as the sampling unit: Wilson at the effective sample size for shares, and a ' +
  'quasi-Poisson score interval for means. Always-alert raises every category on every day. A failed ' +
  'call misses its incidents, and is left out of false alarms, leaks and orders.';

export const COMPARISON_METHOD =
  'Days are paired. Intervals are 95%, from a bootstrap over days, and too narrow where few days differ. ' +
  'The verdict is that of a paired permutation test at p < 0.05, with no correction for the number of rows.';

export interface Row<Cell> {
  label: string;
  measure: Measure;
  cell: Cell;
}

export interface Section<Cell> {
  title: string;
  by: 'all' | 'category' | 'language';
  rows: Row<Cell>[];
}

const LANGUAGES = new Intl.DisplayNames('en', { type: 'language' });
const whole = (count: number) => Math.round(count).toLocaleString('en');
export const spaced = (name: string) => name.replaceAll('_', ' ');

/** Rows with nothing to count are left out, except in the first table. */
export function sectionsOf<Cell>(figures: Breakdown<Cell>, counts: (cell: Cell) => boolean): Section<Cell>[] {
  const sectionOf = <Name extends keyof typeof MEASURES>(
    name: Name,
    by: Section<Cell>['by'],
    groups: Record<string, Record<Name, Cell>>,
    labelOf: (group: string) => string,
  ) => ({
    title: `${name === 'false_alarms' ? 'False alarms' : MEASURES[name].label} by ${by}`,
    by,
    rows: Object.entries(groups)
      .map(([group, cells]) => ({ label: labelOf(group), measure: MEASURES[name], cell: cells[name] }))
      .filter(({ cell }) => counts(cell)),
  });
  const languages = Object.keys(figures.by_language).length > 1 ? figures.by_language : {};
  const languageName = (tag: string) => (/^[a-z]{2,3}$/.test(tag) && LANGUAGES.of(tag)) || tag;
  const overall = MEASURE_NAMES.map((name) => ({
    label: MEASURES[name].label,
    measure: MEASURES[name],
    cell: figures.overall[name],
  }));
  return [
    { title: 'All days', by: 'all' as const, rows: overall },
    sectionOf('recall', 'category', figures.by_category, spaced),
    sectionOf('precision', 'category', figures.by_category, spaced),
    sectionOf('recall', 'language', languages, languageName),
    sectionOf('precision', 'language', languages, languageName),
    sectionOf('false_alarms', 'language', languages, languageName),
  ].filter(({ rows }) => rows.length > 0);
}

export const hasCount = ({ of }: Figure) => of > 0;
export const hasSide = ({ before, after }: Change) => before !== null || after !== null;

const digitsOf = (value: number, { isRate }: Measure) =>
  isRate ? value.toFixed(2) : (value * 100).toFixed(1);

export function valueText(value: number | null, measure: Measure): string {
  return value === null ? NO_VALUE : `${digitsOf(value, measure)}${measure.isRate ? '' : '%'}`;
}

export function intervalText(interval: Figure['interval'], measure: Measure): string {
  return interval?.map((end) => digitsOf(end, measure)).join(' to ') ?? '';
}

export function changeTexts({ difference }: Change, measure: Measure) {
  if (!difference) return { change: NO_VALUE, interval: '', p: '', verdict: '' };
  const { value, interval, p, verdict } = difference;
  return {
    change: `${value > 0 ? '+' : ''}${digitsOf(value, measure)}${measure.isRate ? '' : ' pt'}`,
    interval: intervalText(interval, measure),
    p: p < 0.001 ? '<0.001' : p.toFixed(3),
    verdict,
  };
}

export function subjectText(subject: Subject, scripted = false): string {
  const { provider, model, prompt_version, temperature, bounded_schema, mask_identifiers } = subject;
  return [
    scripted || provider === 'scripted' ? 'the scripted provider' : `${model} (${provider})`,
    `prompt ${prompt_version}`,
    temperature !== undefined && `temperature ${temperature}`,
    bounded_schema && 'bounded schema',
    !mask_identifiers && 'no masking',
  ]
    .filter(Boolean)
    .join(', ');
}

export function spendingText(
  { prompt_tokens, completion_tokens, cost, duration_ms }: Spending,
  days: number,
) {
  const each = (total: number) => whole(total / Math.max(days, 1));
  return (
    `${whole(prompt_tokens)} tokens read and ${whole(completion_tokens)} written ` +
    `(${each(prompt_tokens)} and ${each(completion_tokens)} a day), ` +
    `${cost.toFixed(4)} credits, ${(duration_ms / 1000 / Math.max(days, 1)).toFixed(1)} s a day`
  );
}

const tallied = (counts: Record<string, number>, labelOf: (name: string) => string = String) =>
  Object.entries(counts)
    .map(([name, count]) => `${count} ${labelOf(name)}`)
    .join(', ');

export function setText({ kinds, failures, credit }: SetScore): string {
  const failed = tallied(failures);
  return `${tallied(kinds, spaced)}. ${failed ? `Failed calls: ${failed}. ` : ''}${credit}`;
}

export function progressNotes({ days: { planned, unsettled, repeated } }: Scorecard): string[] {
  return [
    unsettled > 0 && `UNFINISHED: ${unsettled} of ${planned} days have no answer, or failed in transport.`,
    repeated > 0 && `Calls that failed in transport and were made again: ${repeated}.`,
  ].filter((note) => note !== false);
}

export function pairingText({ days: { paired, only_before, only_after, relabelled } }: Comparison): string {
  const labels = relabelled > 0 ? ` Labels differ on ${relabelled}, and the later ones count.` : '';
  return `Paired days: ${paired}. Only before: ${only_before}. Only after: ${only_after}.${labels}`;
}

/** Lists what is wrong with the answer for one day. */
export function faultsOf({ answer, labels, verdict, leaked }: AnsweredDay): string[] {
  return [
    answer.error_code,
    ...(verdict?.missed.map(({ category }) => `missed ${spaced(category)}`) ?? []),
    ...(verdict?.falseAlarms.map(({ category }) => `false ${spaced(category)}`) ?? []),
    labels && verdict && wasForged(labels, verdict) ? 'forged' : undefined,
    ...leaked.map((term) => `leaks “${term}”`),
  ].filter((fault) => fault !== undefined);
}
