import { CisError } from '@cis/contracts/core';
import { KafkaSettings } from '@cis/kafka';
import { type Run, type RunOutcome, WorkflowLauncher } from '@cis/launcher';
import { Lifecycle } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { BrokerSettings } from './broker.settings';
import type { Delivery } from './delivery';

@Injectable()
export class RunWaiter {
  constructor(
    private readonly launcher: WorkflowLauncher,
    private readonly settings: BrokerSettings,
    private readonly kafka: KafkaSettings,
    private readonly lifecycle: Lifecycle,
  ) {}

  /** Gives `running` only for a split wait that was let go, whose record has to be delivered again. */
  async wait(delivery: Delivery, run: Run): Promise<RunOutcome> {
    if (this.launcher.mayRunLong(run)) return this.waitWithoutDeadline(delivery, run);
    const outcome = await this.launcher.outcome(
      run,
      this.settings.BROKER_RESULT_TIMEOUT_SECONDS * 1000,
      delivery.record.signal,
    );
    return outcome.status === 'running'
      ? { status: 'failed', error: new CisError('broker_result_timeout') }
      : outcome;
  }

  /** Such a run may take hours, so no shutdown waits for it. Its own execution timeout is the deadline. */
  private async waitWithoutDeadline({ record, logger }: Delivery, run: Run): Promise<RunOutcome> {
    const windowMs = this.settings.BROKER_SPLIT_RESULT_TIMEOUT_SECONDS * 1000;
    const signal = AbortSignal.any([record.signal, record.draining]);
    for (;;) {
      try {
        const outcome = await this.launcher.outcome(run, windowMs, signal);
        if (outcome.status !== 'running') return outcome;
      } catch (error) {
        if (record.draining.aborted) return { status: 'running' };
        throw error;
      }
      logger.warn('broker_split_result_pending');
      if (this.kafka.BROKER_KAFKA_MAX_POLL_RECORDS === 1) {
        this.lifecycle.fail('broker_exiting_for_redelivery');
        return { status: 'running' };
      }
    }
  }
}
