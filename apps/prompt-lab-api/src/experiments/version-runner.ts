import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FlowRunRequest, ReportOutput } from '@cis/contracts';
import type { Flow } from '@cis/contracts/core';
import { FlowRunner, ReportSettings } from '@cis/flow-runner';
import type { ExperimentRun, ModelRequestPreview, PromptVersion } from '@cis/prompt-lab-contract';
import { previewFlow } from '@cis/reports';
import { PrivacySettings } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { type SnapshotContent, withAllMedia } from '../snapshots/snapshot-content';
import { ExperimentSettings } from './experiment.settings';

export type RunReport = Pick<ExperimentRun, 'model' | 'latency_ms' | 'usage' | 'output'>;

/** Without the content trust policy, whose evaluator would be a second call in every figure. */
function requestFor(content: SnapshotContent, flow: Flow): FlowRunRequest {
  const request = withAllMedia(content.request, flow);
  return { ...request, settings: { ...request.settings, content_trust_policy: undefined } };
}

/** Puts a version and a snapshot together with production's own builder, gateway and output checks. */
@Injectable()
export class VersionRunner {
  private readonly oneAtATime = pLimit(1);

  constructor(
    private readonly runner: FlowRunner,
    private readonly reports: ReportSettings,
    private readonly privacy: PrivacySettings,
    private readonly settings: ExperimentSettings,
  ) {}

  /** What `run` sends. */
  requests(content: SnapshotContent, version: PromptVersion): ModelRequestPreview[] {
    const { model, max_output_tokens, temperature = this.reports.REPORT_TEMPERATURE } = version;
    const { requests } = previewFlow(
      requestFor(content, version.flow),
      content.media,
      content.features,
      this.privacy.profile,
      { promptText: version.prompt_text, boundedSchema: this.reports.REPORT_SCHEMA_BOUNDED },
    );
    return requests.map((request) => ({
      ...request,
      model_parameters: { model, temperature, max_output_tokens },
    }));
  }

  async run(
    runId: string,
    content: SnapshotContent,
    version: PromptVersion,
    signal: AbortSignal,
  ): Promise<RunReport> {
    // A large prompt is built in one stretch. Runs that start together let other requests in between.
    await this.oneAtATime(() => nextTurn());
    let aliased: ReportOutput | undefined;
    const { output, metadata } = await this.runner.run(
      {
        run_id: runId,
        request: requestFor(content, version.flow),
        media_processed: content.media,
        features: content.features,
        result_budget_bytes: Infinity,
      },
      {
        signal,
        deadlineMs: Date.now() + this.settings.CIS_PROMPT_LAB_RUN_TIMEOUT_SECONDS * 1000,
        overrides: {
          promptText: version.prompt_text,
          model: version.model,
          temperature: version.temperature,
          maxOutputTokens: version.max_output_tokens,
          shadow: false,
        },
        onAliasedOutput: (written) => (aliased = written),
      },
    );
    // The result's own usage adds what the media cost, which this run did not pay.
    const [call] = metadata.traces;
    return {
      model: call?.model,
      latency_ms: call?.latency_ms,
      usage: call?.usage,
      output: aliased ?? (output as ReportOutput),
    };
  }
}
