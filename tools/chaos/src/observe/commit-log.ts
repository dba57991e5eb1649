import type { KafkaRecord } from '@cis/kafka';
import type { Commit } from '../history';

/** Kafka's own log of every commit. Asking for the group's offsets would show only the latest. */
export const COMMIT_LOG_TOPIC = '__consumer_offsets';

const OFFSET_COMMIT_KEY = 1;
const VALUE_WITH_PLAIN_STRINGS = 3;
const VALUE_WITH_COMPACT_STRINGS = 4;

class Bytes {
  private position = 0;

  constructor(private readonly buffer: Buffer) {}

  take(length: number): Buffer {
    return this.buffer.subarray(this.position, (this.position += length));
  }

  integer(length: 2 | 4 | 8): number {
    return parseInt(this.take(length).toString('hex'), 16);
  }

  string(): string {
    return this.take(this.integer(2)).toString();
  }

  /** Its length plus one comes first, seven bits to a byte. */
  compactString(): string {
    let length = 0;
    for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
      byte = this.take(1).readUInt8();
      length |= (byte & 0x7f) << shift;
    }
    return this.take(length - 1).toString();
  }
}

/** Undefined for the log's other records, which describe groups. */
export function readCommit(record: Pick<KafkaRecord, 'key' | 'value'>): Commit | undefined {
  if (!record.key || !record.value) return undefined;
  const [key, value] = [new Bytes(record.key), new Bytes(record.value)];
  if (key.integer(2) !== OFFSET_COMMIT_KEY) return undefined;
  const [, topic, partition] = [key.string(), key.string(), key.integer(4)];

  const version = value.integer(2);
  if (version !== VALUE_WITH_PLAIN_STRINGS && version !== VALUE_WITH_COMPACT_STRINGS)
    throw new Error(`Kafka logs commits in version ${version}, which this reader does not know`);
  const offset = value.integer(8);
  value.take(4); // The leader's epoch.
  const metadata = version === VALUE_WITH_COMPACT_STRINGS ? value.compactString() : value.string();
  return { topic, partition, offset, metadata, atMs: value.integer(8) };
}
