import { pause } from '@cis/runtime/core';
import type { Changes } from '../client/changes';
import type { KafkaRecord } from '../fetch/records';
import type { ConsumerContext, Disposition, InboundRecord } from './consumer.types';
import type { AssignedPartitions } from './assigned-partitions';
import { POISON_CRASHES } from './crash-history';
import type { Isolation } from './isolation';
import type { EarlyKind } from './look-ahead';
import type { PendingRecord, OwnedPartition } from './owned-partition';

/** A flood may hold all the bytes in flight, so the others have this share of that limit besides. */
const SPARE_BYTES_SHARE = 1 / 4;

function unread({ topic, partition, offset, timestampMs }: KafkaRecord): KafkaRecord {
  return { topic, partition, offset, timestampMs, key: null, value: null, headers: {}, unread: true };
}

/** Gives each item once with its index, beginning with the one after `index`. */
function after<Item>(index: number, items: Item[]): [number, Item][] {
  const entries = [...items.entries()];
  return [...entries.slice(index + 1), ...entries.slice(0, index + 1)];
}

/** Hands records to the application, within the limits and from each partition in turn. */
export class Dispatcher {
  inFlight = 0;
  private turn = 0;
  private earlyTurn = 0;
  private overtakerGoesFirst = false;
  private overtakerBytes = 0;
  /** Each of these records holds one of the `maxInFlight` slots. */
  private readonly slots = new Set<PendingRecord>();
  /** These records only wait, but keep their slot. An overtaker may use it meanwhile. */
  private readonly lenders = new Set<PendingRecord>();
  /** These records are in flight, but have given up their slot. */
  private readonly waiting = new Set<PendingRecord>();
  /** These urgent records are in flight ahead of their turn, and have slots of their own. */
  private readonly urgent = new Set<PendingRecord>();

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
      const isHeld = this.isolation.busy || this.context.streak.halted;
      if (!isHeld && mayStart() && (this.fillSlot() || this.startUrgent())) this.changes.notify();
      else await this.changes.next(this.draining);
    }
  }

  /** Overtakers and the records in turn get every other slot, so that neither starves. */
  private fillSlot(): boolean {
    const { maxInFlight } = this.context.options;
    if (this.slots.size >= maxInFlight)
      return this.slots.size - this.lenders.size < maxInFlight && this.startOvertaker();
    this.overtakerGoesFirst = !this.overtakerGoesFirst;
    return (this.overtakerGoesFirst && this.startOvertaker()) || this.startNext() || this.startOvertaker();
  }

  private startNext(): boolean {
    const { partitions } = this.assignment;
    const openBytes = partitions.reduce((sum, partition) => sum + partition.openBytes, 0);
    const maxBytes = this.context.settings.BROKER_KAFKA_MAX_IN_FLIGHT_BYTES;
    const spareBytes = maxBytes * SPARE_BYTES_SHARE;
    const hasRoom = (partition: OwnedPartition) =>
      openBytes < maxBytes + (partition.openBytes < spareBytes / partitions.length ? spareBytes : 0);
    for (const [index, partition] of after(this.turn, partitions)) {
      const pending = partition.take(hasRoom(partition));
      if (!pending) continue;
      this.turn = index;
      void this.deliver(partition, pending);
      return true;
    }
    return false;
  }

  private startOvertaker(): boolean {
    const maxBytes = this.context.settings.BROKER_KAFKA_MAX_IN_FLIGHT_BYTES * SPARE_BYTES_SHARE;
    return this.overtakerBytes < maxBytes && this.startEarly('overtaker');
  }

  private startUrgent(): boolean {
    return (
      this.urgent.size < this.context.settings.BROKER_KAFKA_MAX_URGENT_RECORDS && this.startEarly('urgent')
    );
  }

  private startEarly(kind: EarlyKind): boolean {
    for (const [index, partition] of after(this.earlyTurn, this.assignment.partitions)) {
      const pending = partition.takeEarly(kind);
      if (!pending) continue;
      this.earlyTurn = index;
      partition.lookAhead?.noteOutcome(pending.record, this.deliverEarly(partition, pending, kind));
      return true;
    }
    return false;
  }

  /** A record that is not finished is tried again in its turn. */
  private async deliverEarly(
    partition: OwnedPartition,
    pending: PendingRecord,
    kind: EarlyKind,
  ): Promise<Disposition> {
    const bytes = kind === 'overtaker' ? pending.sizeBytes : 0;
    this.inFlight += 1;
    this.overtakerBytes += bytes;
    (kind === 'urgent' ? this.urgent : this.slots).add(pending);
    this.isolation.beginWork(pending);
    const disposition = await this.handle(partition, pending);
    this.vacate(pending);
    this.overtakerBytes -= bytes;
    this.inFlight -= 1;
    void this.isolation.endWork(pending);
    this.changes.notify();
    return disposition;
  }

  private async workOn(partition: OwnedPartition, pending: PendingRecord): Promise<Disposition> {
    const early = partition.lookAhead?.reach(pending.record);
    if (early) {
      // Its early attempt may wait for hours, and has a place of its own.
      this.vacate(pending);
      return early.finally(() => partition.survived(pending));
    }
    const isSuspect = partition.history.needsIsolation(Number(pending.record.offset));
    if (!isSuspect) this.isolation.beginWork(pending);
    const mayBegin = !isSuspect || (await this.isolation.isolate(partition, pending));
    return mayBegin ? this.handle(partition, pending) : 'release';
  }

  private async deliver(partition: OwnedPartition, pending: PendingRecord): Promise<void> {
    this.inFlight += 1;
    this.slots.add(pending);
    pending.attempt += 1;
    const disposition = await this.workOn(partition, pending);
    this.vacate(pending);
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

  private vacate(pending: PendingRecord): void {
    for (const place of [this.slots, this.lenders, this.urgent, this.waiting]) place.delete(pending);
  }

  private freeSlot(pending: PendingRecord): boolean {
    if (this.waiting.size >= this.context.settings.BROKER_KAFKA_MAX_WAITING_RECORDS) return false;
    this.vacate(pending);
    this.waiting.add(pending);
    this.changes.notify();
    return true;
  }

  /** No more slots are lent than there are, since an overtaker that waits would lend its own again. */
  private lendSlot(pending: PendingRecord): void {
    if (!this.slots.has(pending) || this.lenders.size >= this.context.options.maxInFlight) return;
    this.lenders.add(pending);
    this.changes.notify();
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
  ): Pick<InboundRecord, 'freeSlot' | 'lendSlot' | 'whileWaiting' | 'maySetAside' | 'noteSuccess'> {
    const { streak } = this.context;
    const place = `${partition.topic}:${partition.partition}:${pending.record.offset}`;
    return {
      freeSlot: () => isHandling() && this.freeSlot(pending),
      lendSlot: () => isHandling() && this.lendSlot(pending),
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
