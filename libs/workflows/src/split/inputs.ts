import type {
  FlowArtifactRef,
  FlowRunRequest,
  LegacyMediaResults,
  MediaItem,
  MediaResult,
  PromptFeatures,
  RunScope,
} from '@cis/contracts/core';
import type { WorkflowLimits } from '../inputs';

/** A split run's request stays in the store. Histories hold references, and media in the children's alone. */
export interface SplitJob extends RunScope {
  manifest_ref: FlowArtifactRef;
}

export interface SplitWorkflowLimits {
  parallel_partitions: number;
  prepare_timeout_seconds: number;
  reduce_timeout_seconds: number;
  heartbeat_timeout_seconds: number;
  /** The most that the result may weigh and still be published by reference. */
  result_bytes: number;
}

export interface SplitWorkflowInput extends SplitJob {
  features: PromptFeatures;
  limits: WorkflowLimits;
  split_limits: SplitWorkflowLimits;
  /** Without it, or with a v1 manifest, media results are keyed by message id alone. */
  media_identity_version?: 2;
}

export interface SplitWorkflowResult {
  internal_result_ref: FlowArtifactRef;
}

export interface PartitionJob extends SplitJob {
  partition_index: number;
}

export interface PartitionWorkflowInput extends PartitionJob {
  /** Where the partition starts in its first conversation, from which its `orden_chat` counts on. */
  message_offset: number;
  limits: WorkflowLimits;
  /** This partition's share of the run's media checkpoint. */
  results_budget_bytes: number;
  media_identity_version?: 2;
}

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
}

export interface Checkpoints {
  request_ref: FlowArtifactRef;
  media_ref: FlowArtifactRef;
}

export interface ReduceInput extends RunScope, Checkpoints {
  features: PromptFeatures;
  result_budget_bytes: number;
}

export interface SplitActivities {
  load_split_manifest(input: SplitJob): Promise<ManifestSummary>;
  hydrate_report_partition(input: HydrateInput): Promise<HydratedPartition>;
  store_partition_result(input: StoreInput): Promise<FlowArtifactRef>;
  prepare_split_report(input: PrepareInput): Promise<Checkpoints>;
  reduce_split_report(input: ReduceInput): Promise<FlowArtifactRef>;
}
