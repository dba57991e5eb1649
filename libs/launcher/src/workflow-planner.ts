import { CisError, type FlowRunResult, payloadBytes } from '@cis/contracts/core';
import { FeatureSettings } from '@cis/runtime';
import { CHUNK_WORKFLOW, type ChunkWorkflowInput } from '@cis/workflows';
import { Injectable } from '@nestjs/common';
import { LauncherSettings } from './launcher.settings';
import { type Launch, scopeAt } from './run';
import type { WorkflowStart } from './temporal-runs';

/** Chooses the workflow for a request, and reads what that workflow returns. */
@Injectable()
export class WorkflowPlanner {
  constructor(
    private readonly settings: LauncherSettings,
    private readonly features: FeatureSettings,
  ) {}

  /** The request with every setting that its run depends on, fixed as of now. */
  inputFor(launch: Launch): ChunkWorkflowInput {
    return {
      ...scopeAt(launch),
      privacy_decision: launch.privacy,
      request: launch.request,
      features: this.features.promptFeatures,
      limits: {
        activity_input_bytes: this.settings.TEMPORAL_ACTIVITY_INPUT_SAFE_BYTES,
        media_result_bytes: this.settings.TEMPORAL_MEDIA_ACTIVITY_RESULT_SAFE_BYTES,
        media_items_per_wave: this.settings.MEDIA_MAX_ITEMS_PER_CHUNK,
      },
      media_identity_version: 2,
    };
  }

  preflight(input: ChunkWorkflowInput, signal: AbortSignal): Promise<WorkflowStart> {
    signal.throwIfAborted();
    if (payloadBytes(input) > this.settings.TEMPORAL_WORKFLOW_INPUT_SAFE_BYTES) {
      throw new CisError('temporal_workflow_input_too_large');
    }
    return Promise.resolve({ workflowType: CHUNK_WORKFLOW, input });
  }

  resultOf(returned: unknown): Promise<FlowRunResult> {
    return Promise.resolve(returned as FlowRunResult);
  }
}
