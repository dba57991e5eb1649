import type { PlannedSplit, RunFrame } from '@cis/admission';
import { ArtifactSettings, BucketLifecycle, SplitObjects } from '@cis/artifact-store';
import { CisError, type FlowArtifactRef, type RunScope, scopeOf } from '@cis/contracts/core';
import { FeatureSettings, Logger } from '@cis/runtime';
import { assertMediaUrlsLast, manifestOf, type SplitPlan } from '@cis/split-planner';
import type { SplitWorkflowInput } from '@cis/workflows';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { LauncherSettings } from '../launcher.settings';
import { PREFLIGHT_SECONDS, SplitActivitySettings, SplitSettings } from './split.settings';

/** Puts a planned request into the store, and gives the small input that stands for it. */
@Injectable()
export class SplitPreflight implements OnModuleInit {
  constructor(
    private readonly objects: SplitObjects,
    private readonly lifecycle: BucketLifecycle,
    private readonly settings: SplitSettings,
    private readonly activities: SplitActivitySettings,
    private readonly launcher: LauncherSettings,
    private readonly artifacts: ArtifactSettings,
    private readonly features: FeatureSettings,
    private readonly logger: Logger,
  ) {}

  /** No chat is written to a bucket that would keep it for longer than declared. */
  async onModuleInit(): Promise<void> {
    if (!this.features.REPORT_TEMPORAL_AUTOSPLIT_ENABLED) return;
    const wholeRunSeconds = PREFLIGHT_SECONDS + this.launcher.REPORT_WORKFLOW_EXECUTION_TIMEOUT_SECONDS;
    await this.lifecycle.requireOnceReachable('report_split', wholeRunSeconds);
  }

  /** The bound on the preflight counts from `startedAtMs`, when planning began. */
  async persist(
    input: RunFrame,
    { plan, signedUrls: urls }: PlannedSplit,
    signal: AbortSignal,
    startedAtMs = Date.now(),
  ): Promise<SplitWorkflowInput> {
    const urlSeconds =
      this.launcher.REPORT_WORKFLOW_EXECUTION_TIMEOUT_SECONDS +
      this.settings.REPORT_SPLIT_MEDIA_URL_EXPIRY_HEADROOM_SECONDS;
    assertMediaUrlsLast(urls, startedAtMs, PREFLIGHT_SECONDS + urlSeconds);
    this.lifecycle.assertConfirmed('report_split');
    const manifest_ref = await this.store(
      input,
      plan,
      signal,
      startedAtMs + PREFLIGHT_SECONDS * 1000 - Date.now(),
    );
    assertMediaUrlsLast(urls, Date.now(), urlSeconds);

    this.logger.info('report_split_planned', {
      run_id: input.run_id,
      request_bytes: plan.request.bytes,
      partitions: plan.partitions.length,
    });
    const { FLOW_ARTIFACT_MAX_BYTES, FLOW_ARTIFACT_MAX_DECODED_BYTES } = this.artifacts;
    return {
      ...scopeOf(input),
      manifest_ref,
      features: input.features,
      limits: input.limits,
      split_limits: {
        ...this.settings.workflowLimits(this.activities),
        result_bytes: Math.min(FLOW_ARTIFACT_MAX_BYTES, FLOW_ARTIFACT_MAX_DECODED_BYTES),
      },
      media_identity_version: 2,
      safety_net: input.safety_net,
    };
  }

  private async store(
    scope: RunScope,
    plan: SplitPlan,
    signal: AbortSignal,
    remainingMs: number,
  ): Promise<FlowArtifactRef> {
    if (remainingMs <= 0) throw new CisError('report_split_preflight_timeout');
    const bound = AbortSignal.timeout(remainingMs);
    const objects = this.objects.of(scope, { signal: AbortSignal.any([signal, bound]) });
    try {
      const base = { ...plan.base, ref: await objects.write(plan.base.body) };
      return await objects.write(manifestOf(plan.request, base, await objects.writeAll(plan.partitions)));
    } catch (error) {
      throw bound.aborted && !signal.aborted ? new CisError('report_split_preflight_timeout') : error;
    }
  }
}
