import { setMaxListeners } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { FetchTarget } from '../fetch/fetcher';
import type { KafkaRecord, Page } from '../fetch/records';
import { type Checkpoint, OffsetLedger } from './offset-ledger';

/** Fetching pauses above this, and resumes while there is still work to bridge the fetch. */
const READ_AHEAD_BYTES = 1024 * 1024;
/** So that empty records count too. */
const RECORD_OVERHEAD_BYTES = 256;

export interface Delivery {
  readonly record: KafkaRecord;
  readonly sizeBytes: number;
  attempt: number;
}

function sizeOf({ key, value, headers }: KafkaRecord): number {
  const headerBytes = Object.entries(headers).flat().join('').length;
  return (key?.length ?? 0) + (value?.length ?? 0) + headerBytes + RECORD_OVERHEAD_BYTES;
}

/** One spell of owning a partition. If the partition is lost and comes back, it gets a new object. */
export class OwnedPartition implements FetchTarget {
  fetchOffset: number;
  endOffset: number;
  /** The size of the records that have begun and are not finished. */
  openBytes = 0;
  /** Finished, and not yet in a commit that Kafka has confirmed. */
  readonly uncommittedOffsets: number[] = [];

  private readonly ledger: OffsetLedger;
  private readonly work = new AbortController();
  private readonly waiting: Delivery[] = [];
  private readonly due: Delivery[] = [];
  private readonly released: Delivery[] = [];
  private readonly backingOff = new Set<Delivery>();
  private waitingBytes = 0;
  private dueGoesFirst = false;
  private revision = 0;
  private committedRevision = 0;
  /** What Kafka may hold from us: the last confirmed checkpoint, and any sent since. */
  private ownCheckpoints: (Checkpoint | undefined)[];

  constructor(
    readonly topic: string,
    readonly partition: number,
    start: Checkpoint,
    stored: Checkpoint | undefined,
  ) {
    this.ledger = new OffsetLedger(start);
    this.fetchOffset = start.offset;
    this.endOffset = start.offset;
    this.ownCheckpoints = [stored];
    setMaxListeners(0, this.work.signal);
  }

  get signal(): AbortSignal {
    return this.work.signal;
  }

  get paused(): boolean {
    return this.waitingBytes >= READ_AHEAD_BYTES;
  }

  get lag(): number {
    return Math.max(0, this.endOffset - this.ledger.firstUnfinished);
  }

  /** Infinity when no record waits for its turn or for another try. A record without a timestamp has -1. */
  get oldestWaitingTimestampMs(): number {
    return [...this.waiting.slice(0, 1), ...this.backingOff, ...this.due, ...this.released]
      .filter(({ record }) => record.timestampMs > 0)
      .reduce((oldest, { record }) => Math.min(oldest, record.timestampMs), Infinity);
  }

  get needsCommit(): boolean {
    return this.revision > this.committedRevision;
  }

  accept({ records, nextOffset, endOffset }: Page): void {
    for (const record of records) {
      if (this.ledger.isFinished(Number(record.offset))) continue;
      const sizeBytes = sizeOf(record);
      this.waiting.push({ record, sizeBytes, attempt: 0 });
      this.waitingBytes += sizeBytes;
    }
    this.fetchOffset = nextOffset;
    this.endOffset = endOffset;
    this.passGap();
  }

  /** Retries and new records take turns, so that neither starves the other. */
  take(mayBeginNew: boolean): Delivery | undefined {
    this.dueGoesFirst = !this.dueGoesFirst;
    if (this.dueGoesFirst && this.due.length > 0) return this.due.shift();
    return (mayBeginNew ? this.beginNext() : undefined) ?? this.due.shift();
  }

  finish({ record, sizeBytes }: Delivery): void {
    this.ledger.finish(Number(record.offset));
    this.uncommittedOffsets.push(Number(record.offset));
    this.openBytes -= sizeBytes;
    this.revision += 1;
    this.passGap();
  }

  backOff(delivery: Delivery): void {
    this.backingOff.add(delivery);
  }

  retry(delivery: Delivery): void {
    this.backingOff.delete(delivery);
    this.due.push(delivery);
  }

  release(delivery: Delivery): void {
    this.released.push(delivery);
  }

  retryReleased(): void {
    this.due.push(...this.released.splice(0));
  }

  abortWork(): void {
    this.work.abort();
  }

  prepareCommit(): { checkpoint: Checkpoint; confirm: () => void } {
    const { revision } = this;
    const { checkpoint } = this.ledger;
    const finishedCount = this.uncommittedOffsets.length;
    this.ownCheckpoints.push(checkpoint);
    const confirm = () => {
      this.committedRevision = revision;
      this.uncommittedOffsets.splice(0, finishedCount);
      this.ownCheckpoints = [checkpoint];
    };
    return { checkpoint, confirm };
  }

  /** False when someone else has committed since: the partition has been elsewhere, and this state is stale. */
  recognises(stored: Checkpoint | undefined): boolean {
    return this.ownCheckpoints.some((checkpoint) => isDeepStrictEqual(checkpoint, stored));
  }

  private beginNext(): Delivery | undefined {
    const [delivery] = this.waiting;
    if (!delivery || !this.ledger.hasRoomFor(Number(delivery.record.offset))) return undefined;
    this.waiting.shift();
    this.ledger.begin(Number(delivery.record.offset));
    this.waitingBytes -= delivery.sizeBytes;
    this.openBytes += delivery.sizeBytes;
    return delivery;
  }

  /** Without this, a transaction's closing marker would stay as lag for ever. */
  private passGap(): void {
    const nextOffset = Number(this.waiting[0]?.record.offset ?? this.fetchOffset);
    if (this.ledger.hasRoomFor(nextOffset) && this.ledger.skipTo(nextOffset)) this.revision += 1;
  }
}
