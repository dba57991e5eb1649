import { SplitObjects } from '@cis/artifact-store';
import { CisError, type FlowRunResult, memberAt, type RunScope } from '@cis/contracts/core';
import { FeatureSettings } from '@cis/runtime';
import { parseStored } from '@cis/split-planner';
import { CHUNK_WORKFLOW, type ChunkWorkflowInput, SPLIT_WORKFLOW } from '@cis/workflows';
import { Injectable } from '@nestjs/common';
import { LauncherSettings } from './launcher.settings';
import type { OpenRequest, RunFrame } from './request/request-workbench';
import { type Launch, type RunAddress, scopeAt } from './run';

import { SplitPreflight } from './split/split-preflight';
import { SplitSettings } from './split/split.settings';
import type { WorkflowStart } from './temporal-runs';

function maySplit(flow: string, splitSettings: SplitSettings, features: FeatureSettings): boolean {
  return (
    features.REPORT_TEMPORAL_AUTOSPLIT_ENABLED && splitSettings.REPORT_TEMPORAL_AUTOSPLIT_FLOWS.includes(flow)
  );
}

/** Every setting that a run depends on, fixed as of now. */
export function runFrame(
  launch: RunAddress & Pick<Launch, 'privacy'> & { facts: Pick<Launch['facts'], 'flow'> },
  settings: LauncherSettings,
  splitSettings: SplitSettings,
  features: FeatureSettings,
): RunFrame {
  return {
    ...scopeAt(launch),
    privacy_decision: launch.privacy,
    features: features.promptFeatures,
    limits: {
      activity_input_bytes: settings.TEMPORAL_ACTIVITY_INPUT_SAFE_BYTES,
      media_result_bytes: settings.TEMPORAL_MEDIA_ACTIVITY_RESULT_SAFE_BYTES,
      media_items_per_wave: settings.MEDIA_MAX_ITEMS_PER_CHUNK,
    },
    media_identity_version: 2,
    payload_size_version: maySplit(launch.facts.flow, splitSettings, features) ? 2 : undefined,
  };
}

/** A split run returns a reference, which is read whether or not auto-split is still on. */
export async function readReturned(
  returned: unknown,
  scope: RunScope,
  objects: SplitObjects,
  signal?: AbortSignal,
): Promise<FlowRunResult> {
  const ref = memberAt(returned, 'internal_result_ref');
  if (ref === undefined) return returned as FlowRunResult;
  const result = parseStored(await objects.of(scope, { signal }).read(ref, 'flow_result'));
  if (memberAt(result, 'run_id') !== scope.run_id) throw new CisError('report_split_artifact_invalid');
  return result as FlowRunResult;
}

/** Chooses the workflow for a request, and reads what that workflow returns. */
@Injectable()
export class WorkflowPlanner {
  constructor(
    private readonly splitPreflight: SplitPreflight,
    private readonly splitObjects: SplitObjects,
    private readonly settings: LauncherSettings,
    private readonly splitSettings: SplitSettings,
    private readonly features: FeatureSettings,
  ) {}

  maySplit(flow: string): boolean {
    return maySplit(flow, this.splitSettings, this.features);
  }

  frameFor(launch: Launch): RunFrame {
    return runFrame(launch, this.settings, this.splitSettings, this.features);
  }

  async preflight(frame: RunFrame, request: OpenRequest, signal: AbortSignal): Promise<WorkflowStart> {
    signal.throwIfAborted();
    const split = await request.run(
      'planSplit',
      frame,
      this.settings.TEMPORAL_WORKFLOW_INPUT_SAFE_BYTES,
      this.splitSettings,
    );
    if (split)
      return { workflowType: SPLIT_WORKFLOW, input: await this.splitPreflight.persist(frame, split, signal) };
    const input: ChunkWorkflowInput = { ...frame, request: await request.run('admitted') };
    return { workflowType: CHUNK_WORKFLOW, input };
  }

  resultOf(returned: unknown, scope: RunScope, signal: AbortSignal): Promise<FlowRunResult> {
    return readReturned(returned, scope, this.splitObjects, signal);
  }
}
