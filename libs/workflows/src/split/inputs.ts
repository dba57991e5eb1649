import type {
  FlowArtifactRef,
  FlowRunRequest,
  LegacyMediaResults,
  MediaItem,
  MediaResult,
  PromptFeatures,
  RunScope,
} from '@cis/contracts/core';
import type { Retried, WorkflowLimits } from '../inputs';
import type { MediaPatience, SafetyNet } from '../safety-net/inputs';

/**
 * A split run's request stays in the store. Histories hold references to it, and only the children's hold
 * media results.
 */
export interface SplitJob extends RunScope {
  manifest_ref: FlowArtifactRef;
}

export interface SplitWorkflowLimits {
  parallel_partitions: number;
  prepare_timeout_seconds: number;
  reduce_timeout_seconds: number;
  heartbeat_timeout_seconds: number;
  /** A larger result could not be published, even by reference. */
  result_bytes: number;
}

export interface SplitWorkflowInput extends SplitJob, Retried {
  features: PromptFeatures;
  limits: WorkflowLimits;
  split_limits: SplitWorkflowLimits;
  /** When this is absent, or the manifest is v1, media results are keyed by message id alone. */
  media_identity_version?: 2;
  safety_net?: SafetyNet;
}

export interface SplitWorkflowResult {
  internal_result_ref: FlowArtifactRef;
}

export interface PartitionJob extends SplitJob {
  partition_index: number;
}

export interface PartitionWorkflowInput extends PartitionJob, Retried {
  /** A partition may start in the middle of a conversation, whose `orden_chat` then counts on from this offset. */
  message_offset: number;
  limits: WorkflowLimits;
  /** This is the partition's share of `MERGED_MEDIA_BYTES`. */
  results_budget_bytes: number;
  media_identity_version?: 2;
  safety_net?: SafetyNet;
  /** The partitions that have finished left this much of the safety net's waits for media. */
  patience_left?: MediaPatience;
}

/** A partition under the safety net also says how much of the waits it left. */
export type PartitionWorkflowResult =
  FlowArtifactRef | { result_ref: FlowArtifactRef; patience_left: MediaPatience };

export interface ManifestSummary {
  partitions: { message_offset: number; media_count: number }[];
  media_identity_version?: 2;
}

export interface HydrateInput extends PartitionJob {
  message_offset: number;
  result_budget_bytes: number;
}

export interface HydratedPartition {
  items: MediaItem[];
  settings: FlowRunRequest['settings'];
}

export interface StoreInput extends PartitionJob {
  media_processed: MediaResult[] | LegacyMediaResults;
}

export interface PrepareInput extends SplitJob {
  features: PromptFeatures;
  result_refs: FlowArtifactRef[];
  /** Under the safety net a prompt over its budget is read in parts, so the step does not measure it. */
  safety_net?: true;
}

/** The prepare step stores the whole request and its merged media results, for the reduce step to read. */
export interface PreparedReportRefs {
  request_ref: FlowArtifactRef;
  media_ref: FlowArtifactRef;
}

export interface ReduceInput extends RunScope, PreparedReportRefs {
  features: PromptFeatures;
  result_budget_bytes: number;
}
