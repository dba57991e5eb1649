import { pause } from '@cis/runtime/core';
import type { Changes } from '../client/changes';
import type { KafkaRecord } from '../fetch/records';
import type { ConsumerContext, Disposition, InboundRecord } from './consumer.types';
import type { AssignedPartitions } from './assigned-partitions';
import { POISON_CRASHES } from './crash-history';
import type { Isolation } from './isolation';
import type { PendingRecord, OwnedPartition } from './owned-partition';

function unread({ topic, partition, offset, timestampMs }: KafkaRecord): KafkaRecord {
  return { topic, partition, offset, timestampMs, key: null, value: null, headers: {}, unread: true };
}

/** Hands records to the application, within the limits and from each partition in turn. */
export class Dispatcher {
  inFlight = 0;
  private turn = 0;
  /** These records are in flight, but hold no slot. */
  private readonly waiting = new Set<PendingRecord>();
  /** These urgent records are in flight ahead of their turn, and have slots of their own. */
  private readonly early = new Set<PendingRecord>();

  constructor(
    private readonly context: ConsumerContext,
    private readonly assignment: AssignedPartitions,
    private readonly changes: Changes,
    private readonly draining: AbortSignal,
    private readonly isolation: Isolation,
  ) {}

  /** Runs until the drain begins. `mayStart` is asked before each record. */
  async run(mayStart: () => boolean): Promise<void> {
    while (!this.draining.aborted) {
      const hasSlot = this.inFlight - this.waiting.size - this.early.size < this.context.options.maxInFlight;
      const isHeld = this.isolation.busy || this.context.streak.halted;
      if (!isHeld && mayStart() && ((hasSlot && this.startNext()) || this.startEarly()))
        this.changes.notify();
      else await this.changes.next(this.draining);
    }
  }

  private startNext(): boolean {
    const { partitions } = this.assignment;
    const openBytes = partitions.reduce((sum, partition) => sum + partition.openBytes, 0);
    const hasRoom = openBytes < this.context.settings.BROKER_KAFKA_MAX_IN_FLIGHT_BYTES;
    for (let step = 1; step <= partitions.length; step++) {
      const index = (this.turn + step) % partitions.length;
      const partition = partitions[index];
      const pending = partition?.take(hasRoom);
      if (!partition || !pending) continue;
      this.turn = index;
      void this.deliver(partition, pending);
      return true;
    }
    return false;
  }

  private startEarly(): boolean {
    if (this.early.size >= this.context.settings.BROKER_KAFKA_MAX_URGENT_RECORDS) return false;
    for (const partition of this.assignment.partitions) {
      const pending = partition.takeEarly();
      if (!pending) continue;
      partition.lookAhead?.noteOutcome(pending.record, this.deliverEarly(partition, pending));
      return true;
    }
    return false;
  }

  /** A record that is not finished is tried again in its turn. */
  private async deliverEarly(partition: OwnedPartition, pending: PendingRecord): Promise<Disposition> {
    this.inFlight += 1;
    this.early.add(pending);
    this.isolation.beginWork(pending);
    const disposition = await this.handle(partition, pending);
    this.early.delete(pending);
    this.waiting.delete(pending);
    this.inFlight -= 1;
    void this.isolation.endWork(pending);
    this.changes.notify();
    return disposition;
  }

  private async workOn(partition: OwnedPartition, pending: PendingRecord): Promise<Disposition> {
    const early = partition.lookAhead?.reach(pending.record);
    if (early) return early.finally(() => partition.survived(pending));
    const isSuspect = partition.history.needsIsolation(Number(pending.record.offset));
    if (!isSuspect) this.isolation.beginWork(pending);
    const mayBegin = !isSuspect || (await this.isolation.isolate(partition, pending));
    return mayBegin ? this.handle(partition, pending) : 'release';
  }

  private async deliver(partition: OwnedPartition, pending: PendingRecord): Promise<void> {
    this.inFlight += 1;
    pending.attempt += 1;
    const disposition = await this.workOn(partition, pending);
    this.waiting.delete(pending);
    this.inFlight -= 1;

    if (!this.assignment.holds(partition)) {
      if (disposition === 'commit')
        this.assignment.reportLostCommit(partition, Number(pending.record.offset));
    } else if (disposition === 'commit') {
      partition.finish(pending);
    } else if (disposition === 'retry' && !this.draining.aborted) {
      void this.backOff(partition, pending);
    } else {
      partition.release(pending);
    }
    void this.isolation.endWork(pending);
    this.changes.notify();
  }

  private freeSlot(pending: PendingRecord): boolean {
    if (this.waiting.size >= this.context.settings.BROKER_KAFKA_MAX_WAITING_RECORDS) return false;
    this.early.delete(pending);
    this.waiting.add(pending);
    this.changes.notify();
    return true;
  }

  private async whileWaiting<Result>(
    partition: OwnedPartition,
    pending: PendingRecord,
    wait: () => Promise<Result>,
  ): Promise<Result> {
    partition.survived(pending);
    if (partition.needsCommit) this.changes.notify();
    await this.isolation.endWork(pending);
    try {
      return await wait();
    } finally {
      await this.isolation.resumeWork(pending, partition.signal);
    }
  }

  /** A handler may call these after it has answered, and they must then hold no slot and no turn. */
  private controlsFor(
    partition: OwnedPartition,
    pending: PendingRecord,
    isHandling: () => boolean,
  ): Pick<InboundRecord, 'freeSlot' | 'whileWaiting' | 'maySetAside' | 'noteSuccess'> {
    const { streak } = this.context;
    const place = `${partition.topic}:${partition.partition}:${pending.record.offset}`;
    return {
      freeSlot: () => isHandling() && this.freeSlot(pending),
      whileWaiting: (wait) => (isHandling() ? this.whileWaiting(partition, pending, wait) : wait()),
      maySetAside: (sender = place) => (pending.maySetAside ||= streak.addDefect(sender)),
      noteSuccess: (sender) => streak.addSuccess(sender),
    };
  }

  private async handle(owned: OwnedPartition, pending: PendingRecord): Promise<Disposition> {
    const { handle, lifecycle, logger } = this.context;
    const { record, attempt } = pending;
    const { topic, partition, offset } = record;
    const { signal, history } = owned;
    const crashes = history.crashesOf(Number(offset));
    const poison = crashes >= POISON_CRASHES;
    if (poison) logger.error('kafka_poison_record', { topic, partition, offset, crashes });
    if (record.unread) logger.error('kafka_batch_too_large', { topic, partition, offset });
    let handling = true;
    try {
      const disposition = await handle({
        ...(crashes > POISON_CRASHES ? unread(record) : record),
        ...this.controlsFor(owned, pending, () => handling),
        attempt,
        signal,
        draining: this.draining,
        poison,
      });
      owned.survived(pending);
      return disposition;
    } catch (error) {
      if (!signal.aborted) {
        history.threw(Number(offset));
        logger.error('kafka_record_failed', { topic, partition, offset });
        lifecycle.fail('kafka_consumer_loop_failed', error);
      }
      return 'release';
    } finally {
      handling = false;
    }
  }

  private async backOff(owned: OwnedPartition, pending: PendingRecord): Promise<void> {
    const { record, attempt } = pending;
    const { topic, partition, offset } = record;
    const delayMs = this.context.settings.backoffMs(attempt);
    this.context.logger.info('kafka_record_retry_scheduled', {
      topic,
      partition,
      offset,
      attempt,
      delay_ms: delayMs,
    });
    owned.backOff(pending);
    await pause(delayMs, owned.signal);
    owned.retry(pending);
    this.changes.notify();
  }
}
