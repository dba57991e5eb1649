import type { FetchedMessage, FetchedPartition } from '../client/kafkajs-internals';

export interface KafkaRecord {
  topic: string;
  partition: number;
  offset: string;
  timestampMs: number;
  key: Buffer | null;
  value: Buffer | null;
  /** A repeated header gives its last value, and one without a value gives ''. */
  headers: Record<string, string>;
}

export interface Page {
  records: KafkaRecord[];
  /** Where the next fetch starts. The offsets before it that are not in `records` hold nothing to read. */
  nextOffset: number;
  endOffset: number;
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

function textHeaders(headers: FetchedMessage['headers']): Record<string, string> {
  return Object.fromEntries(
    Object.entries(headers).map(([name, values]) => [name, [values].flat().at(-1)?.toString() ?? '']),
  );
}

/** Kafka answers with whole batches, so the first may begin before the offset that was asked for. */
export function readPage(topic: string, fetchOffset: number, fetched: FetchedPartition): Page {
  const records = [...committedMessages(fetched)]
    .filter(({ offset }) => Number(offset) >= fetchOffset)
    .map(({ offset, timestamp, key, value, headers }) => ({
      topic,
      partition: fetched.partition,
      offset,
      timestampMs: Number(timestamp),
      key,
      value,
      headers: textHeaders(headers),
    }));
  // A batch keeps its extent when compaction removes its last records.
  const lastBatch = fetched.messages.at(-1)?.batchContext;
  const nextOffset = lastBatch ? Number(lastBatch.firstOffset) + lastBatch.lastOffsetDelta + 1 : fetchOffset;
  return { records, nextOffset, endOffset: Number(fetched.lastStableOffset) };
}
