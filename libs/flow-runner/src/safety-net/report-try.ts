import { setImmediate } from 'node:timers/promises';
import { type Rung, SCREEN_MODEL } from '@cis/contracts';
import {
  CisError,
  jsonBytes,
  type ReportAttemptState,
  type ReportDependency,
  type UnfinishedReport,
} from '@cis/contracts/core';
import type { PrivacyProfile } from '@cis/privacy';
import {
  type Part,
  PartedRequest,
  PARTS_PROMPT_VERSION,
  reviewBecause,
  sizeOfPrompt,
  type Slice,
} from '@cis/reports';
import { errorFields } from '@cis/runtime';
import type { ContentTrustEvaluator, EvaluationContext } from '../content-trust-evaluator';
import { withoutCapture } from '../fit-result';
import type { ModelWriter } from '../model-writer';
import type { Assignment, FinishedReport } from '../report-writer';
import type { ScreenWriter } from '../screen-writer';
import { assemble } from './assemble';
import { Audits } from './audits';
import { Backlog, type Taken } from './backlog';
import { ModelLadder, type Outcome } from './model-ladder';
import { ModelReading } from './model-reading';
import { addOnce, type Progress, resume } from './progress';
import { RefusalSearch } from './refusal-search';
import { addTrace } from './traces';

/** One run makes at most this many calls at once. */
const PARALLEL_CALLS = 4;
/** Answers are audited before they outgrow this, so that the progress stays small. */
const MAX_UNAUDITED_BYTES = 64 * 1024;
/** A screen that runs out of time gets this many more tries, each twice as long as the last. */
const LONGER_SCREEN_TRIES = 3;

export interface TryTools {
  modelWriter: ModelWriter;
  screenWriter: ScreenWriter;
  evaluator: ContentTrustEvaluator;
  masking: PrivacyProfile;
  /** The primary comes first. */
  models: readonly string[];
  promptMaxBytes: number;
}

export interface NetReport extends FinishedReport {
  /** The primary read the whole prompt and nobody refused it, so a shadow may have it too. */
  plain: boolean;
}

type Screened = Awaited<ReturnType<ScreenWriter['write']>>;
/** A step returns what the try has to wait for, if anything. */
type Step = () => Promise<ReportDependency | undefined>;

/** Takes a report as far as it can go now: read the parts, merge, audit, and let the screen read what is left. */
export class ReportTry {
  private readonly progress: Progress;
  private readonly lastResort: ReportAttemptState['last_resort'];
  private readonly parted: PartedRequest;
  private readonly backlog: Backlog;
  private readonly reading: ModelReading;
  private readonly search: RefusalSearch;
  private readonly audits: Audits;
  /** No step begins after this, so that each has at least half of a try's time. */
  private readonly halfTimeMs: number;
  /** Calls go one at a time until one is answered, so that a failure is not made four times. */
  private width = 1;
  private outagesInARow = 0;
  private screened: Screened | undefined;
  private screenNeedsTime = false;

  constructor(
    private readonly assignment: Assignment,
    state: ReportAttemptState,
    private readonly tools: TryTools,
    private readonly context: EvaluationContext,
  ) {
    const { request, report, prompt } = assignment;
    const progress = resume(state.progress as Progress | undefined, sizeOfPrompt(prompt));
    const parted = new PartedRequest(request, report.reading, prompt);
    const backlog = new Backlog(progress, parted, prompt, tools.promptMaxBytes);
    this.progress = progress;
    this.parted = parted;
    this.backlog = backlog;
    this.lastResort = state.last_resort;
    if (state.last_resort) progress.overdue = true;
    this.halfTimeMs = (Date.now() + context.deadlineMs) / 2;
    // When patience is ending, a model that hangs must leave the screen its time.
    const timeLeftMs = () => this.timeLeftMs / (this.lastResort ? 2.5 : 1);
    const ladder = new ModelLadder(tools.modelWriter, tools.models, { ...context, progress, timeLeftMs });
    this.reading = new ModelReading(progress, { ...tools, assignment, parted, backlog, ladder });
    this.audits = new Audits(progress, backlog, report, tools.evaluator, context);
    this.search = new RefusalSearch(progress, backlog, {
      read: (part) => this.readNow(part),
      test: (part) => this.reading.test(part),
      score: (slices) => this.score(slices),
    });
  }

  async run(): Promise<NetReport | UnfinishedReport> {
    const { progress } = this;
    if (this.tools.models[0] === SCREEN_MODEL) {
      progress.forScreen.push(...this.backlog.remaining());
      progress.unread = [];
    }
    const refusalKnown = progress.refusal !== undefined;
    for (let step, begun = false; (step = this.nextStep()); begun = true) {
      if (begun && Date.now() > this.halfTimeMs) return this.unfinished();
      // A step that reaches no provider would otherwise leave no turn for heartbeats.
      await setImmediate();
      const waitingFor = await step();
      if (waitingFor) return this.unfinished(this.screenNeedsTime ? undefined : waitingFor);
      // A first refusal is handed on at once. Lost with this worker, it would let the next try ask another model.
      if (progress.refusal && !refusalKnown && this.lastResort !== 'now') return this.unfinished();
    }
    await this.screenTheRest();
    if (this.screenNeedsTime) return this.unfinished();
    if (await this.auditTheScreen()) return this.unfinished('evaluator');
    return this.finished();
  }

  private get timeLeftMs(): number {
    return this.context.deadlineMs - Date.now();
  }

  private nextStep(): Step | undefined {
    const { unread, drafts, unaudited } = this.progress;
    if (this.search.pending) return async () => (await this.search.step()) && this.afterOutage();
    if (unaudited.length > 1 && jsonBytes(unaudited) > MAX_UNAUDITED_BYTES) return () => this.audit();
    if (this.reading.full) return () => this.merge();
    if (unread.length > 0) return () => this.readParts();
    if (drafts.length > 1) return () => this.merge();
    return unaudited.length > 0 ? () => this.audit() : undefined;
  }

  private async readParts(): Promise<ReportDependency | undefined> {
    const { backlog } = this;
    const wave: Taken[] = [];
    for (let taken; wave.length < this.width && (taken = backlog.take());) wave.push(taken);
    const asked = await Promise.all(
      wave.map(async (taken) => ({ taken, outcome: await this.reading.read(taken) })),
    );
    const giveUpAway = this.lastResort === 'now';
    for (const { taken, outcome } of asked) {
      const { portion } = taken;
      this.reading.keep(portion, outcome);
      if (outcome.kind === 'too_large') backlog.shrink(taken, outcome.model);
      if (outcome.kind === 'refused') {
        this.search.add(portion === 'whole' ? this.parted.everything() : portion, outcome.model);
      }
      if (outcome.kind === 'away' && !giveUpAway) backlog.giveBack(taken, 'back');
      else if (outcome.kind === 'away' || outcome.kind === 'unusable')
        backlog.giveUp(backlog.slicesOf(portion));
    }
    const kinds = new Set(asked.map(({ outcome }) => outcome.kind));
    this.width = kinds.size === 1 && kinds.has('answered') ? PARALLEL_CALLS : 1;
    this.outagesInARow = kinds.has('answered') ? 0 : this.outagesInARow + Number(kinds.has('away'));
    // One part may be the cause of its own timeouts, so a second is tried before the screen gets them all.
    return kinds.has('away') && (!giveUpAway || this.outagesInARow > 1) ? this.afterOutage() : undefined;
  }

  private async readNow(portion: Part): Promise<Pick<Outcome, 'kind'>> {
    const { backlog } = this;
    const taken = { portion, prompt: backlog.promptOf(portion), unusable: [] };
    if (sizeOfPrompt(taken.prompt) > backlog.budgetBytes) {
      backlog.giveBack(taken, 'front');
      return { kind: 'too_large' };
    }
    const outcome = await this.reading.read(taken);
    this.reading.keep(portion, outcome);
    if (outcome.kind === 'too_large') backlog.shrink(taken, outcome.model);
    return outcome;
  }

  /** Only the wording depends on a merge, so it waits no longer than an urgent danger may. */
  private async merge(): Promise<ReportDependency | undefined> {
    return (await this.reading.merge(!this.progress.overdue)) && 'model';
  }

  private async audit(): Promise<ReportDependency | undefined> {
    return (await this.audits.step(PARALLEL_CALLS)) && this.afterEvaluatorOutage();
  }

  private afterEvaluatorOutage(): 'evaluator' | undefined {
    if (this.lastResort !== 'now') return 'evaluator';
    this.audits.giveUp();
    return undefined;
  }

  private async afterOutage(): Promise<ReportDependency | undefined> {
    if (this.lastResort !== 'now' && !(await this.seesUrgentDanger())) return 'model';
    this.backlog.giveUpAll();
    return undefined;
  }

  /** The screen looks once, but a part that is read later can still show a danger that must not wait. */
  private async seesUrgentDanger(): Promise<boolean> {
    const { drafts, forScreen, overdue } = this.progress;
    const severities = drafts.flatMap(({ notifications }) => notifications.map(({ severity }) => severity));
    if (overdue && severities.includes('critical')) return true;
    if (this.lastResort !== 'if_urgent') return false;
    const screened = await this.screen([...forScreen, ...this.backlog.remaining()], this.timeLeftMs);
    if (screened instanceof CisError) this.askForTimeAfter(screened);
    if (screened instanceof CisError || !screened.urgent) return false;
    this.screened = screened;
    return true;
  }

  /** If the screen fails, the chats keep their order, and the search only takes longer. */
  private async score(slices: readonly Slice[]): Promise<(source: number) => number> {
    const screened = await this.screen(slices, this.timeLeftMs / 2);
    const scores = screened instanceof CisError ? undefined : screened.chatScores;
    return (source) => scores?.get(this.parted.placeOf(source) ?? -1) ?? 0;
  }

  private async screen(slices: readonly Slice[], timeBudgetMs: number): Promise<Screened | CisError> {
    const { signal, logger } = this.context;
    const only = slices.flatMap(([source]) => this.parted.placeOf(source) ?? []);
    const attempt = { step: this.assignment.report.step, timeBudgetMs, signal };
    try {
      return await this.tools.screenWriter.write(this.assignment, attempt, only);
    } catch (error) {
      signal.throwIfAborted();
      logger.error('report_screen_failed', errorFields(error));
      return CisError.from(error);
    }
  }

  /** A long day, or many runs whose patience ends together, would run out of the same time at every attempt. */
  private askForTimeAfter({ wireCode }: CisError): void {
    if (wireCode !== 'screen_failed:timeout') return;
    const timeouts = (this.progress.screenTimeouts ?? 0) + 1;
    this.progress.screenTimeouts = timeouts;
    this.screenNeedsTime = timeouts <= LONGER_SCREEN_TRIES;
  }

  /**
   * If the screen fails, what a model wrote still goes out, and so does the call for a person after a refusal.
   * Where there is neither, the try fails, since a report on nothing could not be run again.
   */
  private async screenTheRest(): Promise<void> {
    const { progress } = this;
    const written = progress.drafts.length > 0;
    if (this.screened || (written && this.parted.countMessages(progress.forScreen) === 0)) return;
    const screened = await this.screen(progress.forScreen, this.timeLeftMs);
    if (!(screened instanceof CisError)) {
      this.screened = screened;
      return;
    }
    this.askForTimeAfter(screened);
    if (this.screenNeedsTime) return;
    if (!written && !progress.refusal) throw screened;
    addOnce(progress.causes, screened.code);
    addOnce(progress.reviewReasons, 'screen_unavailable');
  }

  /** Only a day without activity passes unaudited, so a report by the screen alone is audited as a model's is. */
  private async auditTheScreen(): Promise<'evaluator' | undefined> {
    const { progress, audits, screened } = this;
    const { request, prompt } = this.assignment;
    if (!request.settings?.content_trust_policy || progress.drafts.length > 0) return undefined;
    if (progress.refusal || !screened) {
      audits.note(reviewBecause('evaluator_refused'));
      return undefined;
    }
    return (await audits.evaluate(prompt.user, screened.aliasedOutput())) && this.afterEvaluatorOutage();
  }

  private unfinished(waiting_for?: ReportDependency): UnfinishedReport {
    const progress: Progress = { ...this.progress, traces: this.progress.traces.map(withoutCapture) };
    return { waiting_for, progress };
  }

  private finished(): NetReport {
    const { progress, screened, assignment } = this;
    const { writers, causes, traces, drafts, partsRead, reviewReasons } = progress;
    if (screened) addTrace(traces, screened.trace);
    const [primary = ''] = this.tools.models;
    const used: [Rung, boolean][] = [
      ['primary', writers.includes(primary)],
      ['fallback_model', writers.some((model) => model !== primary)],
      ['screen', screened !== undefined],
    ];
    const whole = partsRead === 1 && progress.wholeBytes <= this.backlog.budgetBytes && !progress.refusal;
    const { promptVersion } = assignment.report;
    const modelVersion = whole ? promptVersion : `${promptVersion}+${PARTS_PROMPT_VERSION}`;
    const byScreen = drafts.length === 0 ? screened : undefined;
    return {
      output: assemble(assignment, this.parted, progress, screened),
      model: byScreen?.trace.model ?? progress.lastWriter,
      promptVersion: byScreen?.promptVersion ?? modelVersion,
      promptBytes: byScreen ? 0 : progress.wholeBytes,
      traces,
      verdict: progress.verdict,
      safetyNet: { rungs: used.flatMap(([rung, isUsed]) => (isUsed ? rung : [])), causes },
      plain: whole && writers[0] === primary && reviewReasons.length === 0,
    };
  }
}
