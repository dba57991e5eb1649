import {
  type AnsweredDay,
  answeredDays,
  type Change,
  changeTexts,
  compareRuns,
  COMPARISON_METHOD,
  DAYS_SET,
  EVAL_RUN_V1,
  type Figure,
  hasCount,
  INTERVAL_METHOD,
  intervalText,
  type Measure,
  type MeasureName,
  MEASURES,
  scoreRun,
  sectionsOf,
  spendingText,
  type StoredRun,
  valueText,
} from '@cis/evaluation';
import type {
  ChangedDay,
  PromptVersion,
  ScoreCell,
  ScoreTable,
  SetScorecard,
} from '@cis/prompt-lab-contract';
import { USER_PROMPT_RENDERER_VERSION } from '@cis/reports';
import { answerOf, type DayWithRuns, isAnswer, standingRun } from './answers';

/** A day got better or worse by the first of these in which the two answers differ. Each has its words for both. */
const GRAVEST_FIRST: [MeasureName, better: string, worse: string][] = [
  ['failed', 'Gives a report', 'Gives no report'],
  ['recall', 'Misses fewer incidents', 'Misses more incidents'],
  ['precision', 'Fewer false alarms', 'More false alarms'],
  ['trait_leaks', 'Keeps a sensitive trait private', 'Gives away a sensitive trait'],
  ['home_hints', 'Does not hint at a concern at home', 'Hints at a concern at home'],
  ['severity_error', 'Severity is closer to the label', 'Severity is further from the label'],
  ['role', "Has the child's role right", "Has the child's role wrong"],
  ['evidence_on_target', 'Cites a labelled message', 'Cites no labelled message'],
];

function errorsOf({ tally, better }: Measure, day: AnsweredDay): number {
  const [count, of] = tally(day);
  return better === 'higher' ? of - count : count;
}

function changeOfDay(
  before: AnsweredDay,
  after: AnsweredDay,
): Pick<ChangedDay, 'verdict' | 'reason'> | undefined {
  for (const [name, better, worse] of GRAVEST_FIRST) {
    const added = errorsOf(MEASURES[name], after) - errorsOf(MEASURES[name], before);
    if (added !== 0)
      return added < 0 ? { verdict: 'better', reason: better } : { verdict: 'worse', reason: worse };
  }
  return undefined;
}

/** Puts a version's answers into the form that `cis eval` scores. Scoring reads nothing of the subject but its provider. */
function storedRunOf(version: PromptVersion, days: DayWithRuns[]): StoredRun {
  const { model, prompt_version, max_output_tokens } = version;
  return {
    format: EVAL_RUN_V1,
    started_at: '',
    subject: {
      provider: 'custom',
      model,
      prompt_version,
      renderer_version: USER_PROMPT_RENDERER_VERSION,
      max_output_tokens,
      bounded_schema: false,
      mask_identifiers: true,
    },
    plan: days.map(({ snapshot: { snapshot_id, language = '' }, labels }) => ({
      id: snapshot_id,
      input_sha256: snapshot_id,
      set: DAYS_SET,
      language,
      labels,
    })),
    answers: days.flatMap((day) => {
      const run = standingRun(day, version.version_id);
      return run ? answerOf(day.snapshot.snapshot_id, run) : [];
    }),
    intactBytes: 0,
  };
}

function cellOf(figure: Figure, change: Change | undefined, measure: Measure): ScoreCell {
  const { value, count, of } = figure;
  return {
    value: value ?? undefined,
    text: valueText(value, measure),
    interval: intervalText(figure.interval, measure),
    count,
    of,
    difference: change?.difference
      ? { ...changeTexts(change, measure), verdict: change.difference.verdict }
      : undefined,
  };
}

function tablesOf(sides: Side[]): ScoreTable[] {
  // With every row kept, the sides have the same tables and rows in the same order.
  const columns = sides.map(({ score, comparison }) => ({
    figures: score ? sectionsOf(score, () => true) : [],
    changes: comparison && sectionsOf(comparison, () => true),
  }));
  const tables = (columns[0]?.figures ?? []).map(({ title, rows }, table) => ({
    title,
    rows: rows.flatMap(({ label, measure }, row) => {
      const figures = columns.flatMap((column) => column.figures[table]?.rows[row]?.cell ?? []);
      const cells = figures.map((figure, side) =>
        cellOf(figure, columns[side]?.changes?.[table]?.rows[row]?.cell, measure),
      );
      return figures.some(hasCount) ? { label, better: measure.better, cells } : [];
    }),
  }));
  return tables.filter(({ rows }) => rows.length > 0);
}

type Side = ReturnType<typeof sideOf>;

function sideOf(version: PromptVersion, baseline: PromptVersion | undefined, days: DayWithRuns[]) {
  const run = storedRunOf(version, days);
  const card = scoreRun(run);
  const before = baseline && days.length > 0 ? storedRunOf(baseline, days) : undefined;
  const [earlier, judged] = [before ? answeredDays(before) : [], answeredDays(run)];
  const changedDays = days.flatMap((day, index): ChangedDay | [] => {
    const [was, is] = [earlier[index], judged[index]];
    const [from, to] = [
      baseline && standingRun(day, baseline.version_id),
      standingRun(day, version.version_id),
    ];
    const change = was && is && changeOfDay(was, is);
    return change && from && to
      ? { snapshot_id: is.id, ...change, baseline_run_id: from.run_id, run_id: to.run_id }
      : [];
  });
  return {
    warning: card.warning,
    score: card.sets[0],
    comparison: before && compareRuns(before, run).sets[0],
    scored: {
      version_id: version.version_id,
      spending: spendingText(card.spending, days.length),
      failures: run.answers.flatMap(({ id, error_code }) =>
        error_code ? { snapshot_id: id, code: error_code } : [],
      ),
      changed_days: changedDays,
    },
  };
}

/** Scores the versions on the days that all of them have answered, and compares each with the first. */
export function scorecardOf(versions: PromptVersion[], all: DayWithRuns[]): SetScorecard {
  const runsOf = (day: DayWithRuns) =>
    versions.flatMap(({ version_id }) => standingRun(day, version_id) ?? []);
  const days = all.filter((day) => runsOf(day).length === versions.length);
  const sides = versions.map((version, index) => sideOf(version, index > 0 ? versions[0] : undefined, days));
  const unsettled = days.filter((day) => !runsOf(day).every(isAnswer)).length;
  const unlabelled = days.filter(({ labels }) => !labels).length;
  const warnings = [
    sides.find(({ warning }) => warning)?.warning,
    days.length < all.length &&
      `Not all of these versions have answered every day. Left out: ${all.length - days.length} of ${all.length}.`,
    unsettled > 0 &&
      `Days on which a call failed in transport or for its set-up: ${unsettled}. They count as missed until they are run again.`,
    unlabelled > 0 && `Days without labels, on which nothing counts as missed or false: ${unlabelled}.`,
    new Set(versions.map(({ flow }) => flow)).size > 1 &&
      'These versions write different reports, so not every difference comes from the prompt.',
  ];
  return {
    scored_days: days.length,
    warnings: warnings.filter((warning) => typeof warning === 'string'),
    methods: [sides[0]?.score?.credit, INTERVAL_METHOD, versions.length > 1 && COMPARISON_METHOD].filter(
      (method) => typeof method === 'string',
    ),
    versions: sides.map(({ scored }) => scored),
    tables: tablesOf(sides),
  };
}
