import { type MediaResult, scopeOf } from '@cis/contracts/core';
import { ApplicationFailure, defineQuery, proxyActivities, setHandler } from '@temporalio/workflow';
import { bareResult } from '../fan-in';
import { fitPrepareInput } from '../prompt-lab/fan-in';
import type {
  PreparedTransport,
  PrepareSnapshotInput,
  SnapshotWorkflowInput,
  SnapshotWorkflowResult,
} from '../prompt-lab/inputs';
import { mediaProjectionOf } from '../prompt-lab/media-projection';
import { type ItemProgress, MEDIA_PROGRESS_QUERY, progressAt, progressOf } from '../prompt-lab/progress';
import { TASK_QUEUES } from '../routes';
import { SPLIT_ARTIFACT_BUDGET } from '../split/budgets';
import { activityOptions } from './activity-options';
import { analyseMedia } from './analyse-media';
import { runToEnd } from './run-to-end';

const text = proxyActivities<{
  prepare_prompt_lab_snapshot_inputs(input: PrepareSnapshotInput): Promise<PreparedTransport>;
}>({
  ...activityOptions(TASK_QUEUES.text, SPLIT_ARTIFACT_BUDGET),
  // The media is paid for by now and this step is free, so it outlasts a store outage, up to the execution timeout.
  retry: { maximumInterval: '30s', nonRetryableErrorTypes: ['internal_error'] },
});

function analyseWithProgress(input: SnapshotWorkflowInput): Promise<MediaResult[]> {
  const { items, settings } = mediaProjectionOf(input);
  const progress = new Map(items.map((item) => [item, progressAt(item, 'waiting')]));
  setHandler(defineQuery<ItemProgress[]>(MEDIA_PROGRESS_QUERY), () => [...progress.values()]);
  // Throws, before any media is paid for, if not even the barest results could be handed on.
  fitPrepareInput(input, items.map(bareResult));
  return analyseMedia({
    ...scopeOf(input),
    items,
    settings,
    limits: input.limits,
    observe: (item, result) => progress.set(item, result ? progressOf(result) : progressAt(item, 'running')),
  });
}

/** A live run up to the point where the report's model would be called. */
export async function ProcessPromptLabSnapshot(
  input: SnapshotWorkflowInput,
): Promise<SnapshotWorkflowResult> {
  const always = { context_ref: input.context_ref, report_model_calls: 0 } as const;
  try {
    const transport = await runToEnd(async () =>
      text.prepare_prompt_lab_snapshot_inputs(fitPrepareInput(input, await analyseWithProgress(input))),
    );
    return { ...always, status: 'completed', ...transport };
  } catch (failure) {
    if (!(failure instanceof ApplicationFailure)) throw failure;
    return { ...always, status: 'failed', error: failure.message };
  }
}
