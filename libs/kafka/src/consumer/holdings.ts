import type { Cluster } from 'kafkajs';
import type { Changes } from '../client/changes';
import type { Coordinator } from '../client/kafkajs-internals';
import { byTopic, logOffsets, partitionName, type TopicPartition } from '../client/partitions';
import type { ConsumerContext } from './consumer.types';
import type { Checkpoint } from './offset-ledger';
import { OwnedPartition } from './owned-partition';

/** The partitions that this member owns, and their checkpoints in Kafka. */
export class Holdings {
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

  /** Takes up an assignment. Work goes on where the partition stays. Gives the names of the partitions lost. */
  async assign(assigned: TopicPartition[], cluster: Cluster, coordinator: Coordinator): Promise<string[]> {
    const stored = await this.readCheckpoints(assigned, coordinator);
    const neverCommitted = assigned.filter((each) => !stored.has(partitionName(each)));
    const logStart = await logOffsets(cluster, neverCommitted, 'start');

    const names = new Set(assigned.map(partitionName));
    const lost = [...this.owned].filter(
      ([name, held]) => !names.has(name) || !held.recognises(stored.get(name)),
    );
    for (const [, partition] of lost) this.drop(partition);
    for (const partition of this.partitions) partition.retryReleased();
    for (const each of assigned) {
      const name = partitionName(each);
      if (this.owned.has(name)) continue;
      const start = stored.get(name) ?? { offset: logStart(each), metadata: '' };
      this.owned.set(name, new OwnedPartition(each.topic, each.partition, start, stored.get(name)));
    }
    this.changes.notify();
    return lost.map(([name]) => name);
  }

  /** One request for all that has finished. Kafka refuses it if the generation has passed. */
  async commit(coordinator: Coordinator, memberId: string, groupGenerationId: number): Promise<void> {
    const commits = this.partitions
      .filter(({ needsCommit }) => needsCommit)
      .map((owned) => {
        const { checkpoint, confirm } = owned.prepareCommit();
        const { topic, partition } = owned;
        return {
          topic,
          partition,
          offset: String(checkpoint.offset),
          metadata: checkpoint.metadata,
          confirm,
        };
      });
    if (commits.length === 0) return;
    const { groupId } = this.context.options;
    await coordinator.offsetCommit({ groupId, groupGenerationId, memberId, topics: byTopic(commits) });
    for (const { confirm } of commits) confirm();
    this.changes.notify();
  }

  /** Retention deleted records before they were read, or the topic was cut short or created anew. */
  outOfRange(owned: OwnedPartition, startOffset: number): void {
    if (!this.holds(owned)) return;
    const { topic, partition, fetchOffset, endOffset } = owned;
    this.context.logger.error('kafka_offset_out_of_range', {
      topic,
      partition,
      offset: fetchOffset,
      resumed_at: startOffset,
    });
    this.onOffsetReset();
    if (startOffset > fetchOffset) {
      owned.accept({ records: [], nextOffset: startOffset, endOffset });
    } else {
      this.drop(owned);
      const start = { offset: startOffset, metadata: '' };
      this.owned.set(partitionName(owned), new OwnedPartition(topic, partition, start, undefined));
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

  private drop(partition: OwnedPartition): void {
    this.owned.delete(partitionName(partition));
    partition.abortWork();
    for (const offset of partition.uncommittedOffsets) this.reportLostCommit(partition, offset);
  }

  private async readCheckpoints(
    assigned: TopicPartition[],
    coordinator: Coordinator,
  ): Promise<Map<string, Checkpoint>> {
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
