import type {
  FlowRunRequest,
  LegacyMediaResults,
  MediaResult,
  PromptFeatures,
  RunScope,
} from '@cis/contracts/core';

/** A workflow may not read settings, as a replay must see the same values. It gets them as input. */
export interface WorkflowLimits {
  activity_input_bytes: number;
  media_result_bytes: number;
  media_items_per_wave: number;
}

export interface ChunkWorkflowInput extends RunScope {
  request: FlowRunRequest;
  features: PromptFeatures;
  limits: WorkflowLimits;
  /** Without it, media results are keyed by message id alone. */
  media_identity_version?: 2;
  /** With it, a run whose fan-in cannot fit in any form fails before its media is paid for. */
  payload_size_version?: 2;
}

export interface FlowPipelineInput extends RunScope {
  request: FlowRunRequest;
  media_processed: MediaResult[] | LegacyMediaResults;
  features: PromptFeatures;
  /** The most that the result may weigh, by `payloadBytes`. */
  result_budget_bytes: number;
}
