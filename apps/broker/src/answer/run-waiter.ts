import { once } from 'node:events';
import { CisError } from '@cis/contracts/core';
import { KafkaSettings } from '@cis/kafka';
import { type Run, type RunOutcome, WorkflowLauncher } from '@cis/launcher';
import { Lifecycle, pause } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { BrokerSettings } from '../broker.settings';
import type { ParsedRecord } from '../intake/parsed-record';

const WAITING_CHECK_MS = 5000;
/** A burst of days behind a silent media server is taken in at one broker's room for each first check. */
const FIRST_MEDIA_CHECK_MS = 1000;

@Injectable()
export class RunWaiter {
  constructor(
    private readonly launcher: WorkflowLauncher,
    private readonly settings: BrokerSettings,
    private readonly kafka: KafkaSettings,
    private readonly lifecycle: Lifecycle,
  ) {}

  /** Gives `running` only for a long wait that was let go, whose record has to be delivered again. */
  wait(record: ParsedRecord, run: Run): Promise<RunOutcome> {
    const outcome = () => this.outcomeOf(record, run);
    // Reading a closed run's result is work, so a result that ends the process is found at its redelivery.
    return run.status === 'running' && record.whileWaiting ? record.whileWaiting(outcome) : outcome();
  }

  private async outcomeOf(record: ParsedRecord, run: Run): Promise<RunOutcome> {
    const ended = new AbortController();
    try {
      if (run.memo.safetyNet || this.kafka.BROKER_KAFKA_MAX_POLL_RECORDS > 1)
        void this.makeRoomOnceWaiting(record, run, ended.signal);
      return await (run.memo.safetyNet
        ? this.waitUnderNet(record, run, ended.signal)
        : this.waitWithoutNet(record, run));
    } finally {
      ended.abort();
    }
  }

  private async waitWithoutNet(record: ParsedRecord, run: Run): Promise<RunOutcome> {
    if (this.launcher.mayRunLong(run)) return this.waitWithoutDeadline(record, run);
    const outcome = await this.launcher.outcome(
      run,
      this.settings.BROKER_RESULT_TIMEOUT_SECONDS * 1000,
      record.signal,
    );
    return outcome.status === 'running'
      ? { status: 'failed', error: new CisError('broker_result_timeout') }
      : outcome;
  }

  private waitUnderNet(record: ParsedRecord, run: Run, ended: AbortSignal): Promise<RunOutcome> {
    const stuck = new AbortController();
    void this.untilWaitingInDrain(record, run, ended).then(() => stuck.abort());
    return this.waitWithoutDeadline(record, run, stuck.signal);
  }

  /** Otherwise runs that wait for a provider or a media server would hold every slot, and the days behind them not start. */
  private async makeRoomOnceWaiting(record: ParsedRecord, run: Run, signal: AbortSignal): Promise<void> {
    const readsMedia = run.isSplit === true || run.memo.recipe?.endsWith('-all-media');
    for (let delayMs = readsMedia ? FIRST_MEDIA_CHECK_MS : WAITING_CHECK_MS; ; delayMs = WAITING_CHECK_MS) {
      await pause(delayMs, signal);
      if (signal.aborted) return;
      // If Temporal is away, the wait for the result says so.
      const latest = await this.launcher.find(run.id).catch(() => undefined);
      if (!latest?.isWaiting && !latest?.isReadingMedia) continue;
      // Without the net each run has a result timeout, which more runs in Temporal's queues would use up.
      if (run.memo.safetyNet && record.freeSlot?.()) break;
      record.lendSlot?.();
    }
    record.logger.info('flow_run_waiting');
  }

  /** A run that waits out an outage may take hours, so a drain does not wait with it. */
  private async untilWaitingInDrain(record: ParsedRecord, run: Run, ended: AbortSignal): Promise<void> {
    const due = AbortSignal.any([record.draining, ended]);
    if (!due.aborted) await once(due, 'abort');
    while (!ended.aborted) {
      if ((await this.launcher.find(run.id).catch(() => undefined))?.isWaiting) return;
      await pause(WAITING_CHECK_MS, ended);
    }
  }

  /**
   * The run's own execution timeout is the deadline. A drain lets a split run go at once, as it may take hours.
   * Any other gets the rest of its window, which the drain's budget covers.
   */
  private async waitWithoutDeadline(
    record: ParsedRecord,
    run: Run,
    letGo?: AbortSignal,
  ): Promise<RunOutcome> {
    const windowMs = this.settings.BROKER_SPLIT_RESULT_TIMEOUT_SECONDS * 1000;
    const signal = AbortSignal.any([record.signal, run.isSplit ? record.draining : (letGo ?? record.signal)]);
    for (;;) {
      try {
        const outcome = await this.launcher.outcome(run, windowMs, signal);
        if (outcome.status !== 'running') return outcome;
      } catch (error) {
        if (record.draining.aborted) return { status: 'running' };
        throw error;
      }
      if (record.draining.aborted) return { status: 'running' };
      // Waiting is what the safety net is for, and the consumer's heartbeats keep its membership meanwhile.
      if (run.memo.safetyNet) {
        record.logger.info('broker_result_pending');
        continue;
      }
      record.logger.warn('broker_split_result_pending');
      if (this.kafka.BROKER_KAFKA_MAX_POLL_RECORDS === 1) {
        this.lifecycle.fail('broker_exiting_for_redelivery');
        return { status: 'running' };
      }
    }
  }
}
