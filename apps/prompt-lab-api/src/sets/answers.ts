import { type Answer, isSettled, type Report } from '@cis/evaluation';
import type { ExperimentRun } from '@cis/prompt-lab-contract';
import type { LabelledDay } from './day-sets';

export interface DayWithRuns extends LabelledDay {
  /** Only the runs over sets count, oldest first. Trials on one day are repeated until they please, and would flatter. */
  runs: ExperimentRun[];
}

/** These say nothing about a version. */
const NOT_ASKED = new Set(['prompt_lab_run_stopped', 'prompt_lab_run_interrupted']);

/** A snapshot never changes, so its id also stands for its input. */
export function answerOf(snapshotId: string, { output, error, usage, latency_ms }: ExperimentRun): Answer {
  return {
    id: snapshotId,
    input_sha256: snapshotId,
    report: output as Report | undefined,
    error_code: error?.code,
    prompt_tokens: usage?.prompt_tokens ?? 0,
    completion_tokens: usage?.completion_tokens ?? 0,
    cost: usage?.cost ?? 0,
    duration_ms: latency_ms ?? 0,
  };
}

/** As in `cis eval`, a failure of the model is an answer. One in transport or in the set-up is not. */
export const isAnswer = (run: ExperimentRun): boolean =>
  !NOT_ASKED.has(run.error?.code ?? '') && isSettled(answerOf('', run));

/** Gives the run that stands for a version on a day: its latest answer, or else its latest failure to get one. */
export function standingRun({ runs }: DayWithRuns, versionId: string): ExperimentRun | undefined {
  const asked = runs.filter(
    ({ version_id, error }) => version_id === versionId && !NOT_ASKED.has(error?.code ?? ''),
  );
  return asked.findLast(isAnswer) ?? asked.at(-1);
}
