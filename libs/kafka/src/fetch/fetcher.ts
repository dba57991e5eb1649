import { pause } from '@cis/runtime';
import type { Cluster } from 'kafkajs';
import type { Changes } from '../client/changes';
import { isFailure } from '../client/failures';
import type { FetchResponse } from '../client/kafkajs-internals';
import { byTopic, logOffsets, partitionName, type TopicPartition } from '../client/partitions';
import type { KafkaSettings } from '../kafka.settings';
import { withInflateLimit } from './compression';
import { type Page, readPage } from './records';

/** Kafka sends a larger batch all the same when it is the first of a response. */
const PARTITION_BYTES = 1024 * 1024;
const RESPONSE_BYTES = 8 * PARTITION_BYTES;
const LONG_POLL_MS = 500;
/** A partition that resumes has to wait for the poll under way, so polls are short while one is paused. */
const SHORT_POLL_MS = 50;
const READ_COMMITTED = 1;
const LEADER_MOVED = [
  'NOT_LEADER_FOR_PARTITION',
  'FENCED_LEADER_EPOCH',
  'UNKNOWN_LEADER_EPOCH',
  'OFFSET_NOT_AVAILABLE',
];

export interface FetchTarget extends TopicPartition {
  readonly fetchOffset: number;
  readonly paused: boolean;
  accept(page: Page): void;
}

export interface FetchSource<Target extends FetchTarget> {
  targets(): Target[];
  /** The target's offset is not in the log, which now starts at `startOffset`. */
  outOfRange(target: Target, startOffset: number): void;
}

/** Keeps one fetch under way at each server that leads a partition which is not paused. */
export class Fetcher<Target extends FetchTarget> {
  private readonly busyLeaders = new Set<number>();
  private readonly stalledLeaders = new Set<number>();

  constructor(
    private readonly cluster: Cluster,
    private readonly source: FetchSource<Target>,
    private readonly changes: Changes,
    private readonly settings: KafkaSettings,
  ) {}

  /** Runs until the signal aborts or a fetch fails. */
  async run(signal: AbortSignal): Promise<void> {
    const failures: unknown[] = [];
    while (!signal.aborted) {
      if (failures.length > 0) throw failures[0];
      for (const [leader, targets] of Map.groupBy(this.source.targets(), (target) => this.leaderOf(target))) {
        if (this.busyLeaders.has(leader) || targets.every(({ paused }) => paused)) continue;
        this.busyLeaders.add(leader);
        void this.fetch(leader, targets, signal)
          .catch((error: unknown) => this.recover(error, targets, signal))
          .catch((error: unknown) => failures.push(error))
          .finally(() => {
            this.busyLeaders.delete(leader);
            this.changes.notify();
          });
      }
      await this.changes.next(signal);
    }
  }

  private leaderOf({ topic, partition }: Target): number {
    return (
      this.cluster.findTopicPartitionMetadata(topic).find((each) => each.partitionId === partition)?.leader ??
      -1
    );
  }

  private async fetch(leader: number, targets: Target[], signal: AbortSignal): Promise<void> {
    const asked = targets
      .filter(({ paused }) => !paused)
      .map((target) => ({ target, from: target.fetchOffset }));
    const maxBytes = this.stalledLeaders.delete(leader) ? RESPONSE_BYTES : PARTITION_BYTES;
    const request = {
      maxWaitTime: asked.length < targets.length ? SHORT_POLL_MS : LONG_POLL_MS,
      maxBytes: RESPONSE_BYTES,
      isolationLevel: READ_COMMITTED,
      topics: byTopic(
        asked.map(({ target: { topic, partition }, from }) => ({
          topic,
          partition,
          fetchOffset: String(from),
          maxBytes,
        })),
      ),
    };
    const server = await this.cluster.findBroker({ nodeId: String(leader) });
    const { responses } = (await withInflateLimit(this.settings.BROKER_KAFKA_MAX_INFLATED_BATCH_BYTES, () =>
      server.fetch(request),
    )) as FetchResponse;

    let advanced = false;
    let behind = false;
    for (const { target, from } of asked) {
      const fetched = responses
        .filter(({ topicName }) => topicName === target.topic)
        .flatMap(({ partitions }) => partitions)
        .find(({ partition }) => partition === target.partition);
      // While a partition changes leader, two fetches of it can be under way.
      if (!fetched || target.fetchOffset !== from) continue;
      const page = readPage(target.topic, from, fetched);
      advanced ||= page.nextOffset > from;
      behind ||= page.endOffset > from;
      target.accept(page);
    }
    if (behind && !advanced) {
      // Batches that compaction has emptied are answered at once and tell nothing: look further, and don't spin.
      this.stalledLeaders.add(leader);
      await pause(SHORT_POLL_MS, signal);
    }
  }

  private async recover(error: unknown, targets: Target[], signal: AbortSignal): Promise<void> {
    if (isFailure(error, 'KafkaJSOffsetOutOfRange')) {
      const target = targets.find((each) => partitionName(each) === partitionName(error as TopicPartition));
      if (!target) throw error;
      this.source.outOfRange(target, (await logOffsets(this.cluster, [target], 'start'))(target));
    } else if (isFailure(error, ...LEADER_MOVED)) {
      await pause(this.settings.BROKER_KAFKA_RETRY_BACKOFF_MS, signal);
      await this.cluster.refreshMetadata();
    } else {
      throw error;
    }
  }
}
