import { canonicalSha256 } from '@cis/canonicalization';
import { noticesOf, pinAssessment, type ReportOutput, SCREEN_MODEL } from '@cis/contracts';
import {
  explicitMediaResults,
  type FlowRunResult,
  type MediaResult,
  type Recipe,
  recipeOf,
  type ReportAttempt,
  type ReportAttemptState,
  type ReportDependency,
  sumUsage,
  type UnfinishedReport,
  withCauseOfCut,
} from '@cis/contracts/core';
import { ModelGateway } from '@cis/model-gateway';
import { NO_ACTIVITY_VERDICT, type PreparedReport, prepareReport, withResources } from '@cis/reports';
import { Logger, PrivacySettings, tallyReport } from '@cis/runtime';
import { Screen, ScreenSettings } from '@cis/screen';
import { Injectable } from '@nestjs/common';
import type { PromptInput } from './budgets';
import { ContentTrustEvaluator, type EvaluationContext } from './content-trust-evaluator';
import { ContentTrustSettings } from './content-trust.settings';
import { fitResult } from './fit-result';
import { ModelWriter } from './model-writer';
import type { Assignment, FinishedReport, ReportOverrides, ReportWriter, Written } from './report-writer';
import { ReportSettings } from './report.settings';
import { withRefusedMedia } from './safety-net/assemble';
import { ReportTry } from './safety-net/report-try';
import { ScreenWriter } from './screen-writer';
import { ShadowRun } from './shadow-run';

/** Kept back from the deadline, to build the result and hand it over. */
const HANDOVER_MS = 3000;
/** The most of a run's time that the report leaves to its evaluator. */
const EVALUATOR_SHARE = 0.25;
/** The coverage counts them all. Each that is listed takes room in the result, and gets a diagnostic. */
const MAX_UNOPENED_MEDIA = 50;

export interface FlowRunInput extends PromptInput {
  run_id: string;
  /** The most that the result may weigh, by `payloadBytes`. */
  result_budget_bytes: number;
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

interface Job {
  input: FlowRunInput;
  media: MediaResult[];
  report: PreparedReport;
  /** Is undefined when there is nothing to read. */
  assignment: Assignment | undefined;
  context: EvaluationContext;
}

type AssessedReport = { written: Written } & Pick<FinishedReport, 'traces' | 'verdict' | 'shadow'>;

function noActivity({ noActivityOutput, promptVersion }: PreparedReport): FinishedReport {
  return {
    output: noActivityOutput(),
    promptVersion,
    promptBytes: 0,
    traces: [],
    verdict: NO_ACTIVITY_VERDICT,
  };
}

/** Writes the report of a request whose media has been read. Inline and split runs both end here. */
@Injectable()
export class FlowRunner {
  private readonly evaluator: ContentTrustEvaluator;
  private readonly modelWriter: ModelWriter;
  private readonly screenWriter: ScreenWriter;

  constructor(
    private readonly gateway: ModelGateway,
    private readonly settings: ReportSettings,
    contentTrust: ContentTrustSettings,
    private readonly privacy: PrivacySettings,
    private readonly logger: Logger,
    screen: Screen = new Screen(new ScreenSettings()),
  ) {
    this.evaluator = new ContentTrustEvaluator(gateway, contentTrust, settings);
    this.modelWriter = new ModelWriter(gateway, settings);
    this.screenWriter = new ScreenWriter(screen, privacy);
  }

  /** Throws a CisError, or the signal's own reason once it aborts. */
  async run(input: FlowRunInput, context: FlowRunContext): Promise<FlowRunResult> {
    const job = this.prepare(input, context);
    if (!job.assignment) return this.resultOf(job, noActivity(job.report));
    const { written, ...assessed } = await this.write(job.assignment, job.context);
    context.signal.throwIfAborted();
    context.onAliasedOutput?.(written.aliasedOutput());
    return this.resultOf(job, { ...written, ...assessed, model: written.trace.model });
  }

  /**
   * Makes one try at a report under the safety net. It throws only where `run` would for a fault of ours, or
   * if neither a model nor the screen could read anything.
   */
  async attempt(input: FlowRunInput & ReportAttemptState, context: FlowRunContext): Promise<ReportAttempt> {
    const job = this.prepare(input, context);
    const report = job.assignment
      ? await this.writeUnderNet(job.assignment, input, job.context)
      : { ...noActivity(job.report), safetyNet: { rungs: [], causes: [] } };
    if ('progress' in report) return report;
    const output = withRefusedMedia({ request: input.request, media: job.media }, report.output);
    return { result: this.resultOf(job, { ...report, output }) };
  }

  /** Says whether a try that waits for this is worth making. It sends no content. */
  async probe(waitingFor: ReportDependency, recipe: Recipe): Promise<boolean> {
    if (waitingFor === 'evaluator') return this.evaluator.probe();
    const answers = this.ladderOf(recipe).map(
      async (model) => model === SCREEN_MODEL || this.gateway.probe(model),
    );
    return (await Promise.all(answers)).includes(true);
  }

  private ladderOf(recipe: Recipe, primary = this.settings.modelsFor(recipe).primary): string[] {
    return [...new Set([primary, ...(this.settings.REPORT_FALLBACK_MODELS ?? [])])];
  }

  private prepare(input: FlowRunInput, { signal, deadlineMs, overrides = {} }: FlowRunContext): Job {
    const { run_id, request, features } = input;
    const logger = this.logger.with({ run_id, recipe: recipeOf(request) });
    const media = explicitMediaResults(request, input.media_processed).map(withCauseOfCut);
    const report = prepareReport(request, media, features, this.privacy.profile, {
      boundedSchema: this.settings.REPORT_SCHEMA_BOUNDED,
      promptText: overrides.promptText,
    });
    const { prompt } = report;
    return {
      input,
      media,
      report,
      assignment: prompt && { request, media, features, report, prompt, overrides },
      context: { signal, logger, deadlineMs: deadlineMs - HANDOVER_MS },
    };
  }

  private resultOf({ input, media, report, context }: Job, finished: FinishedReport): FlowRunResult {
    const { run_id, request } = input;
    const { traces, verdict, shadow, safetyNet } = finished;
    const output = withResources(finished.output, this.settings.crisisLinesOf(request.settings?.country));
    const { signal, logger } = context;
    const recipe = recipeOf(request);
    signal.throwIfAborted();

    const policy = request.settings?.content_trust_policy;
    const assessment =
      policy && verdict
        ? pinAssessment({ ...verdict, output_sha256: canonicalSha256(output) }, policy.mode)
        : undefined;
    const unopened = report.reading.unopenedMedia.slice(0, MAX_UNOPENED_MEDIA);
    const metadata = {
      degraded:
        unopened.length > 0 ||
        media.some(({ status, issues }) => status === 'activity_failed' || Boolean(issues?.length)),
      usage: sumUsage([...traces, ...media].map(({ usage }) => usage)),
      model: finished.model,
      prompt_version: finished.promptVersion,
      ...(safetyNet && { safety_net: safetyNet }),
      traces,
      shadow,
      ...(unopened.length > 0 && { media_unopened: unopened }),
    };
    logger.info('report_written', {
      status: output.status,
      prompt_bytes: finished.promptBytes,
      coverage_complete: output.coverage.complete,
      parts: output.coverage.parts,
      rungs: safetyNet?.rungs,
      shadow_error_code: shadow?.error_code,
      content_trust_decision: assessment?.decision,
      content_trust_reason_codes: assessment?.reason_codes,
    });
    const result = fitResult(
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
    tallyReport({ model: finished.model, notices: noticesOf(result).map(({ code }) => code) });
    return result;
  }

  private async writeUnderNet(
    assignment: Assignment,
    state: ReportAttemptState,
    context: EvaluationContext,
  ): Promise<FinishedReport | UnfinishedReport> {
    const { request, overrides } = assignment;
    const { settings, evaluator, modelWriter, screenWriter } = this;
    const auditableBytes = request.settings?.content_trust_policy ? evaluator.auditablePromptBytes : Infinity;
    const tools = {
      modelWriter,
      screenWriter,
      evaluator,
      masking: this.privacy.profile,
      models: this.ladderOf(recipeOf(request), overrides.model),
      promptMaxBytes: Math.min(settings.REPORT_PROMPT_MAX_BYTES, auditableBytes),
    };
    // If one part fails the try, the calls beside it stop too.
    const stopper = new AbortController();
    const signal = AbortSignal.any([context.signal, stopper.signal]);
    const report = await new ReportTry(assignment, state, tools, { ...context, signal })
      .run()
      .finally(() => stopper.abort());
    if ('progress' in report || !report.plain) return report;

    // The shadow starts only now, because until the primary has answered the content may yet be refused.
    using shadowRun = this.startShadow(assignment, context.deadlineMs - Date.now(), context.signal);
    const shadow = await shadowRun?.settleWithin(settings.REPORT_SHADOW_GRACE_SECONDS * 1000);
    return { ...report, traces: report.traces.concat(shadow?.trace ?? []), shadow: shadow?.outcome };
  }

  private writerOf(model: string): ReportWriter {
    return model === SCREEN_MODEL ? this.screenWriter : this.modelWriter;
  }

  private startShadow(assignment: Assignment, timeBudgetMs: number, runSignal: AbortSignal) {
    const { request, report, overrides } = assignment;
    const model = this.settings.modelsFor(recipeOf(request)).shadow;
    if (model === undefined || overrides.shadow === false) return undefined;
    const step = `${report.step}_shadow`;
    const write = (signal: AbortSignal) =>
      this.writerOf(model).write(assignment, { step, model, timeBudgetMs, signal });
    return new ShadowRun(model, write, runSignal);
  }

  private async write(assignment: Assignment, context: EvaluationContext): Promise<AssessedReport> {
    const { request, report, prompt, overrides } = assignment;
    const { settings, evaluator } = this;
    const { signal, deadlineMs, logger } = context;
    const models = settings.modelsFor(recipeOf(request));
    const assessed = Boolean(request.settings?.content_trust_policy);
    const remainingMs = deadlineMs - Date.now();
    const evaluatorMs = assessed ? Math.min(evaluator.timeBudgetMs, remainingMs * EVALUATOR_SHARE) : 0;

    const timeBudgetMs = remainingMs - evaluatorMs;
    const model = overrides.model ?? models.primary;
    const primaryCall = this.writerOf(model).write(assignment, {
      step: report.step,
      model,
      timeBudgetMs,
      signal,
    });
    using shadowRun = this.startShadow(assignment, timeBudgetMs, signal);
    const written = await primaryCall;
    if (written.unresolved > 0) logger.warn('report_references_unresolved', { count: written.unresolved });

    const evaluation = assessed
      ? await evaluator.evaluate([prompt.user], written.aliasedOutput(), context)
      : undefined;
    const shadow = await shadowRun?.settleWithin(settings.REPORT_SHADOW_GRACE_SECONDS * 1000);
    return {
      written,
      traces: [written.trace, written.secondTrace, evaluation?.trace, shadow?.trace].filter(
        (entry) => entry !== undefined,
      ),
      verdict: evaluation?.verdict,
      shadow: shadow?.outcome,
    };
  }
}
