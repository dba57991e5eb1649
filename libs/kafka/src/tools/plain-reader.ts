import { pause } from '@cis/runtime/core';
import { Changes } from '../client/changes';
import { KafkaClient } from '../client/kafka-client';
import { logOffsets, partitionsOf, type TopicPartition } from '../client/partitions';
import { Fetcher } from '../fetch/fetcher';
import type { KafkaRecord, Page } from '../fetch/records';
import type { KafkaSettings } from '../kafka.settings';
import { withClient } from './admin';

const RECONNECT_DELAY_MS = 200;
const CATCH_UP_TIMEOUT_MS = 60_000;

class Cursor {
  readonly topic: string;
  readonly partition: number;
  readonly paused = false;

  constructor(
    { topic, partition }: TopicPartition,
    public fetchOffset: number,
    private readonly onRecord: (record: KafkaRecord) => void,
  ) {
    this.topic = topic;
    this.partition = partition;
  }

  accept({ records, nextOffset }: Page): void {
    this.fetchOffset = nextOffset;
    // The listener runs outside the fetch loop, where its error would pass for an outage and be swallowed.
    for (const record of records) queueMicrotask(() => this.onRecord(record));
  }
}

/** Follows topics from their start or their end, for tools and tests. It joins no group, and waits out any outage. */
export class PlainReader {
  /** Stays empty when the reader has a listener. */
  readonly records: KafkaRecord[] = [];

  private readonly changes = new Changes();
  private readonly closed = new AbortController();
  private cursors: Cursor[] = [];
  private following?: Promise<void>;

  private constructor(
    private readonly settings: KafkaSettings,
    private readonly topics: readonly string[],
  ) {}

  static async open(
    settings: KafkaSettings,
    topics: readonly string[],
    onRecord?: (record: KafkaRecord) => void,
    from: 'start' | 'end' = 'start',
  ): Promise<PlainReader> {
    const reader = new PlainReader(settings, topics);
    const listener = onRecord ?? ((record: KafkaRecord) => void reader.records.push(record));
    reader.cursors = await withClient(settings, async (client) => {
      const cluster = await client.cluster(topics);
      const partitions = partitionsOf(cluster, topics);
      const offsetOf = await logOffsets(cluster, partitions, from);
      return partitions.map((partition) => new Cursor(partition, offsetOf(partition), listener));
    });
    reader.following = reader.follow();
    return reader;
  }

  /** Resolves when all that was published before the call has been read. */
  async caughtUp(): Promise<void> {
    const logEnd = await withClient(this.settings, async (client) =>
      logOffsets(await client.cluster(this.topics), this.cursors, 'end'),
    );
    const reached = () => this.cursors.every((cursor) => cursor.fetchOffset >= logEnd(cursor));
    await this.changes.until(
      reached,
      AbortSignal.any([this.closed.signal, AbortSignal.timeout(CATCH_UP_TIMEOUT_MS)]),
    );
    if (!reached()) throw new Error(`The reader did not reach the end of ${this.topics.join(', ')}`);
  }

  async close(): Promise<void> {
    this.closed.abort();
    await this.following;
  }

  private async follow(): Promise<void> {
    const { signal } = this.closed;
    const source = {
      targets: () => this.cursors,
      outOfRange: (cursor: Cursor, startOffset: number) => void (cursor.fetchOffset = startOffset),
    };
    while (!signal.aborted) {
      const client = new KafkaClient(this.settings);
      try {
        await new Fetcher(await client.cluster(this.topics), source, this.changes, this.settings).run(signal);
      } catch {
        await pause(RECONNECT_DELAY_MS, signal);
      } finally {
        client.close();
      }
    }
  }
}
