import { CisError, isOutage, type RunScope } from '@cis/contracts/core';
import { assertWorkerProfile } from '@cis/privacy';
import { currentSpan, errorFields, Logger, Metrics, PrivacySettings } from '@cis/runtime';
import { heartbeatIntervalMs, TemporalSettings } from '@cis/temporal-connection';
import { Injectable } from '@nestjs/common';
import { ApplicationFailure, CancelledFailure, Context } from '@temporalio/activity';
import { ApplicationFailureCategory } from '@temporalio/common';
import type { ActivityHandler } from './activity';
import type { ActivitySlots } from './activity-slots';
import { spentSoFar } from './activity-tally';
import { type ClaimFile, FileClaims } from './file-claims';
import { startHeartbeats } from './heartbeats';
import { WaitingRuns } from './waiting-runs';
import { MAX_RETRY_DELAY_SECONDS, WorkerSettings } from './worker.settings';

/**
 * Few attempts are left, and a throttling provider or a restarting store would use them all up in seconds.
 * Jitter keeps the runs that were refused together from coming back together.
 */
function retryDelayMs({ code, retryAfterMs = 0 }: CisError, throttledDelayMs: number): number | undefined {
  const needsTime = code === 'provider_429' || code === 'artifact_store_unavailable';
  const leastMs = needsTime ? Math.round(throttledDelayMs * (1 + Math.random() / 2)) : 0;
  const delayMs = Math.min(Math.max(retryAfterMs, leastMs), MAX_RETRY_DELAY_SECONDS * 1000);
  return delayMs > 0 ? delayMs : undefined;
}

const spentDetails = () => [spentSoFar()].filter(Boolean);

/** Only the code enters the history, because a cause's message could quote a child's chat. */
function toTemporalFailure(
  error: CisError,
  throttledDelayMs: number,
  safetyNet: boolean,
): ApplicationFailure {
  return ApplicationFailure.create({
    type: error.wireCode,
    message: error.wireCode,
    details: spentDetails(),
    // Under the safety net an outage uses up no attempt: it goes to the workflow, which waits for it to end.
    nonRetryable:
      !error.transient || (safetyNet && (isOutage(error) || error.code === 'artifact_store_unavailable')),
    category: error.code === 'outage_continues' ? ApplicationFailureCategory.BENIGN : undefined,
    nextRetryDelay: retryDelayMs(error, throttledDelayMs),
  });
}

/** Wraps every activity with heartbeats, the privacy check, cancellation, and failures that hold only a code. */
@Injectable()
export class ActivityRunner {
  private readonly privacy;
  private readonly durations;
  private readonly waitingRuns;
  private readonly claims = new FileClaims();

  constructor(
    privacy: PrivacySettings,
    metrics: Metrics,
    private readonly settings: WorkerSettings,
    private readonly logger: Logger,
    private readonly temporal: TemporalSettings = new TemporalSettings(),
  ) {
    this.privacy = privacy.profile.capability;
    this.waitingRuns = new WaitingRuns(metrics);
    this.durations = metrics.durations('cis_activity_duration_seconds', 'Activity attempts, by outcome.', [
      'activity',
      'outcome',
    ]);
  }

  async run(
    handler: ActivityHandler,
    input: RunScope & { safety_net?: true },
    slots?: ActivitySlots,
  ): Promise<unknown> {
    const safetyNet = input.safety_net === true;
    const context = Context.current();
    const { activityType: activity, attempt, startToCloseTimeoutMs } = context.info;
    const logger = this.logger.with({ run_id: input.run_id, activity, attempt });
    const observe = this.durations.startTimer({ activity });
    const span = currentSpan();
    span.set({ 'cis.run_id': input.run_id });
    const conclude = (outcome: string) => {
      observe({ outcome });
      span.conclude(outcome);
    };

    const heartbeats = this.heartbeatsOf(context, input);
    const deadlineMs = Date.now() + startToCloseTimeoutMs;
    const overdue = new AbortController();
    const deadline = setTimeout(() => overdue.abort(), startToCloseTimeoutMs);
    const signal = AbortSignal.any([context.cancellationSignal, overdue.signal]);
    try {
      assertWorkerProfile(input.privacy_decision, this.privacy);
      using slot = await slots?.hold(signal);
      const claimFile: ClaimFile = (workflowId, claim) =>
        this.claims.claim(context.client, workflowId, claim);
      const result = await handler(input, {
        signal,
        attempt,
        deadlineMs,
        logger,
        safetyNet,
        slot,
        claimFile,
      });
      conclude('completed');
      return result;
    } catch (thrown) {
      if (context.cancellationDetails?.cancelRequested) {
        conclude('canceled');
        logger.info('activity_canceled');
        throw new CancelledFailure('canceled', spentDetails());
      }
      // Any other abort means that time ran out, which leaves the attempt to be retried.
      const error = signal.aborted ? new CisError('activity_timeout') : CisError.from(thrown);
      conclude(error.code);
      // Each waiting run says so once, and not at every probe.
      if (error.code !== 'outage_continues') logger.warn('activity_failed', errorFields(error));
      else if (attempt === 1) logger.info('run_waiting');
      if (error.code === 'outage_continues' && activity !== 'await_store')
        this.waitingRuns.note(input.run_id, error.retryAfterMs);
      throw toTemporalFailure(error, this.settings.TEMPORAL_THROTTLED_RETRY_DELAY_SECONDS * 1000, safetyNet);
    } finally {
      heartbeats[Symbol.dispose]();
      clearTimeout(deadline);
    }
  }

  /** Cancellation reaches an activity only in the answer to a heartbeat. */
  private heartbeatsOf(context: Context, input: RunScope): Disposable {
    const { heartbeatTimeoutMs, currentAttemptScheduledTimestampMs: scheduledAtMs } = context.info;
    const intervalMs = heartbeatIntervalMs(
      this.temporal.TEMPORAL_HEARTBEAT_INTERVAL_SECONDS,
      heartbeatTimeoutMs,
    );
    // One for media asks at once, since it begins with a download. The others count from their scheduling, as
    // a task that was slow to arrive has used up part of its timeout.
    const firstAtMs = 'media_type' in input ? 0 : scheduledAtMs + intervalMs;
    return startHeartbeats(() => context.heartbeat(spentSoFar()), intervalMs, firstAtMs);
  }
}
