import { setImmediate as nextTurn } from 'node:timers/promises';
import { type FlowRunRequest, type ReportOutput, SCREEN_MODEL } from '@cis/contracts';
import type { Flow } from '@cis/contracts/core';
import { isScriptedReport } from '@cis/evaluation';
import { FlowRunner, ReportSettings } from '@cis/flow-runner';
import { guardianPage, type ReportResult } from '@cis/guardian-page';
import type { ExperimentRun, ModelRequestPreview, PromptVersion } from '@cis/prompt-lab-contract';
import { previewFlow, withResources } from '@cis/reports';
import { PrivacySettings } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { type SnapshotContent, underFlow } from '../snapshots/snapshot-content';
import { ExperimentSettings } from './experiment.settings';

export type RunReport = Pick<ExperimentRun, 'model' | 'notice' | 'latency_ms' | 'usage' | 'output'>;

const SCREEN_NOTICE = `${SCREEN_MODEL} ignores the prompt and its parameters. To try a prompt, name a language model.`;

/** The request has no content trust policy, whose evaluator would add a second call to every figure. */
function requestFor(content: SnapshotContent, flow: Flow): FlowRunRequest {
  const request = underFlow(content.request, flow);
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

  /** Returns the requests that `run` would send. */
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

  /** Gives undefined for a run without a report. */
  guardianPage(
    content: SnapshotContent,
    { flow }: PromptVersion,
    { output, model }: RunReport,
  ): string | undefined {
    if (!output) return undefined;
    const request = requestFor(content, flow);
    // A run keeps only these parts of a result, and the page reads no others.
    const result = {
      flow,
      output: withResources(output, this.reports.crisisLinesOf(request.settings?.country)),
      media_processed: content.media,
      metadata: { model },
    };
    return guardianPage(result as ReportResult, request, { placeholder: isScriptedReport(output) });
  }

  async run(
    runId: string,
    content: SnapshotContent,
    version: PromptVersion,
    signal: AbortSignal,
  ): Promise<RunReport> {
    // Building a large prompt blocks the event loop, so runs that start together yield to other requests in between.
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
      notice: version.model === SCREEN_MODEL ? SCREEN_NOTICE : undefined,
      latency_ms: call?.latency_ms,
      usage: call?.usage,
      output: aliased ?? (output as ReportOutput),
    };
  }
}
