import { CisError, type RunScope } from '@cis/contracts/core';
import { assertWorkerProfile } from '@cis/privacy';
import { currentSpan, errorFields, Logger, Metrics, PrivacySettings } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { ApplicationFailure, CancelledFailure, Context } from '@temporalio/activity';
import type { ActivityHandler } from './activity';
import { MAX_RETRY_DELAY_SECONDS, WorkerSettings } from './worker.settings';

const HEARTBEAT_INTERVAL_MS = 2000;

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

/** Only the code enters the history. A cause would bring a foreign message with it. */
function toTemporalFailure(error: CisError, throttledDelayMs: number): ApplicationFailure {
  return ApplicationFailure.create({
    type: error.wireCode,
    message: error.wireCode,
    nonRetryable: !error.transient,
    nextRetryDelay: retryDelayMs(error, throttledDelayMs),
  });
}

/** What every activity does around its own work: heartbeats, the privacy check, cancellation and clean failures. */
@Injectable()
export class ActivityRunner {
  private readonly privacy;
  private readonly durations;

  constructor(
    privacy: PrivacySettings,
    metrics: Metrics,
    private readonly settings: WorkerSettings,
    private readonly logger: Logger,
  ) {
    this.privacy = privacy.profile.capability;
    this.durations = metrics.durations('cis_activity_duration_seconds', 'Activity attempts, by outcome.', [
      'activity',
      'outcome',
    ]);
  }

  async run(handler: ActivityHandler, input: RunScope): Promise<unknown> {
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

    // Cancellation reaches an activity only in the answer to a heartbeat.
    context.heartbeat();
    const heartbeats = setInterval(() => context.heartbeat(), HEARTBEAT_INTERVAL_MS);
    const overdue = new AbortController();
    const deadline = setTimeout(() => overdue.abort(), startToCloseTimeoutMs);
    const signal = AbortSignal.any([context.cancellationSignal, overdue.signal]);
    try {
      assertWorkerProfile(input.privacy_decision, this.privacy);
      const result = await handler(input, {
        signal,
        attempt,
        deadlineMs: Date.now() + startToCloseTimeoutMs,
        logger,
      });
      conclude('completed');
      return result;
    } catch (thrown) {
      if (context.cancellationDetails?.cancelRequested) {
        conclude('canceled');
        logger.info('activity_canceled');
        throw new CancelledFailure('canceled');
      }
      // Any other abort means that time ran out, which leaves the attempt to be retried.
      const error = signal.aborted ? new CisError('activity_timeout') : CisError.from(thrown);
      conclude(error.code);
      logger.warn('activity_failed', errorFields(error));
      throw toTemporalFailure(error, this.settings.TEMPORAL_THROTTLED_RETRY_DELAY_SECONDS * 1000);
    } finally {
      clearInterval(heartbeats);
      clearTimeout(deadline);
    }
  }
}
