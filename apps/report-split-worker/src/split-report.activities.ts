import { ArtifactSettings, SplitObjects } from '@cis/artifact-store';
import { canonicalBytes } from '@cis/canonicalization';
import type { FlowArtifactRef, FlowRunRequest, MediaResult } from '@cis/contracts/core';
import { assertPromptBudget, FlowRunner, ReportSettings } from '@cis/flow-runner';
import { PrivacySettings } from '@cis/runtime';
import { mergeMediaResults, parseManifest, parseStored, recompose } from '@cis/split-planner';
import { Activity, type ActivityContext } from '@cis/worker';
import type { Checkpoints, PrepareInput, ReduceInput } from '@cis/workflows';
import { Injectable } from '@nestjs/common';
import { fitMediaToPrompt } from './fit-media';

/** The most of the reducer's time that is kept back for storing its result. */
const WRITE_SHARE = 0.25;

@Injectable()
export class SplitReportActivities {
  constructor(
    private readonly objects: SplitObjects,
    private readonly runner: FlowRunner,
    private readonly reports: ReportSettings,
    private readonly artifacts: ArtifactSettings,
    private readonly privacy: PrivacySettings,
  ) {}

  /** Everything that can be checked or retried, so that little is left to fail in the reducer's one attempt. */
  @Activity('prepare_split_report')
  async prepare(input: PrepareInput, { signal, logger }: ActivityContext): Promise<Checkpoints> {
    const objects = this.objects.ofActivity(input, signal);
    const manifest = parseManifest(await objects.read(input.manifest_ref));
    const { request, body } = recompose(manifest, {
      base: await objects.read(manifest.base.ref),
      partitions: await objects.readAll(manifest.partitions.map(({ ref }) => ref)),
    });
    const merged = mergeMediaResults(manifest, request, await objects.readAll(input.result_refs));

    const { media_processed, prompt_bytes } = fitMediaToPrompt(merged, (media) =>
      assertPromptBudget(
        { request, media_processed: media, features: input.features },
        this.reports,
        this.privacy.profile,
      ),
    );
    logger.info('report_split_prepared', { prompt_bytes, media_items: media_processed.length });
    return {
      request_ref: await objects.write(body),
      media_ref: await objects.write(canonicalBytes(media_processed)),
    };
  }

  /** Temporal does not retry this, so each transfer gets the store's own attempts. */
  @Activity('reduce_split_report')
  async reduce(input: ReduceInput, { signal, deadlineMs }: ActivityContext): Promise<FlowArtifactRef> {
    const objects = this.objects.of(input, { signal });
    const request = parseStored(await objects.read(input.request_ref)) as FlowRunRequest;
    const media_processed = parseStored(await objects.read(input.media_ref)) as MediaResult[];

    const writeMs = Math.min(
      this.artifacts.longestTransferSeconds * 1000,
      (deadlineMs - Date.now()) * WRITE_SHARE,
    );
    const result = await this.runner.run(
      { ...input, request, media_processed },
      { signal, deadlineMs: deadlineMs - writeMs },
    );
    return objects.write(canonicalBytes(result), 'flow_result');
  }
}
