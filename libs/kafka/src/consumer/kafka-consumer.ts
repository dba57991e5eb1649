import type { Health, Metrics, Quiesce } from '@cis/runtime';
import { FAILURE_CLASS_NAMES } from '../client/failures';
import type { ConsumerContext } from './consumer.types';
import { Shift } from './shift';

/** A consumer's whole life: one shift after another, with a wait between them while the quiesce marker is there. */
export class KafkaConsumer {
  private readonly restarts;
  private readonly offsetResets;
  private shift?: Shift;
  private broken = false;

  constructor(
    private readonly context: ConsumerContext,
    private readonly quiesce: Quiesce,
    health: Health,
    metrics: Metrics,
  ) {
    health.watch('kafka_consumer', { live: () => !this.broken, ready: () => this.shift?.ready ?? false });
    metrics.gauge('cis_kafka_records_in_flight', 'Records being handled.', () => this.shift?.inFlight ?? 0);
    metrics.gauge(
      'cis_kafka_consumer_lag',
      "Offsets from the first unfinished record to the log's end, over this member's partitions.",
      () => this.shift?.lag ?? 0,
    );
    metrics.gauge(
      'cis_kafka_oldest_waiting_seconds',
      'The age of the oldest record that was fetched, is unfinished and is not being handled.',
      () => Math.max(0, Date.now() - (this.shift?.oldestWaitingTimestampMs ?? Infinity)) / 1000,
    );
    this.offsetResets = metrics.counter(
      'cis_kafka_offset_resets_total',
      'Positions that were gone from the log.',
    );
    this.restarts = metrics.counter('cis_kafka_consumer_restarts_total', 'In-process restarts.', ['reason']);
    for (const reason of FAILURE_CLASS_NAMES) this.restarts.inc({ reason }, 0);
  }

  /** Resolves when the process is stopping and the last drain has ended. Never rejects. */
  async run(): Promise<void> {
    const { lifecycle, logger } = this.context;
    try {
      while (!lifecycle.stopping.aborted) {
        if (this.quiesce.active) {
          logger.info('kafka_consumer_quiesced');
          await this.quiesce.released(lifecycle.stopping);
        } else {
          await this.workShift();
        }
      }
    } catch (error) {
      this.broken = true;
      lifecycle.fail('kafka_consumer_loop_failed', error);
    }
  }

  private async workShift(): Promise<void> {
    const shift = new Shift(
      this.context,
      (reason) => this.restarts.inc({ reason }),
      () => this.offsetResets.inc(),
    );
    const over = new AbortController();
    this.context.lifecycle.stopping.addEventListener('abort', () => shift.beginDrain(), {
      signal: over.signal,
    });
    void this.quiesce.begun(over.signal).then(() => shift.beginDrain());
    this.shift = shift;
    try {
      await shift.run(() => this.quiesce.active);
    } finally {
      this.shift = undefined;
      over.abort();
    }
  }
}
