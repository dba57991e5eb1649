import type { FetchTarget } from '../fetch/fetcher';
import type { KafkaRecord, Page } from '../fetch/records';
import type { Disposition, KafkaConsumerOptions } from './consumer.types';
import { Overtakers } from './overtakers';

export type LookAheadRules = Pick<KafkaConsumerOptions, 'isUrgent' | 'senderOf'>;
export type EarlyKind = 'urgent' | 'overtaker';

/** Each record that is held keeps the memory of its fetch. */
const MAX_HELD_RECORDS = 64;

/**
 * Reads on through a partition's backlog for records that may be handled before their turn: urgent ones, and
 * those behind another sender's flood. It commits nothing. Each record still comes in its turn, and is then
 * finished by its early outcome.
 */
export class LookAhead implements FetchTarget {
  readonly topic: string;
  readonly partition: number;
  readonly standsIn = true;
  private seenUntil = 0;
  private isGivenUp = false;
  private readonly urgent: KafkaRecord[] = [];
  private readonly overtakers: Overtakers | undefined;
  private readonly outcomes = new Map<string, Promise<Disposition>>();

  constructor(
    private readonly inTurn: FetchTarget,
    private readonly rules: LookAheadRules,
  ) {
    this.overtakers = rules.senderOf && new Overtakers(rules.senderOf);
    this.topic = inTurn.topic;
    this.partition = inTurn.partition;
  }

  get fetchOffset(): number {
    return Math.max(this.seenUntil, this.inTurn.fetchOffset);
  }

  /** No record before this offset will still go early. */
  get nextOffset(): number {
    const unseen = this.isGivenUp ? Infinity : this.fetchOffset;
    return Math.min(
      unseen,
      Number(this.urgent[0]?.offset ?? Infinity),
      this.overtakers?.firstOffset ?? Infinity,
    );
  }

  get paused(): boolean {
    return this.isGivenUp || this.urgent.length >= MAX_HELD_RECORDS;
  }

  accept({ records, nextOffset }: Page): void {
    for (const record of records) {
      if (Number(record.offset) < this.seenUntil) continue;
      if (this.rules.isUrgent?.(record)) this.urgent.push(record);
      else this.overtakers?.consider(record);
    }
    this.seenUntil = Math.max(this.seenUntil, nextOffset);
  }

  /** The log is no longer what it was, and the reading in turn will deal with that. */
  giveUp(): void {
    this.isGivenUp = true;
  }

  /** Takes the oldest record of that kind that `mayGoEarly` allows. Those before it wait for their turn. */
  take(kind: EarlyKind, mayGoEarly: (offset: number) => boolean): KafkaRecord | undefined {
    const next = () => (kind === 'urgent' ? this.urgent.shift() : this.overtakers?.take());
    for (let record; (record = next());) if (mayGoEarly(Number(record.offset))) return record;
    return undefined;
  }

  noteOutcome({ offset }: KafkaRecord, outcome: Promise<Disposition>): void {
    this.outcomes.set(offset, outcome);
  }

  /** The record's turn has come. Gives its outcome if it went early. */
  reach({ offset }: KafkaRecord): Promise<Disposition> | undefined {
    while (Number(this.urgent[0]?.offset) <= Number(offset)) this.urgent.shift();
    this.overtakers?.reach(Number(offset));
    const outcome = this.outcomes.get(offset);
    this.outcomes.delete(offset);
    return outcome;
  }
}
