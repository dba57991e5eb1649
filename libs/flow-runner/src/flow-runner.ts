import { canonicalSha256 } from '@cis/canonicalization';
import { pinAssessment, type ReportOutput, type ShadowOutcome } from '@cis/contracts';
import {
  explicitMediaResults,
  type FlowRunRequest,
  type FlowRunResult,
  type ModelTrace,
  recipeOf,
  sumUsage,
} from '@cis/contracts/core';
import { ModelGateway } from '@cis/model-gateway';
import {
  keepWithdrawnNotifications,
  type ModelPrompt,
  NO_ACTIVITY_VERDICT,
  type PreparedReport,
  prepareReport,
  type ReportDraft,
  sizeOfPrompt,
  type Verdict,
} from '@cis/reports';
import { Logger, PrivacySettings } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { type PromptInput, withinPromptBudget } from './budgets';
import { ContentTrustEvaluator, type EvaluationContext } from './content-trust-evaluator';
import { ContentTrustSettings } from './content-trust.settings';
import { fitResult } from './fit-result';
import { ReportSettings } from './report.settings';
import { ShadowRun } from './shadow-run';

/** Kept back from the deadline, to build the result and hand it over. */
const HANDOVER_MS = 3000;
/** The most of a run's time that the report leaves to its evaluator. */
const EVALUATOR_SHARE = 0.25;

export interface FlowRunInput extends PromptInput {
  run_id: string;
  /** The most that the result may weigh, by `payloadBytes`. */
  result_budget_bytes: number;
}

/** What an experiment or an evaluation changes for one run. The rest comes from the settings. */
export interface ReportOverrides {
  promptText?: string;
  model?: string;
  temperature?: number;
  maxOutputTokens?: number;
  /** Leaves out the shadow call. */
  shadow?: false;
}

export interface FlowRunContext {
  signal: AbortSignal;
  /** In milliseconds since the epoch. */
  deadlineMs: number;
  /** Not part of the input, so that nothing that arrives on a queue can set it. */
  overrides?: ReportOverrides;
  /** Gets a model's report with chat aliases and `orden_chat` for ids, which unlike ids never repeat. */
  onAliasedOutput?: (output: ReportOutput) => void;
}

interface WrittenReport {
  output: ReportOutput;
  draft?: ReportDraft;
  traces: ModelTrace[];
  model?: string;
  verdict?: Verdict;
  shadow?: ShadowOutcome;
}

/** Writes the report of a request whose media has been read. Inline and split runs both end here. */
@Injectable()
export class FlowRunner {
  private readonly evaluator: ContentTrustEvaluator;

  constructor(
    private readonly gateway: ModelGateway,
    private readonly settings: ReportSettings,
    contentTrust: ContentTrustSettings,
    private readonly privacy: PrivacySettings,
    private readonly logger: Logger,
  ) {
    this.evaluator = new ContentTrustEvaluator(gateway, contentTrust, settings);
  }

  /** Throws a CisError, or the signal's own reason once it aborts. */
  async run(
    input: FlowRunInput,
    { signal, deadlineMs, overrides = {}, onAliasedOutput }: FlowRunContext,
  ): Promise<FlowRunResult> {
    const { run_id, request, features } = input;
    const recipe = recipeOf(request);
    const logger = this.logger.with({ run_id, recipe });
    const media = explicitMediaResults(request, input.media_processed);
    const report = prepareReport(request, media, features, this.privacy.profile, {
      boundedSchema: this.settings.REPORT_SCHEMA_BOUNDED,
      promptText: overrides.promptText,
    });
    const prompt_bytes = withinPromptBudget(sizeOfPrompt(report.prompt), this.settings);

    const { output, draft, traces, model, verdict, shadow }: WrittenReport = report.prompt
      ? await this.write(request, report, report.prompt, overrides, {
          signal,
          logger,
          deadlineMs: deadlineMs - HANDOVER_MS,
        })
      : { output: report.noActivityOutput(), traces: [], verdict: NO_ACTIVITY_VERDICT };
    signal.throwIfAborted();
    if (draft) onAliasedOutput?.(report.aliasedOutput(draft));

    const policy = request.settings?.content_trust_policy;
    const assessment =
      policy && verdict
        ? pinAssessment({ ...verdict, output_sha256: canonicalSha256(output) }, policy.mode)
        : undefined;
    const metadata = {
      degraded: media.some(({ status, issues }) => status === 'activity_failed' || Boolean(issues?.length)),
      usage: sumUsage([...traces, ...media].map(({ usage }) => usage)),
      model,
      prompt_version: report.promptVersion,
      traces,
      shadow,
    };
    logger.info('report_written', {
      status: output.status,
      prompt_bytes,
      coverage_complete: output.coverage.complete,
      shadow_error_code: shadow?.error_code,
      content_trust_decision: assessment?.decision,
      content_trust_reason_codes: assessment?.reason_codes,
    });
    return fitResult(
      {
        run_id,
        flow: request.flow,
        recipe,
        status: 'completed',
        output,
        content_trust_assessment: assessment,
        metadata,
        media_processed: media,
      },
      input.result_budget_bytes,
    );
  }

  private async write(
    request: FlowRunRequest,
    report: PreparedReport,
    prompt: ModelPrompt,
    overrides: ReportOverrides,
    context: EvaluationContext,
  ): Promise<WrittenReport> {
    const { settings, evaluator } = this;
    const { signal, deadlineMs, logger } = context;
    const models = settings.modelsFor(recipeOf(request));
    const assessed = Boolean(request.settings?.content_trust_policy);
    const remainingMs = deadlineMs - Date.now();
    const evaluatorMs = assessed ? Math.min(evaluator.timeBudgetMs, remainingMs * EVALUATOR_SHARE) : 0;

    const ask = async (step: string, model: string, callSignal: AbortSignal) => {
      const answers: ReportDraft[] = [];
      const check = (answer: ReportDraft) => {
        answers.push(answer);
        return report.check(answer);
      };
      const { output: last, ...generation } = await this.gateway.generate(
        {
          ...prompt,
          step,
          model,
          check,
          temperature: overrides.temperature ?? settings.REPORT_TEMPERATURE,
          maxOutputTokens: overrides.maxOutputTokens ?? settings.REPORT_MAX_OUTPUT_TOKENS,
          timeBudgetMs: remainingMs - evaluatorMs,
        },
        callSignal,
      );
      const draft = keepWithdrawnNotifications(answers[0] ?? last, last);
      return { ...generation, draft, output: report.output(draft) };
    };

    const primaryCall = ask(report.step, overrides.model ?? models.primary, signal);
    using shadowRun =
      models.shadow === undefined || overrides.shadow === false
        ? undefined
        : new ShadowRun(models.shadow, ask.bind(undefined, `${report.step}_shadow`, models.shadow), signal);
    const { draft, output, trace, unresolved } = await primaryCall;
    if (unresolved.length > 0) logger.warn('report_references_unresolved', { count: unresolved.length });

    const evaluation = assessed
      ? await evaluator.evaluate([prompt.user], report.aliasedOutput(draft), context)
      : undefined;
    const shadow = await shadowRun?.settleWithin(settings.REPORT_SHADOW_GRACE_SECONDS * 1000);
    return {
      output,
      draft,
      model: trace.model,
      traces: [trace, evaluation?.trace, shadow?.trace].filter((entry) => entry !== undefined),
      verdict: evaluation?.verdict,
      shadow: shadow?.outcome,
    };
  }
}
