import { appendFileSync, existsSync, mkdirSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { canonicalSha256 } from '@cis/canonicalization';
import {
  type Answer,
  type CaseInput,
  EVAL_RUN_V1,
  type EvalCase,
  failuresOf,
  isSettled,
  isSetupFailure,
  keyOf,
  type PlannedDay,
  refuse,
  type Report,
  type RunLine,
  type StoredRun,
  type Subject,
} from '@cis/evaluation';
import pLimit from 'p-limit';
import type { ModelUnderTest } from './model-under-test';
import { readRun } from './run-file';

export interface Progress {
  answer: Answer;
  /** Of the whole plan, earlier answers included. */
  done: number;
  total: number;
  remainingMs: number;
}

export interface Evaluation {
  cases: EvalCase[];
  file: string;
  resume: boolean;
  /** What the user named, which a resumed run must match even when it has nothing left to ask. */
  named?: Partial<Subject>;
  /** Not called when every day has its answer, so that scoring again needs no model. */
  start(): Promise<{ modelUnderTest: ModelUnderTest; concurrency: number }>;
  onProgress(progress: Progress): void;
}

const PRIOR_REPORTS = 7;

interface Task {
  source: EvalCase;
  day: PlannedDay;
}

function taskOf(source: EvalCase): Task {
  const { input, control, ...day } = source;
  return { source, day: { ...day, input_sha256: canonicalSha256({ input, control }) } };
}

/** Gives a day of a series what CP would send with it: the last week's reports, and the latest watch list. */
function withHistory(input: CaseInput, earlier: Report[]): CaseInput {
  if (earlier.length === 0) return input;
  const { payload } = input.request;
  const context = {
    ...payload.context,
    prior_reports: earlier.slice(-PRIOR_REPORTS),
    watch: earlier.at(-1)?.watch,
  };
  return { ...input, request: { ...input.request, payload: { ...payload, context } } };
}

/** Synchronous, so that lines never interleave and an interruption loses only the calls in flight. */
function append(file: string, line: RunLine): void {
  appendFileSync(file, `${JSON.stringify(line)}\n`, { mode: 0o600 });
}

function checkSameSubject(file: string, stored: Subject, current: Partial<Subject>): void {
  const changed = (Object.keys(current) as (keyof Subject)[]).filter((key) => stored[key] !== current[key]);
  const changes = changed.map((key) => `${key} ${String(stored[key])}, not ${String(current[key])}`);
  if (changes.length > 0) refuse(`${file} was run with ${changes.join('; ')}. Resume it with the same.`);
}

function begin(
  file: string,
  stored: StoredRun | undefined,
  subject: Subject | undefined,
  plan: PlannedDay[],
) {
  if (stored && subject) checkSameSubject(file, stored.subject, subject);
  try {
    if (stored) {
      truncateSync(file, stored.intactBytes);
      // An editor may have taken the last line's end away.
      appendFileSync(file, '\n');
    } else if (subject) {
      mkdirSync(dirname(file), { recursive: true });
      append(file, { format: EVAL_RUN_V1, started_at: new Date().toISOString(), subject });
    }
    if (canonicalSha256(stored?.plan ?? []) !== canonicalSha256(plan)) append(file, { plan });
  } catch (error) {
    refuse(`${file}: cannot be written (${(error as NodeJS.ErrnoException).code ?? 'unknown cause'})`);
  }
}

/** Asks for each day that has no settled answer, and writes every answer to the file as it comes. */
export async function evaluate(evaluation: Evaluation): Promise<void> {
  const { cases, file, resume } = evaluation;
  if (existsSync(file) && !resume) refuse(`${file} exists. Add --resume to go on with it, or name another.`);
  const stored = resume ? await readRun(file) : undefined;
  if (stored) checkSameSubject(file, stored.subject, evaluation.named ?? {});
  const answers = new Map(stored?.answers.map((answer) => [keyOf(answer), answer]));
  const tasks = cases.map(taskOf);
  const plan = tasks.map(({ day }) => day);
  const chains = [...Map.groupBy(tasks, ({ day }) => day.series?.id ?? day.id).values()];
  // The days after one that is asked again had another history.
  const pending = chains.flatMap((chain) => {
    const first = chain.findIndex(({ day }) => !isSettled(answers.get(keyOf(day))));
    return first < 0 ? [] : chain.slice(first);
  });
  if (pending.length === 0) {
    begin(file, stored, undefined, plan);
    return;
  }

  const { modelUnderTest, concurrency } = await evaluation.start();
  begin(file, stored, modelUnderTest.subjectOf(cases), plan);

  const stop = new AbortController();
  const startedAtMs = Date.now();
  let left = pending.length;
  const examine = async ({ source, day: { id, input_sha256 } }: Task, earlier: Report[]) => {
    stop.signal.throwIfAborted();
    const outcome = await modelUnderTest.ask(withHistory(source.input, earlier), stop.signal);
    const control =
      source.control && outcome.report && (await modelUnderTest.ask(source.control, stop.signal));
    const answer = { id, input_sha256, ...outcome, control };
    append(file, answer);
    answers.set(keyOf(answer), answer);
    left--;
    const remainingMs = ((Date.now() - startedAtMs) / (pending.length - left)) * left;
    evaluation.onProgress({ answer, done: tasks.length - left, total: tasks.length, remainingMs });
    const fatal = failuresOf(answer).find(isSetupFailure);
    if (fatal) stop.abort(fatal);
    stop.signal.throwIfAborted();
  };
  const isPending = new Set(pending);
  const follow = async (chain: Task[]) => {
    const earlier: Report[] = [];
    for (const task of chain) {
      if (isPending.has(task)) await examine(task, earlier);
      const report = answers.get(keyOf(task.day))?.report;
      if (report) earlier.push(report);
    }
  };
  await pLimit(concurrency)
    .map(chains, follow)
    .finally(() => stop.abort());
}
