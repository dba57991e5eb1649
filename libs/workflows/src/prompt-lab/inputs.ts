import type {
  FlowArtifactRef,
  FlowRunRequest,
  MediaItem,
  MediaResult,
  PromptFeatures,
  RunScope,
} from '@cis/contracts/core';
import type { WorkflowLimits } from '../inputs';

/** All that shapes the previewed request, fixed before the launch so that every attempt renders the same one. */
export interface PinnedRendering {
  renderer_version: string;
  system_prompt: string;
  prompt_version: string;
  response_schema: { name: string; schema: object };
  mask_identifiers: boolean;
  features: PromptFeatures;
  model_parameters: { model: string; temperature?: number; max_output_tokens: number };
}

/** The private object behind `context_ref`. */
export interface PreparationContext {
  rendering: PinnedRendering;
  /** May be absent only where the request travels inline. */
  request?: FlowRunRequest;
}

/** What media analysis needs of a request. It holds no message text. */
export interface MediaProjection {
  items: MediaItem[];
  settings: FlowRunRequest['settings'];
}

export type MediaSource =
  | { media_projection: MediaProjection }
  | { media_projection_gzip_base64: string }
  | { request: FlowRunRequest };

/** `run_id` is the preparation's id. */
export interface SnapshotFrame extends RunScope {
  context_ref: FlowArtifactRef;
  limits: WorkflowLimits;
}

export type SnapshotWorkflowInput = SnapshotFrame & MediaSource;

export interface PrepareSnapshotInput extends RunScope {
  context_ref: FlowArtifactRef;
  /** Without it, the request is that of the context. */
  request?: FlowRunRequest;
  media_processed: MediaResult[];
  /** The most that the result may weigh, by `payloadBytes`. */
  result_budget_bytes: number;
}

export interface PreparedInputs {
  media: MediaResult[];
  /** The conversation documents and the Initial Report's request. */
  preview: object;
}

export type PreparedTransport = { prepared: PreparedInputs } | { prepared_ref: FlowArtifactRef };

/** A failure is returned, not thrown, so that it too names the context. */
export type SnapshotWorkflowResult = { context_ref: FlowArtifactRef; report_model_calls: 0 } & (
  ({ status: 'completed' } & PreparedTransport) | { status: 'failed'; error: string }
);
