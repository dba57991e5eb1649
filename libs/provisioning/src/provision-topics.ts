import { ensureTopics, KafkaSettings, type TopicDefinition } from '@cis/kafka';
import { TopicSettings, type SettingsReader } from '@cis/runtime';
import { chatTopics } from './chat-topics';

const DAY_MS = 86_400_000;
/** Previews hold chat text and whole prompts, so they are kept only briefly. */
const PREVIEW_RETENTION_MS = 3_600_000;

export interface TopicOptions {
  partitions: number;
  /** The default is the cluster's own. */
  replicationFactor?: number;
  /** For the topics that carry chats, new or not. Without it, their retention is left as it is. */
  topicRetentionDays?: number;
}

export async function provisionTopics(
  read: SettingsReader,
  { partitions, replicationFactor, topicRetentionDays }: TopicOptions,
): Promise<string[]> {
  const topics = read(TopicSettings);
  const kafka = read(KafkaSettings);
  const withChats = chatTopics(topics);
  const names = new Set([
    ...withChats,
    topics.CONTENT_INTELLIGENCE_FLOW_CANCELLATIONS_TOPIC,
    topics.CONTENT_INTELLIGENCE_FLOW_CANCELLATION_RECEIPTS_TOPIC,
  ]);

  function retentionMsOf(name: string): number | undefined {
    if (name === topics.CONTENT_INTELLIGENCE_PROMPT_LAB_RESULTS_TOPIC) return PREVIEW_RETENTION_MS;
    return topicRetentionDays && withChats.includes(name) ? topicRetentionDays * DAY_MS : undefined;
  }

  function definitionOf(name: string): TopicDefinition {
    const config = { 'max.message.bytes': String(kafka.BROKER_KAFKA_MAX_REQUEST_SIZE_BYTES) };
    const topic = { name, partitions, replicationFactor, config };
    const retentionMs = retentionMsOf(name);
    if (retentionMs === undefined) return topic;
    return {
      ...topic,
      config: { ...config, 'retention.ms': String(retentionMs) },
      // Retention removes only whole segments, so they must roll often. MSK Serverless does not let us say so.
      preferredConfig: { 'segment.ms': String(Math.min(retentionMs, DAY_MS)) },
    };
  }

  await ensureTopics(kafka, [...names].map(definitionOf));
  return [...names];
}
