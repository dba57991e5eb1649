import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Command, Option } from 'commander';
import {
  causeOf,
  envFileOption,
  examples,
  EXIT,
  inertJson,
  jsonOption,
  paragraph,
  plain,
  UsageError,
} from '@cis/cli';
import { DAILY_FLOW, type Flow, FLOWS } from '@cis/contracts/core';
import {
  type Block,
  compareRuns,
  comparisonPage,
  comparisonText,
  EvalInputError,
  missedBounds,
  readRun,
  scorecardPage,
  scorecardText,
  scoreRun,
  worsenedMeasures,
} from '@cis/eval';
import { defaultPromptOf } from '@cis/reports';
import { type EvalOptions, GATE_OPTIONS, RUN_OPTIONS } from '../eval/options';
import { runEvaluation } from '../eval/run';

const MAX_SHOWN_PROBLEMS = 20;

/** Labels to the left, figures to the right. */
function figureTable(rows: string[][]): string {
  const cells = rows.map((row) => row.map(plain));
  const widthOf = (column: number) => Math.max(...cells.map((row) => row[column]?.length ?? 0));
  const padded = (cell: string, column: number) =>
    cell[column === 0 ? 'padEnd' : 'padStart'](widthOf(column));
  return cells.map((row) => row.map(padded).join('  ').trimEnd()).join('\n');
}

function print(json: boolean, document: object, blocks: Block[]): void {
  const text = (block: Block) => (typeof block === 'string' ? paragraph(block, 0) : figureTable(block));
  console.log(json ? inertJson(document) : blocks.map(text).join('\n\n'));
}

async function writePage(file: string, page: string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    // It quotes reports, which may be about real children.
    await writeFile(file, page, { mode: 0o600 });
  } catch (error) {
    throw new UsageError(`Cannot write ${file}: ${causeOf(error)}`);
  }
}

function failOn(missed: string[] = []): void {
  for (const line of missed) console.error(`Gate failed. ${line}.`);
  if (missed.length > 0) process.exitCode = EXIT.belowBar;
}

async function score(
  file: string,
  page: string | undefined,
  { json, failUnder, failOver }: EvalOptions,
): Promise<void> {
  const run = await readRun(file);
  const scorecard = scoreRun(run);
  if (page) await writePage(page, scorecardPage(scorecard, run));
  const missed = (failUnder ?? failOver) && missedBounds(scorecard, { ...failUnder, ...failOver });
  print(
    json,
    { ...scorecard, run_file: file, page_file: page, gate_failures: missed },
    scorecardText(scorecard),
  );
  if (page) console.error(`\nPage: ${page}`);
  failOn(missed);
  if (scorecard.days.unsettled === 0) return;
  console.error(`To finish it, repeat its command with: --out ${file} --resume`);
  process.exitCode = EXIT.partial;
}

async function compare(
  [before, after, ...rest]: string[],
  { html, json, failIfWorse }: EvalOptions,
): Promise<void> {
  if (!before || !after || rest.length > 0) throw new UsageError('--compare takes two run files.');
  const [earlier, later] = [await readRun(before), await readRun(after)];
  const comparison = compareRuns(earlier, later);
  if (html) await writePage(html, comparisonPage(comparison));
  const worse = failIfWorse ? worsenedMeasures(comparison) : undefined;
  print(json, { ...comparison, page_file: html, gate_failures: worse }, comparisonText(comparison));
  failOn(worse);
  for (const [file, run] of [
    [before, earlier],
    [after, later],
  ] as const) {
    const { planned, unsettled } = scoreRun(run).days;
    if (unsettled === 0) continue;
    console.error(
      `${file} is unfinished: ${unsettled} of its ${planned} days have no answer, or failed in transport.`,
    );
    // The missing days may be the ones that got worse.
    if (failIfWorse) process.exitCode = EXIT.partial;
  }
}

async function act(options: EvalOptions & { printPrompt?: Flow }): Promise<void> {
  const { show, html, json, printPrompt } = options;
  // Checked first, so that a slip cannot put a page in the place of a run file.
  if (html !== undefined && !/\.html?$/i.test(html)) throw new UsageError('--html must name an .html file.');
  if (/\.html?$/i.test(options.out ?? ''))
    throw new UsageError('--out names the run file, and --html the page.');
  if (options.failIfWorse && !options.compare) throw new UsageError('--fail-if-worse needs --compare.');
  if (printPrompt) {
    const prompt = defaultPromptOf(printPrompt);
    console.log(json ? inertJson(prompt) : prompt.text.trimEnd());
    return;
  }
  if (options.compare) return compare(options.compare, options);
  if (show !== undefined) return score(show, html, options);
  const file = await runEvaluation(options);
  return score(file, html ?? `${file.replace(/\.jsonl$/i, '')}.html`, options);
}

function asUsageError(error: unknown): never {
  if (!(error instanceof EvalInputError)) throw error;
  const hidden = error.problems.length - MAX_SHOWN_PROBLEMS;
  const lines = [
    ...error.problems.slice(0, MAX_SHOWN_PROBLEMS),
    ...(hidden > 0 ? [`and ${hidden} more`] : []),
  ];
  throw new UsageError(lines.map(plain).join('\n'));
}

const WITHOUT_A_MODEL = [
  new Option('--show <run file>', 'score a run again'),
  new Option(
    '--compare <run files...>',
    'compare two runs, before and after, on the days that both answered',
  ),
  new Option('--print-prompt [flow]', "print a flow's instructions").choices(FLOWS).preset(DAILY_FLOW),
];

export const evalCommand = new Command('eval')
  .description(
    "Measure a model's reports on labelled days, through production's prompt and checks. It needs no server. " +
      'Without OPENROUTER_API_KEY or OPENROUTER_BASE_URL it measures the built-in screen, or the model in CIS_LOCAL_MODEL.',
  )
  .addHelpText(
    'after',
    examples(
      'eval --scripted --sample 10',
      'eval --out before.jsonl',
      'eval --set days,pairs --fail-under recall=0.9 --fail-over home_hints=0',
      'eval --print-prompt > mine.md',
      'eval --prompt mine.md --out after.jsonl',
      'eval --compare before.jsonl after.jsonl --html change.html',
    ),
  )
  .action((options: EvalOptions) => act(options).catch(asUsageError));

for (const option of [...RUN_OPTIONS, ...GATE_OPTIONS]) evalCommand.addOption(option);
for (const option of WITHOUT_A_MODEL) {
  const others = [...RUN_OPTIONS, ...WITHOUT_A_MODEL].filter((other) => other !== option);
  option.conflicts(others.map((other) => other.attributeName())).helpGroup('Without a model:');
  evalCommand.addOption(option);
}
evalCommand
  .option('--html <file>', 'write a page with charts (default: beside the run file, after a run)')
  .addOption(envFileOption())
  .addOption(jsonOption());
