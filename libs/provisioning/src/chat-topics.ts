import { CONTRACT_VERSIONS } from '@cis/contracts';
import { inspectKafka, type KafkaInventory, type KafkaSettings } from '@cis/kafka';
import type { TopicSettings } from '@cis/runtime';

/** Kafka's own default, for a cluster that does not show the value. */
const DEFAULT_SEGMENT_MS = 7 * 86_400_000;

export interface TopicRetention {
  topic: string;
  /** This is null where time removes nothing: the retention is unlimited, or the topic is only compacted. */
  retention_ms: number | null;
  /** The longest that a record stays. Kafka removes whole segments, so it is the retention plus a segment's age. */
  expires_within_ms: number | null;
  /** The topic has no retention of its own, and follows the cluster's default. */
  inherited: boolean;
}

export function resultTopics(topics: TopicSettings): string[] {
  return [...new Set(CONTRACT_VERSIONS.map(({ number }) => topics.resultsTopic(number)))];
}

/** A name that ends in `.v1` stands for all versions, so that CP can move on before the broker is told to. */
function runTopics(topics: TopicSettings): string[] {
  return topics.flowRunTopics.flatMap((name) =>
    CONTRACT_VERSIONS.map(({ number }) => name.replace(/\.v1$/, `.v${number}`)),
  );
}

/** These topics hold chats, what is written about them, or the ids of their messages. */
export function chatTopics(topics: TopicSettings): string[] {
  return [
    ...new Set([
      ...runTopics(topics),
      ...resultTopics(topics),
      topics.CONTENT_INTELLIGENCE_FLOW_DIAGNOSTICS_TOPIC,
      topics.CONTENT_INTELLIGENCE_FLOW_RUNS_DLQ_TOPIC,
      topics.CONTENT_INTELLIGENCE_PROMPT_LAB_RESULTS_TOPIC,
    ]),
  ];
}

/** Works like `readChatRetention`, on a connection that is open. */
export async function chatRetentionIn(
  inventory: KafkaInventory,
  topics: TopicSettings,
): Promise<TopicRetention[]> {
  const existing = chatTopics(topics).filter((name) => inventory.topics.has(name));
  const [effective, own] = await Promise.all([
    inventory.configs(existing),
    inventory.configs(existing, 'own'),
  ]);
  return existing.map((topic) => {
    const config = effective.get(topic) ?? {};
    const retentionMs = Number(config['retention.ms']);
    const expires =
      retentionMs >= 0 && Number.isSafeInteger(retentionMs) && config['cleanup.policy']?.includes('delete');
    return {
      topic,
      retention_ms: expires ? retentionMs : null,
      expires_within_ms: expires ? retentionMs + Number(config['segment.ms'] ?? DEFAULT_SEGMENT_MS) : null,
      inherited: own.get(topic)?.['retention.ms'] === undefined,
    };
  });
}

/** Reads the retention of each chat topic that exists. It asks Kafka once, and does not wait out an outage. */
export function readChatRetention(kafka: KafkaSettings, topics: TopicSettings): Promise<TopicRetention[]> {
  return inspectKafka(kafka, (inventory) => chatRetentionIn(inventory, topics));
}
