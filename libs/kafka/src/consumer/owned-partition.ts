import { setMaxListeners } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { FetchTarget } from '../fetch/fetcher';
import { type KafkaRecord, type Page, sizeOf } from '../fetch/records';
import { decodeNotes, encodeNotes, joinMetadata, NO_NOTES, splitMetadata } from './commit-notes';
import { CrashHistory } from './crash-history';
import type { DefectStreak } from './defect-streak';
import { type EarlyKind, LookAhead, type LookAheadRules } from './look-ahead';
import { type OffsetAndMetadata, OffsetLedger } from './offset-ledger';

/** Fetching pauses above this, and resumes while there is still work to bridge the fetch. */
const READ_AHEAD_BYTES = 1024 * 1024;

export interface PendingRecord {
  readonly record: KafkaRecord;
  readonly sizeBytes: number;
  attempt: number;
  /** Its defect is in the streak, and is not counted again if its dead letter has to be tried again. */
  maySetAside?: boolean;
}

/**
 * Holds a partition's state for one period of ownership. If the partition is lost and comes back, it gets a
 * new object.
 */
export class OwnedPartition implements FetchTarget {
  fetchOffset: number;
  endOffset: number;
  /** This is the total size of the records that have begun and are not finished. */
  openBytes = 0;
  /** These offsets are finished, but not yet in a commit that Kafka has confirmed. */
  readonly uncommittedOffsets: number[] = [];
  readonly history: CrashHistory;
  readonly lookAhead: LookAhead | undefined;

  private readonly ledger: OffsetLedger;
  private readonly work = new AbortController();
  private readonly waiting: PendingRecord[] = [];
  private readonly due: PendingRecord[] = [];
  private readonly released: PendingRecord[] = [];
  private readonly backingOff = new Set<PendingRecord>();
  private waitingBytes = 0;
  private dueGoesFirst = false;
  private revision = 0;
  private committedRevision = 0;
  /** This is undefined while a commit with other notes is unconfirmed, since Kafka may hold either. */
  private committedNotes?: string;
  private startIsCommitted = false;
  /** Kafka may hold any of these from this member: the last confirmed commit, and those sent since. */
  private ownCommits: (OffsetAndMetadata | undefined)[];

  constructor(
    readonly topic: string,
    readonly partition: number,
    start: OffsetAndMetadata,
    stored: OffsetAndMetadata | undefined,
    /** Without this, no crash and no defect is noted in a commit. */
    private readonly noting?: { build: string; streak: DefectStreak },
    rules?: LookAheadRules,
  ) {
    this.lookAhead = rules && new LookAhead(this, rules);
    const { notes, ranges } = splitMetadata(start.metadata);
    const noted = noting ? decodeNotes(noting.build, notes) : NO_NOTES;
    this.ledger = new OffsetLedger({ offset: start.offset, metadata: ranges });
    this.history = new CrashHistory(noted);
    this.committedNotes = notes;
    noting?.streak.merge(noted);
    this.fetchOffset = start.offset;
    this.endOffset = start.offset;
    this.ownCommits = [stored];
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

  /** Returns Infinity when no record waits for its turn or for a retry. A record without a timestamp has -1. */
  get oldestWaitingTimestampMs(): number {
    return [...this.waiting.slice(0, 1), ...this.backingOff, ...this.due, ...this.released]
      .filter(({ record }) => record.timestampMs > 0)
      .reduce((oldest, { record }) => Math.min(oldest, record.timestampMs), Infinity);
  }

  get needsCommit(): boolean {
    return this.revision > this.committedRevision || !this.notesAreCommitted;
  }

  get notesAreCommitted(): boolean {
    return this.notes === this.committedNotes;
  }

  /** A partition that has read enough for now is searched further for records that may go early. */
  get fetchTarget(): OwnedPartition | LookAhead {
    return (this.paused && this.lookAhead) || this;
  }

  accept(page: Page): void {
    const { records, nextOffset, endOffset } = page;
    this.lookAhead?.accept(page);
    for (const record of records) {
      if (this.ledger.isFinished(Number(record.offset))) continue;
      const sizeBytes = sizeOf(record);
      this.waiting.push({ record, sizeBytes, attempt: 0 });
      this.waitingBytes += sizeBytes;
    }
    this.fetchOffset = nextOffset;
    this.endOffset = endOffset;
    if (this.noting) this.history.fetched(endOffset);
    this.passGap();
  }

  /** Retries and new records take turns, so that neither starves the other. */
  take(mayBeginNew: boolean): PendingRecord | undefined {
    // The first record may end the process at once, so this start has to be counted before it.
    this.startIsCommitted ||= this.waiting.length > 0 && this.notesAreCommitted;
    if (!this.startIsCommitted) return undefined;
    this.dueGoesFirst = !this.dueGoesFirst;
    if (this.dueGoesFirst && this.due.length > 0) return this.due.shift();
    return (mayBeginNew ? this.beginNext() : undefined) ?? this.due.shift();
  }

  /** Takes a record whose turn has not come. */
  takeEarly(kind: EarlyKind): PendingRecord | undefined {
    this.startIsCommitted ||= this.waiting.length > 0 && this.notesAreCommitted;
    if (!this.startIsCommitted) return undefined;
    const record = this.lookAhead?.take(
      kind,
      (offset) => !this.ledger.isFinished(offset) && !this.history.mustWaitForTurn(offset),
    );
    if (!record) return undefined;
    this.history.beginEarly(Number(record.offset));
    return { record, sizeBytes: sizeOf(record), attempt: 1 };
  }

  /** The process has outlived the work on this record, whether or not the record is finished. */
  survived({ record }: PendingRecord): void {
    this.history.survived(Number(record.offset));
    this.history.review(this.nextOffset, this.lookAhead?.nextOffset);
  }

  finish({ record, sizeBytes }: PendingRecord): void {
    this.history.finish(Number(record.offset));
    this.ledger.finish(Number(record.offset));
    this.uncommittedOffsets.push(Number(record.offset));
    this.openBytes -= sizeBytes;
    this.revision += 1;
    this.passGap();
  }

  backOff(pending: PendingRecord): void {
    this.backingOff.add(pending);
  }

  retry(pending: PendingRecord): void {
    this.backingOff.delete(pending);
    this.due.push(pending);
  }

  release(pending: PendingRecord): void {
    this.released.push(pending);
  }

  retryReleased(): void {
    this.due.push(...this.released.splice(0));
  }

  abortWork(): void {
    this.work.abort();
  }

  prepareCommit(): { position: OffsetAndMetadata; confirm: () => void } {
    const { revision, notes } = this;
    const { offset, metadata: ranges } = this.ledger.position;
    const position = { offset, metadata: joinMetadata(notes, ranges) };
    if (notes !== this.committedNotes) this.committedNotes = undefined;
    const finishedCount = this.uncommittedOffsets.length;
    this.ownCommits.push(position);
    const confirm = () => {
      this.committedRevision = revision;
      this.committedNotes = notes;
      this.uncommittedOffsets.splice(0, finishedCount);
      this.ownCommits = [position];
    };
    return { position, confirm };
  }

  /** Returns false when another member has committed since, which means that this state is stale. */
  recognises(stored: OffsetAndMetadata | undefined): boolean {
    return this.ownCommits.some((position) => isDeepStrictEqual(position, stored));
  }

  private get notes(): string {
    const { noting, history } = this;
    return noting ? encodeNotes(noting.build, { ...history.notes, ...noting.streak.notes }) : '';
  }

  private get nextOffset(): number {
    return Number(this.waiting[0]?.record.offset ?? this.fetchOffset);
  }

  private beginNext(): PendingRecord | undefined {
    const [pending] = this.waiting;
    if (!pending || !this.ledger.hasRoomFor(Number(pending.record.offset))) return undefined;
    this.waiting.shift();
    this.ledger.begin(Number(pending.record.offset));
    this.history.begin(Number(pending.record.offset));
    this.waitingBytes -= pending.sizeBytes;
    this.openBytes += pending.sizeBytes;
    return pending;
  }

  /** Without this, a transaction's closing marker would stay as lag for ever. */
  private passGap(): void {
    const { nextOffset } = this;
    this.history.review(nextOffset, this.lookAhead?.nextOffset);
    if (this.ledger.hasRoomFor(nextOffset) && this.ledger.skipTo(nextOffset)) this.revision += 1;
  }
}
