import {
  assertUnambiguousMessageIds,
  CisError,
  type FlowRunResult,
  mediaItemsOf,
  payloadBytes,
  scopeOf,
} from '@cis/contracts/core';
import { fitPipelineInput, pipelineInput, smallestPipelineInputBytes } from '../fan-in';
import type { ChunkWorkflowInput } from '../inputs';
import { FLOW_ACTIVITY_BUDGET } from '../routes';
import { fitAttemptInput, itemsWithRoom } from '../safety-net/fan-in';
import type { SafetyNet } from '../safety-net/inputs';
import { analyseMedia } from './analyse-media';
import { proxyActivity } from './proxy-activity';
import { runToEnd } from './run-to-end';
import { PatientMedia } from './safety-net/patient-media';
import { writePatiently } from './safety-net/write-patiently';

const runFlowPipeline = proxyActivity('run_flow_pipeline', FLOW_ACTIVITY_BUDGET);

function assertReportCanFollow(input: ChunkWorkflowInput): void {
  const leastBytes =
    input.payload_size_version === 2
      ? smallestPipelineInputBytes(input)
      : payloadBytes(pipelineInput(input, []));
  if (leastBytes > input.limits.activity_input_bytes) throw new CisError('temporal_activity_input_too_large');
}

async function runUnderNet(input: ChunkWorkflowInput, safety_net: SafetyNet): Promise<FlowRunResult> {
  const { request, limits, retry_of } = input;
  const scope = scopeOf(input);
  const items = itemsWithRoom(input, mediaItemsOf(request));
  const patience = new PatientMedia(scope, safety_net);
  const media = await analyseMedia({
    ...scope,
    items,
    settings: request.settings,
    limits,
    patience,
    retry_of,
  });
  return writePatiently({
    ...scope,
    safety_net,
    trySeconds: FLOW_ACTIVITY_BUDGET.timeoutSeconds,
    tryBytes: Math.min(payloadBytes([request, media]), limits.activity_input_bytes),
    attempt: (state, budget) => proxyActivity('attempt_report', budget)(fitAttemptInput(input, media, state)),
  });
}

/** Runs a request that fits one Temporal payload: it analyses the media in waves, then writes the report. */
export function ProcessConversationChunk(input: ChunkWorkflowInput): Promise<FlowRunResult> {
  return runToEnd(async () => {
    if (input.safety_net) return runUnderNet(input, input.safety_net);
    const items = mediaItemsOf(input.request);
    if (input.media_identity_version !== 2) assertUnambiguousMessageIds(items);
    if (items.length > 0) assertReportCanFollow(input);
    const media = await analyseMedia({
      ...scopeOf(input),
      items,
      settings: input.request.settings,
      limits: input.limits,
      retry_of: input.retry_of,
    });
    return runFlowPipeline(fitPipelineInput(input, media));
  });
}
