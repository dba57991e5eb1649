import type {
  FlowRunRequest,
  LegacyMediaResults,
  MediaResult,
  PromptFeatures,
  RunScope,
} from '@cis/contracts/core';
import type { SafetyNet } from './safety-net/inputs';

/** A workflow may not read settings, as a replay must see the same values. It gets them as input. */
export interface WorkflowLimits {
  activity_input_bytes: number;
  media_result_bytes: number;
  media_items_per_wave: number;
}

/** The input of a workflow that an operator's retry started has this. */
export interface Retried {
  /** This is Temporal's run id of the execution that is being repeated. */
  retry_of?: string;
}

export interface RecallInput extends RunScope, Required<Retried> {
  result_budget_bytes: number;
}

export interface ChunkWorkflowInput extends RunScope, Retried {
  request: FlowRunRequest;
  features: PromptFeatures;
  limits: WorkflowLimits;
  /** When this is absent, media results are keyed by message id alone. */
  media_identity_version?: 2;
  /**
   * When this is set, a run whose media results could never fit the report's input fails before its media is
   * paid for.
   */
  payload_size_version?: 2;
  safety_net?: SafetyNet;
}

export interface FlowPipelineInput extends RunScope {
  request: FlowRunRequest;
  media_processed: MediaResult[] | LegacyMediaResults;
  features: PromptFeatures;
  /** The result may be at most this large, as `payloadBytes` measures it. */
  result_budget_bytes: number;
}
