import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Environment, Logger, settingsFrom } from '@cis/runtime';
import { KafkaSettings } from '../kafka.settings';
import { ensureTopics, type TopicDefinition } from '../tools/admin';

export function testSettings(overrides: Environment = {}): KafkaSettings {
  return settingsFrom(KafkaSettings, {
    KAFKA_BOOTSTRAP_SERVERS: process.env.CIS_TEST_KAFKA_BROKERS,
    BROKER_KAFKA_HEARTBEAT_INTERVAL_MS: '100',
    BROKER_KAFKA_RETRY_BACKOFF_MS: '20',
    BROKER_KAFKA_CONSUMER_RESTART_MAX_BACKOFF_SECONDS: '1',
    ...overrides,
  });
}

export async function newTopic(definition: Partial<TopicDefinition> = {}): Promise<string> {
  const name = `kafka-test-${randomUUID()}`;
  await ensureTopics(testSettings(), [{ name, partitions: 1, ...definition }]);
  return name;
}

export async function waitFor(condition: () => boolean | Promise<boolean>): Promise<void> {
  const giveUpAt = performance.now() + 40_000;
  while (!(await condition())) {
    if (performance.now() > giveUpAt) throw new Error(`Never came true: ${condition.toString()}`);
    await sleep(10);
  }
}

export class RecordedLog {
  readonly lines: Record<string, unknown>[] = [];
  readonly logger = Logger.create('test', 'debug', {
    write: (line) => this.lines.push(JSON.parse(line) as Record<string, unknown>),
  });

  events(event: string): Record<string, unknown>[] {
    return this.lines.filter((line) => line.event === event);
  }

  async waitFor(event: string, count = 1): Promise<void> {
    await waitFor(() => this.events(event).length >= count).catch(() => {
      throw new Error(`${event} is not among: ${this.lines.map((line) => line.event).join(' ')}`);
    });
  }
}
