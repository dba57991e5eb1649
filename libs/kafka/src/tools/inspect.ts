import { ConfigResourceTypes, ConfigSource } from 'kafkajs';
import { KafkaClient } from '../client/kafka-client';
import type { KafkaSettings } from '../kafka.settings';

export interface KafkaInventory {
  topics: Set<string>;
  /** Returns each topic's configuration by name, or only what is set on the topic itself. The topics must exist. */
  configs(
    topics: readonly string[],
    scope?: 'effective' | 'own',
  ): Promise<Map<string, Record<string, string>>>;
  memberCount(groupId: string): Promise<number>;
}

/**
 * Inspects the cluster once, without waiting out an outage. It names no missing topic to the server, which
 * might then create it.
 */
export async function inspectKafka<Result>(
  settings: KafkaSettings,
  look: (inventory: KafkaInventory) => Result | Promise<Result>,
): Promise<Result> {
  const client = new KafkaClient(settings);
  try {
    const admin = await client.admin();
    return await look({
      topics: new Set(await admin.listTopics()),
      async configs(topics, scope) {
        if (topics.length === 0) return new Map();
        const { resources } = await admin.describeConfigs({
          resources: topics.map((name) => ({ type: ConfigResourceTypes.TOPIC, name })),
          includeSynonyms: false,
        });
        return new Map(
          resources.map(({ resourceName, configEntries }) => [
            resourceName,
            Object.fromEntries(
              configEntries
                .filter(({ configSource }) => scope !== 'own' || configSource === ConfigSource.TOPIC_CONFIG)
                .map(({ configName, configValue }) => [configName, configValue]),
            ),
          ]),
        );
      },
      memberCount: async (groupId) => (await admin.describeGroups([groupId])).groups[0]?.members.length ?? 0,
    });
  } finally {
    client.close();
  }
}
