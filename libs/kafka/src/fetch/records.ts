import type { FetchedMessage, FetchedPartition } from '../client/kafkajs-internals';
import { isStandIn } from './compression';
import { decodeHeaders } from './headers';

export interface KafkaRecord {
  topic: string;
  partition: number;
  offset: string;
  timestampMs: number;
  key: Buffer | null;
  value: Buffer | null;
  /** A repeated header gives its last value, and one without a value gives ''. */
  headers: Record<string, string>;
  /** This is the size of the headers, known without decoding them. */
  headerBytes?: number;
  /** The record is in the log, but its key, value and headers were not read. No producer can set this. */
  unread?: true;
}

export interface Page {
  records: KafkaRecord[];
  /** The next fetch starts here. Earlier offsets that are not in `records` hold nothing to read. */
  nextOffset: number;
  endOffset: number;
}

/** Each record is charged this much extra, so that empty ones count toward the limits too. */
const RECORD_OVERHEAD_BYTES = 256;

export function sizeOf({ key, value, headerBytes = 0 }: KafkaRecord): number {
  return (key?.length ?? 0) + (value?.length ?? 0) + headerBytes + RECORD_OVERHEAD_BYTES;
}

/** Leaves out transaction markers, and the records of aborted transactions. */
function* committedMessages({ messages, abortedTransactions }: FetchedPartition): Iterable<FetchedMessage> {
  const upcoming = abortedTransactions.toSorted((a, b) => Number(a.firstOffset) - Number(b.firstOffset));
  const abortedProducers = new Set<string>();
  for (const message of messages) {
    while (upcoming[0] && Number(upcoming[0].firstOffset) <= Number(message.offset)) {
      abortedProducers.add(upcoming[0].producerId);
      upcoming.shift();
    }
    const { producerId, inTransaction } = message.batchContext;
    if (message.isControlRecord) abortedProducers.delete(producerId);
    else if (!(inTransaction && abortedProducers.has(producerId))) yield message;
  }
}

/** Headers are decoded when they are first read, so that their cost falls on their record and not on the fetch. */
function recordOf(topic: string, partition: number, message: FetchedMessage): KafkaRecord {
  const { offset, timestamp, key, value } = message;
  const encoded = message.headers?.encoded;
  let headers: KafkaRecord['headers'] | undefined;
  return {
    topic,
    partition,
    offset,
    timestampMs: Number(timestamp),
    key,
    ...(isStandIn(value) ? { value: null, unread: true } : { value }),
    headerBytes: encoded?.length,
    get headers() {
      return (headers ??= encoded ? decodeHeaders(encoded) : {});
    },
  };
}

/** Kafka answers with whole batches, so the first may begin before the offset that was asked for. */
export function readPage(topic: string, fetchOffset: number, fetched: FetchedPartition): Page {
  const records = [...committedMessages(fetched)]
    .filter(({ offset }) => Number(offset) >= fetchOffset)
    .map((message) => recordOf(topic, fetched.partition, message));
  // A batch keeps its extent when compaction removes its last records.
  const lastBatch = fetched.messages.at(-1)?.batchContext;
  const nextOffset = lastBatch ? Number(lastBatch.firstOffset) + lastBatch.lastOffsetDelta + 1 : fetchOffset;
  return { records, nextOffset, endOffset: Number(fetched.lastStableOffset) };
}
