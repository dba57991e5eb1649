import {
  addressOf,
  CisError,
  FAN_IN_PROJECTIONS,
  mediaItemsOf,
  type MediaResult,
  payloadBytes,
  projectMediaResult,
  scopeOf,
  toLegacyMediaResults,
} from '@cis/contracts/core';
import type { ChunkWorkflowInput, FlowPipelineInput } from './inputs';

export function pipelineInput(input: ChunkWorkflowInput, media: MediaResult[]): FlowPipelineInput {
  return {
    ...scopeOf(input),
    request: input.request,
    media_processed: input.media_identity_version === 2 ? media : toLegacyMediaResults(media),
    features: input.features,
    result_budget_bytes: input.limits.activity_input_bytes,
  };
}

/** The least that the final activity's input can weigh: the request, and a bare result for each media item. */
export function smallestPipelineInputBytes(input: ChunkWorkflowInput): number {
  const bare = mediaItemsOf(input.request).map((item) => ({
    ...addressOf(item),
    status: 'completed' as const,
  }));
  return payloadBytes(pipelineInput(input, bare));
}

/** The fullest input that fits. Media text is shortened, and marked so; a message never is. */
export function fitPipelineInput(input: ChunkWorkflowInput, media: MediaResult[]): FlowPipelineInput {
  for (const projection of [undefined, 'prompt', ...FAN_IN_PROJECTIONS] as const) {
    const candidate = pipelineInput(
      input,
      projection ? media.map((result) => projectMediaResult(result, projection)) : media,
    );
    if (payloadBytes(candidate) <= input.limits.activity_input_bytes) return candidate;
  }
  throw new CisError('temporal_activity_input_too_large');
}
