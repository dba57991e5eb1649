import { pause } from '@cis/runtime/core';
import { Changes } from '../client/changes';
import { KafkaClient } from '../client/kafka-client';
import { logOffsets, partitionName, partitionsOf, type TopicPartition } from '../client/partitions';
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

/** Follows topics from their start, their end or given offsets. It joins no group, and waits out any outage. */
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
    private readonly onRecord = (record: KafkaRecord): void => void this.records.push(record),
  ) {}

  static async open(
    settings: KafkaSettings,
    topics: readonly string[],
    onRecord?: (record: KafkaRecord) => void,
    from: 'start' | 'end' | readonly { partition: number; offset: number }[] = 'start',
  ): Promise<PlainReader> {
    const reader = new PlainReader(settings, topics, onRecord);
    reader.cursors = await withClient(settings, async (client) => {
      const cluster = await client.cluster(topics);
      const partitions = partitionsOf(cluster, topics);
      const [edge, given] = typeof from === 'string' ? [from, []] : ['start' as const, from];
      const offsetOf = await logOffsets(cluster, partitions, edge);
      return partitions.map((place) => {
        const { offset = 0 } = given.find(({ partition }) => partition === place.partition) ?? {};
        return new Cursor(place, Math.max(offset, offsetOf(place)), reader.onRecord);
      });
    });
    reader.following = reader.follow();
    return reader;
  }

  /** Resolves when all that was published before the call has been read. */
  async caughtUp(timeoutMs = CATCH_UP_TIMEOUT_MS): Promise<void> {
    const logEnd = await withClient(this.settings, async (client) =>
      logOffsets(await client.cluster(this.topics), this.cursors, 'end'),
    );
    const reached = () => this.cursors.every((cursor) => cursor.fetchOffset >= logEnd(cursor));
    await this.changes.until(reached, AbortSignal.any([this.closed.signal, AbortSignal.timeout(timeoutMs)]));
    if (!reached()) throw new Error(`The reader did not reach the end of ${this.topics.join(', ')}`);
  }

  async close(): Promise<void> {
    this.closed.abort();
    await this.following;
  }

  /** All that a new partition holds was published after the reader opened. */
  private addNew(partitions: TopicPartition[]): void {
    const known = new Set(this.cursors.map(partitionName));
    const added = partitions.filter((partition) => !known.has(partitionName(partition)));
    this.cursors.push(...added.map((partition) => new Cursor(partition, 0, this.onRecord)));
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
        const cluster = await client.cluster(this.topics);
        this.addNew(partitionsOf(cluster, this.topics));
        const stale = AbortSignal.timeout(this.settings.BROKER_KAFKA_METADATA_MAX_AGE_MS);
        await new Fetcher(cluster, source, this.changes, this.settings).run(AbortSignal.any([signal, stale]));
      } catch {
        await pause(RECONNECT_DELAY_MS, signal);
      } finally {
        client.close();
      }
    }
  }
}
