import {
  changeTexts,
  type Comparison,
  COMPARISON_METHOD,
  hasCount,
  hasSide,
  INTERVAL_METHOD,
  intervalText,
  pairingText,
  progressNotes,
  type Row,
  type Scorecard,
  type Section,
  sectionsOf,
  setText,
  spendingText,
  subjectText,
  valueText,
} from '@cis/evaluation';

/** A paragraph, or the rows of a table. The terminal lays them out, and makes their text inert. */
export type Block = string | string[][];

function tableOf<Cell>(sections: Section<Cell>[], heads: string[], cellsOf: (row: Row<Cell>) => string[]) {
  return sections.flatMap(({ title, rows }, index) => [
    ...(index > 0 ? [[]] : []),
    [title.toUpperCase(), ...(index === 0 ? heads : [])],
    ...rows.map((row) => [row.label, ...cellsOf(row)]),
  ]);
}

/** A warning opens and closes the output, so that neither `head` nor a scrolled screen loses it. */
const framed = (warning: string | undefined, blocks: Block[]) =>
  warning ? [warning, ...blocks, warning] : blocks;

export function scorecardText(scorecard: Scorecard): Block[] {
  const { subject, quality_figures, spending, days, sets, warning } = scorecard;
  const heads = ['Result', 'Count', '95% interval', 'Always', 'Never'];
  return framed(warning, [
    `Evaluation of ${subjectText(subject, !quality_figures)}`,
    ...sets.flatMap((set) => [
      `${set.set}: ${setText(set)}`,
      tableOf(sectionsOf(set, hasCount), heads, ({ cell, measure }) => [
        valueText(cell.value, measure),
        `${cell.count}/${cell.of}`,
        intervalText(cell.interval, measure),
        valueText(cell.always_alert, measure),
        valueText(cell.never_alert, measure),
      ]),
    ]),
    INTERVAL_METHOD,
    spendingText(spending, days.answered),
    ...progressNotes(scorecard),
  ]);
}

export function comparisonText(comparison: Comparison): Block[] {
  const { before, after, days, sets, warning } = comparison;
  const heads = ['Before', 'After', 'Change', '95% interval', 'p', 'Verdict'];
  return framed(warning, [
    `Before: ${subjectText(before.subject)}. ${spendingText(before.spending, days.paired)}`,
    `After: ${subjectText(after.subject)}. ${spendingText(after.spending, days.paired)}`,
    pairingText(comparison),
    ...sets.flatMap((set) => [
      `${set.set}: ${set.credit}`,
      tableOf(sectionsOf(set, hasSide), heads, ({ cell, measure }) => [
        valueText(cell.before, measure),
        valueText(cell.after, measure),
        ...Object.values(changeTexts(cell, measure)),
      ]),
    ]),
    COMPARISON_METHOD,
  ]);
}
