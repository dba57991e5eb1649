import { pause } from '@cis/runtime/core';
import type { Cluster } from 'kafkajs';
import type { Changes } from '../client/changes';
import { isFailure, isTransportFailure } from '../client/failures';
import { fetchFrom } from '../client/kafkajs-internals';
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
const NO_LEADER = -1;
/** A leader that is silent for this long may have been replaced. */
const OVERDUE_MS = 5000;
const LEADER_SEARCH_MS = 1000;
const LEADER_MOVED = [
  'NOT_LEADER_FOR_PARTITION',
  'FENCED_LEADER_EPOCH',
  'UNKNOWN_LEADER_EPOCH',
  'OFFSET_NOT_AVAILABLE',
];

export interface FetchTarget extends TopicPartition {
  readonly fetchOffset: number;
  readonly paused: boolean;
  /** It is fetched in the place of a target that is paused. */
  readonly standsIn?: boolean;
  accept(page: Page): void;
}

export interface FetchSource<Target extends FetchTarget> {
  targets(): Target[];
  /** This is called when the target's offset is no longer in the log, which now starts at `startOffset`. */
  outOfRange(target: Target, startOffset: number): void;
  /** This is told again and again which targets have no leader, or one that does not answer. */
  unreachable?(targets: Target[]): void;
}

/** Keeps one fetch under way at each server that leads a partition which is not paused. None waits for another. */
export class Fetcher<Target extends FetchTarget> {
  /** By leader, when the fetch under way began. */
  private readonly busySince = new Map<number, number>();
  private readonly failedLeaders = new Set<number>();
  private readonly stalledLeaders = new Set<number>();
  private readonly failures: unknown[] = [];
  private isSearching = false;

  constructor(
    private readonly cluster: Cluster,
    private readonly source: FetchSource<Target>,
    private readonly changes: Changes,
    private readonly settings: KafkaSettings,
  ) {}

  /** Runs until the signal aborts, a fetch is refused, or no server answers. */
  async run(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      if (this.failures.length > 0) throw this.failures[0];
      const byLeader = [...Map.groupBy(this.source.targets(), (target) => this.leaderOf(target))];
      for (const [leader, targets] of byLeader) {
        if (leader === NO_LEADER || this.busySince.has(leader) || targets.every(({ paused }) => paused))
          continue;
        this.busySince.set(leader, performance.now());
        void this.fetch(leader, targets, signal)
          .catch((error: unknown) => this.recover(error, leader, targets, signal))
          .catch((error: unknown) => this.failures.push(error))
          .finally(() => {
            this.busySince.delete(leader);
            this.changes.notify();
          });
      }
      const unreachable = byLeader.flatMap(([leader, targets]) => (this.answers(leader) ? [] : targets));
      this.source.unreachable?.(unreachable);
      if (unreachable.length > 0) void this.searchForLeaders(signal);
      await this.changes.next(signal, LEADER_SEARCH_MS);
    }
  }

  private leaderOf({ topic, partition }: Target): number {
    const partitions = this.cluster.findTopicPartitionMetadata(topic);
    return partitions.find((each) => each.partitionId === partition)?.leader ?? NO_LEADER;
  }

  private answers(leader: number): boolean {
    const isOverdue = performance.now() - (this.busySince.get(leader) ?? Infinity) > OVERDUE_MS;
    return leader !== NO_LEADER && !isOverdue && !this.failedLeaders.has(leader);
  }

  private async searchForLeaders(signal: AbortSignal): Promise<void> {
    if (this.isSearching) return;
    this.isSearching = true;
    await this.cluster.refreshMetadata().catch((error: unknown) => this.failures.push(error));
    this.changes.notify();
    await pause(LEADER_SEARCH_MS, signal);
    this.isSearching = false;
  }

  private async fetch(leader: number, targets: Target[], signal: AbortSignal): Promise<void> {
    const asked = targets
      .filter(({ paused }) => !paused)
      .map((target) => ({ target, from: target.fetchOffset }));
    const maxBytes = this.stalledLeaders.delete(leader) ? RESPONSE_BYTES : PARTITION_BYTES;
    const request = {
      maxWaitTime: targets.some(({ paused, standsIn }) => paused || standsIn) ? SHORT_POLL_MS : LONG_POLL_MS,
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
    const { responses } = await withInflateLimit(this.settings.BROKER_KAFKA_MAX_INFLATED_BATCH_BYTES, () =>
      fetchFrom(server, request),
    );
    this.failedLeaders.delete(leader);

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
      // Kafka answers at once, with no record, for batches that compaction has emptied. Pause so as not to
      // spin, then fetch further ahead.
      this.stalledLeaders.add(leader);
      await pause(SHORT_POLL_MS, signal);
    }
  }

  private async recover(
    error: unknown,
    leader: number,
    targets: Target[],
    signal: AbortSignal,
  ): Promise<void> {
    if (isFailure(error, 'KafkaJSOffsetOutOfRange')) {
      const target = targets.find((each) => partitionName(each) === partitionName(error as TopicPartition));
      if (!target) throw error;
      this.source.outOfRange(target, (await logOffsets(this.cluster, [target], 'start'))(target));
    } else if (isFailure(error, ...LEADER_MOVED)) {
      await pause(this.settings.BROKER_KAFKA_RETRY_BACKOFF_MS, signal);
      await this.cluster.refreshMetadata();
    } else if (isTransportFailure(error)) {
      this.failedLeaders.add(leader);
      this.changes.notify();
      await pause(LEADER_SEARCH_MS, signal);
    } else {
      throw error;
    }
  }
}
