import { type Admin, ConfigResourceTypes, ConfigSource } from 'kafkajs';
import { isFailure } from '../client/failures';
import { KafkaClient } from '../client/kafka-client';
import { logOffsets, partitionsOf } from '../client/partitions';
import type { KafkaSettings } from '../kafka.settings';
import { patiently } from './retry';

export interface TopicDefinition {
  name: string;
  partitions: number;
  /** The default is the cluster's own. */
  replicationFactor?: number;
  config?: Readonly<Record<string, string>>;
  /** This is left out where the cluster refuses it, as a hosted one may. */
  preferredConfig?: Readonly<Record<string, string>>;
}

const CONFIG_REFUSALS = ['INVALID_CONFIG', 'INVALID_REQUEST', 'POLICY_VIOLATION'];

export function withClient<Result>(
  settings: KafkaSettings,
  work: (client: KafkaClient) => Promise<Result>,
): Promise<Result> {
  return patiently(async () => {
    const client = new KafkaClient(settings);
    try {
      return await work(client);
    } finally {
      client.close();
    }
  });
}

function entriesOf(config: Readonly<Record<string, string>> = {}): { name: string; value: string }[] {
  return Object.entries(config).map(([name, value]) => ({ name, value }));
}

/** Kafka replaces a topic's whole configuration, so what an operator has set is sent along. */
async function applyConfig(admin: Admin, { name, config = {} }: TopicDefinition): Promise<void> {
  const resource = { type: ConfigResourceTypes.TOPIC, name };
  const { resources } = await admin.describeConfigs({ resources: [resource], includeSynonyms: false });
  const present = Object.fromEntries(
    resources
      .flatMap(({ configEntries }) => configEntries)
      .filter(({ configSource }) => configSource === ConfigSource.TOPIC_CONFIG)
      .map(({ configName, configValue }) => [configName, configValue]),
  );
  if (Object.entries(config).every(([key, value]) => present[key] === value)) return;
  const configEntries = entriesOf({ ...present, ...config });
  await admin.alterConfigs({ validateOnly: false, resources: [{ ...resource, configEntries }] });
}

async function createTopic(admin: Admin, { name, partitions, replicationFactor, config }: TopicDefinition) {
  const topic = {
    topic: name,
    numPartitions: partitions,
    replicationFactor,
    configEntries: entriesOf(config),
  };
  try {
    await admin.createTopics({ topics: [topic], waitForLeaders: false });
  } catch (error) {
    // kafkajs reports only "Topic creation errors", and keeps the reason in a list.
    throw isFailure(error, 'KafkaJSAggregateError') ? (error as AggregateError).errors[0] : error;
  }
}

async function withPreferences(topic: TopicDefinition, apply: (topic: TopicDefinition) => Promise<void>) {
  try {
    await apply({ ...topic, config: { ...topic.preferredConfig, ...topic.config } });
  } catch (error) {
    if (!topic.preferredConfig || !isFailure(error, ...CONFIG_REFUSALS)) throw error;
    await apply(topic);
  }
}

/**
 * Creates the topics that are missing, applies `config` to those that exist, and waits until every partition
 * answers. The partitions and replicas of an existing topic are left alone: changing them moves keys and data.
 */
export async function ensureTopics(
  settings: KafkaSettings,
  topics: readonly TopicDefinition[],
): Promise<void> {
  await withClient(settings, async (client) => {
    const admin = await client.admin();
    const existing = new Set(await admin.listTopics());
    for (const topic of topics) {
      const apply = existing.has(topic.name) ? applyConfig : createTopic;
      await withPreferences(topic, (definition) => apply(admin, definition));
    }
  });
  const names = topics.map(({ name }) => name);
  await withClient(settings, async (client) => {
    const cluster = await client.cluster(names);
    await logOffsets(cluster, partitionsOf(cluster, names), 'end');
  });
}

/** Returns the offsets in partition order. A partition without a commit gives 0. */
export function committedOffsets(
  settings: KafkaSettings,
  groupId: string,
  topic: string,
): Promise<{ partition: number; offset: number; metadata: string | null }[]> {
  return withClient(settings, async (client) => {
    const admin = await client.admin();
    return (await admin.fetchOffsets({ groupId, topics: [topic] }))
      .flatMap(({ partitions }) => partitions)
      .map(({ partition, offset, metadata }) => ({
        partition,
        offset: Math.max(0, Number(offset)),
        metadata,
      }))
      .sort((a, b) => a.partition - b.partition);
  });
}

/** Returns the offsets in partition order. */
export function endOffsets(
  settings: KafkaSettings,
  topic: string,
): Promise<{ partition: number; offset: number }[]> {
  return withClient(settings, async (client) => {
    const cluster = await client.cluster([topic]);
    const partitions = partitionsOf(cluster, [topic]);
    const logEnd = await logOffsets(cluster, partitions, 'end');
    return partitions.map((each) => ({ partition: each.partition, offset: logEnd(each) }));
  });
}
