import type { Changes } from '../client/changes';
import type { Coordinator } from '../client/kafkajs-internals';
import { byTopic, partitionName, type TopicPartition } from '../client/partitions';
import type { ConsumerContext } from './consumer.types';
import type { OffsetAndMetadata } from './offset-ledger';
import { OwnedPartition } from './owned-partition';

/** Tracks the partitions that this member owns, and commits their offsets. */
export class AssignedPartitions {
  private readonly owned = new Map<string, OwnedPartition>();

  constructor(
    private readonly context: ConsumerContext,
    private readonly changes: Changes,
    private readonly onOffsetReset: () => void,
  ) {}

  get partitions(): OwnedPartition[] {
    return [...this.owned.values()];
  }

  get names(): string[] {
    return [...this.owned.keys()];
  }

  get needCommit(): boolean {
    return this.partitions.some(({ needsCommit }) => needsCommit);
  }

  holds(partition: OwnedPartition): boolean {
    return this.owned.get(partitionName(partition)) === partition;
  }

  /** Applies a new assignment, and returns the names of the partitions lost. Work goes on in those that stay. */
  async assign(assigned: TopicPartition[], coordinator: Coordinator): Promise<string[]> {
    const stored = await this.readCommitted(assigned, coordinator);
    const names = new Set(assigned.map(partitionName));
    const lost = [...this.owned].filter(
      ([name, held]) => !names.has(name) || !held.recognises(stored.get(name)),
    );
    for (const [, partition] of lost) this.drop(partition);
    for (const partition of this.partitions) partition.retryReleased();
    for (const each of assigned) {
      const name = partitionName(each);
      if (this.owned.has(name)) continue;
      // Only its leader knows where a log starts, and a join must not wait for one. The first fetch finds out.
      const start = stored.get(name) ?? { offset: 0, metadata: '' };
      this.owned.set(name, this.own(each, start, stored.get(name)));
    }
    this.changes.notify();
    return lost.map(([name]) => name);
  }

  /** Commits all finished work in one request. Kafka refuses it if the group has moved on to a new generation. */
  async commit(coordinator: Coordinator, memberId: string, groupGenerationId: number): Promise<void> {
    const commits = this.partitions
      .filter(({ needsCommit }) => needsCommit)
      .map((owned) => {
        const { position, confirm } = owned.prepareCommit();
        const { topic, partition } = owned;
        return {
          topic,
          partition,
          offset: String(position.offset),
          metadata: position.metadata,
          confirm,
        };
      });
    if (commits.length === 0) return;
    const { groupId } = this.context.options;
    await coordinator.offsetCommit({ groupId, groupGenerationId, memberId, topics: byTopic(commits) });
    for (const { confirm } of commits) confirm();
    this.changes.notify();
  }

  /** Resumes at the log's start, after retention deleted unread records or the topic was truncated or recreated. */
  outOfRange(owned: OwnedPartition, startOffset: number): void {
    if (!this.holds(owned)) return;
    const { topic, partition, fetchOffset, endOffset } = owned;
    const isNewToGroup = fetchOffset === 0 && owned.recognises(undefined);
    if (!isNewToGroup) {
      const fields = { topic, partition, offset: fetchOffset, resumed_at: startOffset };
      this.context.logger.error('kafka_offset_out_of_range', fields);
      this.onOffsetReset();
    }
    if (startOffset > fetchOffset && !isNewToGroup) {
      owned.accept({ records: [], nextOffset: startOffset, endOffset });
    } else {
      this.drop(owned);
      const start = { offset: startOffset, metadata: '' };
      this.owned.set(partitionName(owned), this.own(owned, start));
    }
  }

  dropAll(): void {
    for (const partition of this.partitions) this.drop(partition);
    this.changes.notify();
  }

  reportLostCommit({ topic, partition }: TopicPartition, offset: number): void {
    this.context.logger.warn(this.context.options.commitLostEvent, {
      topic,
      partition,
      offset: String(offset),
    });
  }

  private own({ topic, partition }: TopicPartition, start: OffsetAndMetadata, stored?: OffsetAndMetadata) {
    const { options, settings, streak } = this.context;
    const noting = options.findPoison ? { build: options.build, streak } : undefined;
    // One record at a time is how an operator asks for the order of the log.
    const rules = {
      isUrgent: options.isUrgent,
      senderOf: options.maxInFlight > 1 ? options.senderOf : undefined,
    };
    const looksAhead = settings.BROKER_KAFKA_MAX_URGENT_RECORDS > 0 && Object.values(rules).some(Boolean);
    return new OwnedPartition(topic, partition, start, stored, noting, looksAhead ? rules : undefined);
  }

  private drop(partition: OwnedPartition): void {
    this.owned.delete(partitionName(partition));
    partition.abortWork();
    for (const offset of partition.uncommittedOffsets) this.reportLostCommit(partition, offset);
  }

  private async readCommitted(
    assigned: TopicPartition[],
    coordinator: Coordinator,
  ): Promise<Map<string, OffsetAndMetadata>> {
    if (assigned.length === 0) return new Map();
    const { groupId } = this.context.options;
    const { responses } = await coordinator.offsetFetch({ groupId, topics: byTopic(assigned) });
    return new Map(
      responses.flatMap(({ topic, partitions }) =>
        partitions
          .filter(({ offset }) => Number(offset) >= 0)
          .map(({ partition, offset, metadata }) => [
            partitionName({ topic, partition }),
            { offset: Number(offset), metadata: metadata ?? '' },
          ]),
      ),
    );
  }
}
