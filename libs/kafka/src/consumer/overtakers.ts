import { type KafkaRecord, sizeOf } from '../fetch/records';

/** A sender floods a partition once it has sent this many records more than all others together. */
const FLOOD_LEAD = 32;
/** The lead is capped, so that an old flood does not hide the next. */
const MAX_LEAD = 2 * FLOOD_LEAD;
const MAX_HELD_RECORDS = 1024;
const MAX_HELD_OF_SENDER = 8;
const MAX_HELD_BYTES = 8 * 1024 * 1024;
/** With this, one sender takes half of the bytes at most. */
const MAX_RECORD_BYTES = 512 * 1024;

/** A record as it was fetched keeps the memory of its whole fetch. */
function copyOf(record: KafkaRecord): KafkaRecord {
  const { key, value } = record;
  return { ...record, key: key && Buffer.from(key), value: value && Buffer.from(value) };
}

/** Finds the records that wait behind one sender's flood. Those that it has no room for wait for their turn. */
export class Overtakers {
  private readonly held: { record: KafkaRecord; sender: string }[] = [];
  private heldBytes = 0;
  private leader = { sender: '', lead: 0 };
  private flood = { sender: '', lastOffset: -1 };
  private reachedOffset = -1;

  constructor(private readonly senderOf: (record: KafkaRecord) => string | undefined) {}

  get firstOffset(): number {
    return Number(this.held[0]?.record.offset ?? Infinity);
  }

  /** Is given each record once, in the order of the log. */
  consider(record: KafkaRecord): void {
    const sender = this.senderOf(record);
    if (sender === undefined) return;
    this.vote(sender);
    const isFlooded = this.leader.lead >= FLOOD_LEAD;
    if (isFlooded && this.leader.sender === sender)
      this.flood = { sender, lastOffset: Number(record.offset) };

    // A flood that has all begun may still hold every slot.
    const isBehindFlood =
      sender !== this.flood.sender && (isFlooded || this.flood.lastOffset > this.reachedOffset);
    if (!isBehindFlood || !this.hasRoomFor(sizeOf(record), sender)) return;
    this.held.push({ record: copyOf(record), sender });
    this.heldBytes += sizeOf(record);
  }

  take(): KafkaRecord | undefined {
    const record = this.held.shift()?.record;
    if (record) this.heldBytes -= sizeOf(record);
    return record;
  }

  /** The turn of the record at this offset has come. */
  reach(offset: number): void {
    this.reachedOffset = Math.max(this.reachedOffset, offset);
    while (this.firstOffset <= offset) this.take();
  }

  /** This is the Boyer-Moore majority vote, which needs no count for each sender. */
  private vote(sender: string): void {
    if (this.leader.lead === 0) this.leader.sender = sender;
    this.leader.lead = Math.min(this.leader.lead + (this.leader.sender === sender ? 1 : -1), MAX_LEAD);
  }

  private hasRoomFor(bytes: number, sender: string): boolean {
    return (
      bytes <= MAX_RECORD_BYTES &&
      this.heldBytes + bytes <= MAX_HELD_BYTES &&
      this.held.length < MAX_HELD_RECORDS &&
      this.held.filter((other) => other.sender === sender).length < MAX_HELD_OF_SENDER
    );
  }
}
