import {
  type PromptBudget,
  type RequestHandle,
  type RunAddress,
  type RunFrame,
  scopeAt,
} from '@cis/admission';
import { SplitObjects } from '@cis/artifact-store';
import { SCREEN_MODEL } from '@cis/contracts';
import {
  CisError,
  type FlowRunResult,
  memberAt,
  type Recipe,
  recipeOf,
  type RunScope,
} from '@cis/contracts/core';
import { FeatureSettings, PrivacySettings, ReportModelSettings } from '@cis/runtime';
import { parseStored } from '@cis/split-planner';
import { CHUNK_WORKFLOW, type ChunkWorkflowInput, SPLIT_WORKFLOW } from '@cis/workflows';
import { Injectable } from '@nestjs/common';
import { LauncherSettings } from './launcher.settings';
import type { Launch } from './run';
import { SafetyNetSettings } from './safety-net.settings';
import { SplitPreflight } from './split/split-preflight';
import { SplitSettings } from './split/split.settings';
import type { WorkflowStart } from './temporal-gateway';

/** Copies every setting that a run depends on into its input, so that a replay sees the same values. */
export function runFrame(
  launch: RunAddress & Pick<Launch, 'privacy'> & { facts: Parameters<typeof recipeOf>[0] },
  settings: LauncherSettings,
  splitSettings: SplitSettings,
  features: FeatureSettings,
  net: SafetyNetSettings,
): RunFrame {
  const { REPORT_TEMPORAL_AUTOSPLIT_ENABLED: autoSplit, REPORT_SAFETY_NET: safetyNet } = features;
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
    payload_size_version: autoSplit && splitSettings.splitsFlow(launch.facts.flow, safetyNet) ? 2 : undefined,
    ...(safetyNet && { safety_net: { ...net.waitsOf(launch.facts.flow), recipe: recipeOf(launch.facts) } }),
  };
}

/** No budget binds a run under the safety net, which is read in parts, or one that the screen writes. */
export function promptBudgetOf(
  frame: RunFrame,
  recipe: Recipe,
  models: ReportModelSettings,
  privacy: PrivacySettings,
): PromptBudget | undefined {
  if (frame.safety_net || models.primaryModelFor(recipe) === SCREEN_MODEL) return undefined;
  return { REPORT_PROMPT_MAX_BYTES: models.REPORT_PROMPT_MAX_BYTES, masking: privacy.profile };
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
    private readonly net: SafetyNetSettings = new SafetyNetSettings(),
    private readonly models: ReportModelSettings = new ReportModelSettings(),
    private readonly privacy: PrivacySettings = new PrivacySettings(),
  ) {}

  /** Says whether a run of this flow could be split if it had no safety net. */
  maySplit(flow: string): boolean {
    return this.features.REPORT_TEMPORAL_AUTOSPLIT_ENABLED && this.splitSettings.splitsFlow(flow, false);
  }

  frameFor(launch: Launch): RunFrame {
    return runFrame(launch, this.settings, this.splitSettings, this.features, this.net);
  }

  async preflight(
    frame: RunFrame,
    request: RequestHandle,
    signal: AbortSignal,
    recipe?: Recipe,
  ): Promise<WorkflowStart> {
    signal.throwIfAborted();
    const startedAtMs = Date.now();
    const split = await request.planSplit(
      frame,
      this.settings.TEMPORAL_WORKFLOW_INPUT_SAFE_BYTES,
      this.splitSettings,
      recipe && promptBudgetOf(frame, recipe, this.models, this.privacy),
    );
    if (split)
      return {
        workflowType: SPLIT_WORKFLOW,
        input: await this.splitPreflight.persist(frame, split, signal, startedAtMs),
      };
    const input: ChunkWorkflowInput = { ...frame, request: await request.admitted() };
    return { workflowType: CHUNK_WORKFLOW, input };
  }

  resultOf(returned: unknown, scope: RunScope, signal: AbortSignal): Promise<FlowRunResult> {
    return readReturned(returned, scope, this.splitObjects, signal);
  }
}
