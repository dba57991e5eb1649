import type { Changes } from '../client/changes';
import type { ConsumerContext } from './consumer.types';
import type { Membership } from './membership';
import type { OwnedPartition, PendingRecord } from './owned-partition';

/** Work that outlasts this is held up by a dependency, and a suspect does not wait for it any longer. */
const QUIET_TIMEOUT_MS = 30_000;
/** A suspect that has done no harm in this time is only waiting, and must not hold up the others. */
const ISOLATION_TIMEOUT_MS = 120_000;

interface Suspect {
  readonly partition: OwnedPartition;
  readonly pending: PendingRecord;
  alone?: boolean;
  timer?: NodeJS.Timeout;
}

/** Lets a suspect be the only record that the process works on, so that a crash can be counted against it. */
export class Isolation {
  /** These records are in flight, and are not merely waiting. */
  private readonly working = new Set<PendingRecord>();
  private suspect?: Suspect;

  constructor(
    private readonly context: ConsumerContext,
    private readonly changes: Changes,
    private readonly draining: AbortSignal,
    private readonly membership: Pick<Membership, 'unsteady'>,
  ) {}

  /** No record may start while this is true. */
  get busy(): boolean {
    return this.suspect !== undefined;
  }

  beginWork(pending: PendingRecord): void {
    this.working.add(pending);
  }

  /** Resolves when the record may be handed over, or with false if a drain began or its partition was lost. */
  async isolate(partition: OwnedPartition, pending: PendingRecord): Promise<boolean> {
    const suspect: Suspect = (this.suspect = { partition, pending });
    const { topic, partition: index, offset } = pending.record;
    const stopped = AbortSignal.any([partition.signal, this.draining]);
    const patience = AbortSignal.timeout(QUIET_TIMEOUT_MS);
    await this.changes.until(() => this.working.size === 0, AbortSignal.any([stopped, patience]));
    if (patience.aborted) this.working.clear();
    suspect.alone = true;

    // In an outage a record spends long in its calls, where an ordinary kill would be counted against it.
    // A member that loses its session cannot take a count back, and to the next owner that looks like a crash.
    const counted = !this.membership.unsteady && (await this.context.health.failing('ready')).length === 0;
    if (counted) partition.history.isolate(Number(offset));
    await this.commitNotes(partition, stopped);
    if (stopped.aborted) return false;

    const crashes = partition.history.crashesOf(Number(offset));
    this.context.logger.info('kafka_record_isolated', { topic, partition: index, offset, crashes, counted });
    suspect.timer = setTimeout(() => {
      partition.survived(pending);
      void this.endWork(pending);
    }, ISOLATION_TIMEOUT_MS);
    return true;
  }

  /** The record has ended, or only waits from now on. Resolves when no crash would be counted against it. */
  async endWork(pending: PendingRecord): Promise<void> {
    this.working.delete(pending);
    if (this.suspect?.pending === pending) await this.release(this.suspect);
    else if (this.busy) this.changes.notify();
  }

  /** A record whose wait is over goes before the next suspect. */
  async resumeWork(pending: PendingRecord, signal: AbortSignal): Promise<void> {
    this.working.add(pending);
    await this.changes.until(() => !this.suspect?.alone, signal);
  }

  /** Until Kafka has the count taken back, another record's crash would be counted against this one. */
  private async release(suspect: Suspect): Promise<void> {
    const { partition, timer } = suspect;
    clearTimeout(timer);
    partition.history.withdraw();
    await this.commitNotes(partition, partition.signal);
    if (this.suspect === suspect) this.suspect = undefined;
    this.changes.notify();
  }

  private commitNotes(partition: OwnedPartition, signal: AbortSignal): Promise<void> {
    this.changes.notify();
    return this.changes.until(() => partition.notesAreCommitted, signal);
  }
}
