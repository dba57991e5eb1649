import { inspectKafka, KafkaSettings } from '@cis/kafka';
import { settingsFrom, TopicSettings } from '@cis/runtime';
import type { TestSystem } from '../harness';

export function brokersInGroup({ settings }: TestSystem): Promise<number> {
  const group = settingsFrom(TopicSettings, settings).CONTENT_INTELLIGENCE_FLOW_RUNS_CONSUMER_GROUP;
  return inspectKafka(settingsFrom(KafkaSettings, settings), (kafka) => kafka.memberCount(group));
}
