import type { CrashNotes } from './commit-notes';

/** One owner's early end is usually an ordinary kill. From the second on, the suspects are isolated. */
const STARTS_BEFORE_ISOLATION = 2;
/** A record is poison once the process has ended this many times in a row while it was handled in isolation. */
export const POISON_CRASHES = 3;
/** A backlog was not all in flight, so no further record is suspected once this many have finished. */
const FINISHES_THAT_END_SUSPICION = 64;
/** This bounds the notes. A record whose count is forgotten is found again. */
const MAX_COUNTED_RECORDS = 32;

/**
 * Tells which of a partition's records may have ended an earlier owner. A dying process writes nothing, so each
 * count is committed before the risk is taken, and taken back once it has passed.
 */
export class CrashHistory {
  private starts: number;
  private readonly crashes: Map<number, number>;
  /** Records from here on came after the takeover. It is known from the first fetch. */
  private suspectsEnd?: number;
  /** These suspects have begun, and the process has not yet outlived their work. */
  private readonly unproven = new Set<number>();
  private finishes = 0;
  private isolated?: number;
  private handlerThrew = false;
  /** An earlier owner ended early, perhaps by a record before this offset. It is known from the first fetch. */
  private doubtedUntil = 0;

  constructor(stored: CrashNotes) {
    this.starts = stored.starts;
    this.crashes = new Map(stored.crashes);
  }

  get notes(): CrashNotes {
    const { starts, crashes, isolated } = this;
    if (isolated === undefined) return { starts, crashes };
    return { starts, crashes: new Map(crashes).set(isolated, this.crashesOf(isolated) + 1) };
  }

  crashesOf(offset: number): number {
    return this.crashes.get(offset) ?? 0;
  }

  needsIsolation(offset: number): boolean {
    return this.crashes.has(offset) || (this.starts >= STARTS_BEFORE_ISOLATION && this.unproven.has(offset));
  }

  /** A crash can be counted only against a record that comes in its turn. */
  mustWaitForTurn(offset: number): boolean {
    return offset < this.doubtedUntil;
  }

  fetched(endOffset: number): void {
    if (this.suspectsEnd !== undefined) return;
    this.suspectsEnd = endOffset;
    if (this.starts > 0 || this.crashes.size > 0) this.doubtedUntil = endOffset;
    this.starts += 1;
  }

  begin(offset: number): void {
    if (this.isSuspect(offset)) this.unproven.add(offset);
  }

  /** Were the start cleared before such a record has proved harmless, each owner would run it early and die. */
  beginEarly(offset: number): void {
    if (offset < (this.suspectsEnd ?? 0)) this.unproven.add(offset);
  }

  /** From now on the notes count a crash against this record. */
  isolate(offset: number): void {
    this.isolated = offset;
    const [oldest] = this.crashes.keys();
    if (oldest !== undefined && oldest !== offset && this.crashes.size > MAX_COUNTED_RECORDS)
      this.crashes.delete(oldest);
  }

  /** Takes that count back, and leaves the record as suspect as it was. */
  withdraw(): void {
    this.isolated = undefined;
  }

  /** A poison record is not worked on, so outliving it proves nothing. */
  survived(offset: number): void {
    if (this.isolated === offset) this.withdraw();
    if (this.crashesOf(offset) < POISON_CRASHES) this.crashes.delete(offset);
    this.unproven.delete(offset);
  }

  /** A handler's error ends the process too, though by way of a drain. */
  threw(offset: number): void {
    this.handlerThrew = true;
    if (this.isolated !== offset) return;
    this.crashes.set(offset, this.crashesOf(offset) + 1);
    this.withdraw();
  }

  finish(offset: number): void {
    this.crashes.delete(offset);
    this.finishes += 1;
  }

  /** Ends the suspicion when no suspect is left. The offsets are those of the next to begin, in turn and early. */
  review(nextOffset: number, nextEarlyOffset = Infinity): void {
    if (this.suspectsEnd === undefined || this.unproven.size > 0 || this.isSuspect(nextOffset)) return;
    if (nextEarlyOffset >= this.suspectsEnd || this.doubtedUntil > 0) this.clearStarts();
  }

  clearStarts(): void {
    if (this.handlerThrew) return;
    this.starts = 0;
    this.suspectsEnd = 0;
  }

  private isSuspect(offset: number): boolean {
    return offset < (this.suspectsEnd ?? 0) && this.finishes < FINISHES_THAT_END_SUSPICION;
  }
}
