import {
  addressOf,
  CisError,
  FAN_IN_PROJECTIONS,
  type MediaAddress,
  mediaItemsOf,
  type MediaResult,
  payloadBytes,
  projectMediaResult,
  scopeOf,
  toLegacyMediaResults,
  withoutInsight,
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

/** What a result weighs without its insight, with room for its mark and its usage. */
const BARE_OUTCOME = {
  status: 'completed',
  truncated: true,
  usage: { calls: 10, prompt_tokens: 100_000, completion_tokens: 10_000, cost: 0.000123456 },
} as const;

export const bareResult = (item: MediaAddress): MediaResult => ({ ...addressOf(item), ...BARE_OUTCOME });

/** The least that the final activity's input can weigh: the request, and a bare result for each media item. */
export function smallestPipelineInputBytes(input: ChunkWorkflowInput): number {
  return payloadBytes(pipelineInput(input, mediaItemsOf(input.request).map(bareResult)));
}

const REDUCTIONS: ((result: MediaResult) => MediaResult)[] = [
  (result) => result,
  ...(['prompt', ...FAN_IN_PROJECTIONS] as const).map(
    (projection) => (result: MediaResult) => projectMediaResult(result, projection),
  ),
  (result) => withoutInsight(projectMediaResult(result, 'prompt')),
];

/** The fullest input that fits. Media text is shortened, and marked so; a message never is. */
export function fitMedia<Input>(
  media: MediaResult[],
  budgetBytes: number,
  inputOf: (media: MediaResult[]) => Input,
): Input {
  for (const reduce of REDUCTIONS) {
    const candidate = inputOf(media.map(reduce));
    if (payloadBytes(candidate) <= budgetBytes) return candidate;
  }
  throw new CisError('temporal_activity_input_too_large');
}

export function fitPipelineInput(input: ChunkWorkflowInput, media: MediaResult[]): FlowPipelineInput {
  return fitMedia(media, input.limits.activity_input_bytes, (fitted) => pipelineInput(input, fitted));
}
