import type {
  FlowArtifactRef,
  FlowRunResult,
  MediaActivityInput,
  MediaResult,
  ReportAttempt,
} from '@cis/contracts/core';
import type { FlowPipelineInput, RecallInput } from './inputs';
import type { PreparedTransport, PrepareSnapshotInput } from './prompt-lab/inputs';
import type {
  AttemptInput,
  FindWorkerInput,
  ProbeInput,
  ReportProbeInput,
  SplitAttempt,
  SplitAttemptInput,
  StoreProbeInput,
} from './safety-net/inputs';
import type {
  HydratedPartition,
  HydrateInput,
  ManifestSummary,
  PreparedReportRefs,
  PrepareInput,
  ReduceInput,
  SplitJob,
  StoreInput,
} from './split/inputs';
import { TASK_QUEUES } from './task-queues';

/**
 * Lists every activity by its name in Temporal. Workflows' calls and workers' handlers take their types from
 * here.
 */
export interface Activities {
  run_flow_pipeline: (input: FlowPipelineInput) => Promise<FlowRunResult>;
  prepare_prompt_lab_snapshot_inputs: (input: PrepareSnapshotInput) => Promise<PreparedTransport>;

  transcribe_audio: (input: MediaActivityInput) => Promise<MediaResult>;
  analyze_image: (input: MediaActivityInput) => Promise<MediaResult>;
  process_video: (input: MediaActivityInput) => Promise<MediaResult>;
  process_document: (input: MediaActivityInput) => Promise<MediaResult>;
  process_link: (input: MediaActivityInput) => Promise<MediaResult>;
  recall_media: (input: RecallInput) => Promise<MediaResult[]>;

  load_split_manifest: (input: SplitJob) => Promise<ManifestSummary>;
  hydrate_report_partition: (input: HydrateInput) => Promise<HydratedPartition>;
  store_partition_result: (input: StoreInput) => Promise<FlowArtifactRef>;
  prepare_split_report: (input: PrepareInput) => Promise<PreparedReportRefs>;
  reduce_split_report: (input: ReduceInput) => Promise<FlowArtifactRef>;

  attempt_report: (input: AttemptInput) => Promise<ReportAttempt>;
  attempt_split_report: (input: SplitAttemptInput) => Promise<SplitAttempt>;
  await_report_model: (input: ReportProbeInput) => Promise<void>;
  await_evaluator: (input: ReportProbeInput) => Promise<void>;
  await_audio_model: (input: ProbeInput) => Promise<void>;
  await_vision_model: (input: ProbeInput) => Promise<void>;
  await_document_model: (input: ProbeInput) => Promise<void>;
  await_video_model: (input: ProbeInput) => Promise<void>;
  await_store: (input: StoreProbeInput) => Promise<void>;
  find_worker: (input: FindWorkerInput) => Promise<boolean>;
}

export type ActivityName = keyof Activities;
export type ActivityInput<Name extends ActivityName> = Parameters<Activities[Name]>[0];
export type ActivityOutput<Name extends ActivityName> = Awaited<ReturnType<Activities[Name]>>;

/** Only runs under the safety net schedule these. */
export const SAFETY_NET_QUEUES = {
  attempt_report: TASK_QUEUES.text,
  attempt_split_report: TASK_QUEUES.reportSplit,
  // A split run probes on the text queue too, since the split worker's one slot may be taken for a long time.
  await_report_model: TASK_QUEUES.text,
  await_evaluator: TASK_QUEUES.text,
  await_audio_model: TASK_QUEUES.audio,
  await_vision_model: TASK_QUEUES.vision,
  await_document_model: TASK_QUEUES.document,
  await_video_model: TASK_QUEUES.video,
  await_store: TASK_QUEUES.text,
  find_worker: TASK_QUEUES.text,
} as const;

/** Workflows schedule each activity on this queue, and the queue's worker does not start without a handler for it. */
export const ACTIVITY_QUEUES = {
  run_flow_pipeline: TASK_QUEUES.text,
  prepare_prompt_lab_snapshot_inputs: TASK_QUEUES.text,

  transcribe_audio: TASK_QUEUES.audio,
  analyze_image: TASK_QUEUES.vision,
  process_video: TASK_QUEUES.video,
  process_document: TASK_QUEUES.document,
  process_link: TASK_QUEUES.text,
  recall_media: TASK_QUEUES.text,

  load_split_manifest: TASK_QUEUES.text,
  hydrate_report_partition: TASK_QUEUES.text,
  store_partition_result: TASK_QUEUES.text,
  prepare_split_report: TASK_QUEUES.reportSplit,
  reduce_split_report: TASK_QUEUES.reportSplit,

  ...SAFETY_NET_QUEUES,
} as const satisfies Record<ActivityName, string>;
