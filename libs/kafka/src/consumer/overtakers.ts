import type { KafkaRecord } from '../fetch/records';

/** A sender floods a partition once it has sent this many records more than all others together. */
const FLOOD_LEAD = 32;
/** The lead is capped, so that an old flood does not hide the next. */
const MAX_LEAD = 2 * FLOOD_LEAD;
/** Each record that is held keeps the memory of its fetch. */
const MAX_HELD_RECORDS = 64;
const MAX_HELD_OF_SENDER = 8;
const MAX_RECORD_BYTES = 1024 * 1024;

/** Finds the records that wait behind one sender's flood. Those that it has no room for wait for their turn. */
export class Overtakers {
  private held: { record: KafkaRecord; sender: string }[] = [];
  private leader = { sender: '', lead: 0 };
  private flood = { sender: '', lastOffset: -1 };
  private reachedOffset = -1;

  constructor(private readonly senderOf: (record: KafkaRecord) => string | undefined) {}

  /** Is given each record once, in the order of the log. */
  consider(record: KafkaRecord): void {
    const sender = this.senderOf(record);
    if (sender === undefined) return;
    this.vote(sender);
    if (this.leader.sender === sender && this.leader.lead >= FLOOD_LEAD)
      this.flood = { sender, lastOffset: Number(record.offset) };

    const isBehindFlood = sender !== this.flood.sender && this.flood.lastOffset > this.reachedOffset;
    if (isBehindFlood && this.hasRoomFor(record, sender)) this.held.push({ record, sender });
  }

  take(): KafkaRecord | undefined {
    return this.held.shift()?.record;
  }

  /** The turn of the record at this offset has come. */
  reach(offset: number): void {
    this.reachedOffset = Math.max(this.reachedOffset, offset);
    this.held = this.held.filter(({ record }) => Number(record.offset) > offset);
  }

  /** This is the Boyer-Moore majority vote, which needs no count for each sender. */
  private vote(sender: string): void {
    if (this.leader.lead === 0) this.leader.sender = sender;
    this.leader.lead = Math.min(this.leader.lead + (this.leader.sender === sender ? 1 : -1), MAX_LEAD);
  }

  private hasRoomFor({ value }: KafkaRecord, sender: string): boolean {
    return (
      (value?.length ?? 0) <= MAX_RECORD_BYTES &&
      this.held.length < MAX_HELD_RECORDS &&
      this.held.filter((other) => other.sender === sender).length < MAX_HELD_OF_SENDER
    );
  }
}
