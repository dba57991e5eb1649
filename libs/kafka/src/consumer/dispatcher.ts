import { pause } from '@cis/runtime';
import type { Changes } from '../client/changes';
import { OVERSIZED_BATCH_HEADER } from '../fetch/compression';
import type { ConsumerContext, Disposition } from './consumer.types';
import type { Holdings } from './holdings';
import type { Delivery, OwnedPartition } from './owned-partition';

/** Hands records to the application, within the limits and from each partition in turn. */
export class Dispatcher {
  inFlight = 0;
  private turn = 0;

  constructor(
    private readonly context: ConsumerContext,
    private readonly holdings: Holdings,
    private readonly changes: Changes,
    private readonly draining: AbortSignal,
  ) {}

  /** Runs until the drain begins. `mayStart` is asked before each record. */
  async run(mayStart: () => boolean): Promise<void> {
    while (!this.draining.aborted) {
      if (this.inFlight < this.context.options.maxInFlight && mayStart() && this.startNext())
        this.changes.notify();
      else await this.changes.next(this.draining);
    }
  }

  private startNext(): boolean {
    const { partitions } = this.holdings;
    const openBytes = partitions.reduce((sum, partition) => sum + partition.openBytes, 0);
    const hasRoom = openBytes < this.context.settings.BROKER_KAFKA_MAX_IN_FLIGHT_BYTES;
    for (let step = 1; step <= partitions.length; step++) {
      const index = (this.turn + step) % partitions.length;
      const partition = partitions[index];
      const delivery = partition?.take(hasRoom);
      if (!partition || !delivery) continue;
      this.turn = index;
      void this.deliver(partition, delivery);
      return true;
    }
    return false;
  }

  private async deliver(partition: OwnedPartition, delivery: Delivery): Promise<void> {
    this.inFlight += 1;
    delivery.attempt += 1;
    const disposition = await this.handle(delivery, partition.signal);
    this.inFlight -= 1;

    if (!this.holdings.holds(partition)) {
      if (disposition === 'commit') this.holdings.reportLostCommit(partition, Number(delivery.record.offset));
    } else if (disposition === 'commit') {
      partition.finish(delivery);
    } else if (disposition === 'retry' && !this.draining.aborted) {
      void this.backOff(partition, delivery);
    } else {
      partition.release(delivery);
    }
    this.changes.notify();
  }

  private async handle({ record, attempt }: Delivery, signal: AbortSignal): Promise<Disposition> {
    const { handle, lifecycle, logger } = this.context;
    const { topic, partition, offset } = record;
    if (record.value === null && OVERSIZED_BATCH_HEADER in record.headers) {
      logger.error('kafka_batch_too_large', { topic, partition, offset });
    }
    try {
      return await handle({ ...record, attempt, signal, draining: this.draining });
    } catch (error) {
      if (!signal.aborted) {
        logger.error('kafka_record_failed', { topic, partition, offset });
        lifecycle.fail('kafka_consumer_loop_failed', error);
      }
      return 'release';
    }
  }

  private async backOff(owned: OwnedPartition, delivery: Delivery): Promise<void> {
    const { record, attempt } = delivery;
    const { topic, partition, offset } = record;
    const delayMs = this.context.settings.backoffMs(attempt);
    this.context.logger.info('kafka_record_retry_scheduled', {
      topic,
      partition,
      offset,
      attempt,
      delay_ms: delayMs,
    });
    owned.backOff(delivery);
    await pause(delayMs, owned.signal);
    owned.retry(delivery);
    this.changes.notify();
  }
}
