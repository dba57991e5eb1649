import {
  assertUnambiguousMessageIds,
  CisError,
  type FlowRunResult,
  mediaItemsOf,
  payloadBytes,
  scopeOf,
} from '@cis/contracts/core';
import { proxyActivities } from '@temporalio/workflow';
import { fitPipelineInput, pipelineInput, smallestPipelineInputBytes } from '../fan-in';
import type { ChunkWorkflowInput, FlowPipelineInput } from '../inputs';
import { FLOW_ACTIVITY_BUDGET, TASK_QUEUES } from '../routes';
import { activityOptions } from './activity-options';
import { analyseMedia } from './analyse-media';
import { runToEnd } from './run-to-end';

const text = proxyActivities<{ run_flow_pipeline(input: FlowPipelineInput): Promise<FlowRunResult> }>(
  activityOptions(TASK_QUEUES.text, FLOW_ACTIVITY_BUDGET),
);

function assertReportCanFollow(input: ChunkWorkflowInput): void {
  const leastBytes =
    input.payload_size_version === 2
      ? smallestPipelineInputBytes(input)
      : payloadBytes(pipelineInput(input, []));
  if (leastBytes > input.limits.activity_input_bytes) throw new CisError('temporal_activity_input_too_large');
}

/** A request that fits one Temporal payload: its media in waves, then the report. */
export function ProcessConversationChunk(input: ChunkWorkflowInput): Promise<FlowRunResult> {
  return runToEnd(async () => {
    const items = mediaItemsOf(input.request);
    if (input.media_identity_version !== 2) assertUnambiguousMessageIds(items);
    if (items.length > 0) assertReportCanFollow(input);
    const media = await analyseMedia({
      ...scopeOf(input),
      items,
      settings: input.request.settings,
      limits: input.limits,
    });
    return text.run_flow_pipeline(fitPipelineInput(input, media));
  });
}
