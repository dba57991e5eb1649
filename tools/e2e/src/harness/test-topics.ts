import type { DeadLetter, FlowDiagnosticEnvelope, FlowResultEnvelope } from '@cis/contracts';
import {
  committedOffsets,
  endOffsets,
  KafkaSettings,
  PlainProducer,
  PlainReader,
  type Compression,
  type KafkaRecord,
  type PlainMessage,
} from '@cis/kafka';
import { settingsFrom, TopicSettings } from '@cis/runtime';
import { resultTopics, type Settings } from '@cis/stack/system';
import { waitFor, type WaitOptions } from './wait-for';

export interface TestRecord extends Omit<KafkaRecord, 'key' | 'offset'> {
  key: string | null;
  offset: number;
  /** Undefined where the value is not JSON. */
  json: unknown;
}

export type SendOptions = Omit<PlainMessage, 'value'> & { topic?: string; compression?: Compression };

function parsed(value: Buffer | null): unknown {
  try {
    return JSON.parse(value?.toString() ?? '');
  } catch {
    return undefined;
  }
}

function topicNames(topics: TopicSettings) {
  return {
    runs: (version = 1) => topics.flowRunTopics[version - 1] ?? String(topics.flowRunTopics[0]),
    results: (version = 1) => topics.resultsTopic(version),
    diagnostics: topics.CONTENT_INTELLIGENCE_FLOW_DIAGNOSTICS_TOPIC,
    dlq: topics.CONTENT_INTELLIGENCE_FLOW_RUNS_DLQ_TOPIC,
    promptLabResults: topics.CONTENT_INTELLIGENCE_PROMPT_LAB_RESULTS_TOPIC,
    cancellations: topics.CONTENT_INTELLIGENCE_FLOW_CANCELLATIONS_TOPIC,
    receipts: topics.CONTENT_INTELLIGENCE_FLOW_CANCELLATION_RECEIPTS_TOPIC,
  };
}

/** Control Plane's side of Kafka. */
export abstract class TestTopics {
  readonly topics: ReturnType<typeof topicNames>;
  private readonly topicSettings: TopicSettings;
  private readonly kafka: KafkaSettings;
  private readonly producer: PlainProducer;
  private readonly readers = new Map<string, Promise<PlainReader>>();

  constructor(readonly settings: Settings) {
    this.topicSettings = settingsFrom(TopicSettings, settings);
    this.topics = topicNames(this.topicSettings);
    this.kafka = settingsFrom(KafkaSettings, settings);
    this.producer = new PlainProducer(this.kafka);
  }

  /** What a failed wait shows. */
  protected abstract evidence(): string;

  waitFor<T>(what: string, probe: Parameters<typeof waitFor<T>>[1], options?: WaitOptions): Promise<T> {
    return waitFor(what, probe, { evidence: () => this.evidence(), ...options });
  }

  /** An object is sent as JSON; text, bytes and null as they are. */
  send(value: object | string | null, options: SendOptions = {}) {
    const isRaw = value === null || typeof value === 'string' || Buffer.isBuffer(value);
    return this.producer.send({
      topic: this.topics.runs(),
      ...options,
      value: isRaw ? value : JSON.stringify(value),
    });
  }

  /** Everything published on the topics up to now, in the order read. */
  async records(...topics: string[]): Promise<TestRecord[]> {
    const key = topics.join();
    const opening = this.readers.get(key) ?? PlainReader.open(this.kafka, topics);
    this.readers.set(key, opening);
    const reader = await opening.catch((error: unknown) => {
      this.readers.delete(key);
      throw error;
    });
    await reader.caughtUp();
    return reader.records.map((record) => ({
      ...record,
      key: record.key?.toString() ?? null,
      offset: Number(record.offset),
      json: parsed(record.value),
    }));
  }

  waitForRecord(topic: string, matches: (record: TestRecord) => boolean = () => true): Promise<TestRecord> {
    return this.waitFor(`a record on ${topic}`, async () => (await this.records(topic)).find(matches));
  }

  results(requestId?: string): Promise<FlowResultEnvelope[]> {
    return this.envelopes(resultTopics(this.topicSettings), requestId);
  }

  diagnostics(requestId?: string): Promise<FlowDiagnosticEnvelope[]> {
    return this.envelopes([this.topics.diagnostics], requestId);
  }

  async deadLetters(): Promise<DeadLetter[]> {
    return (await this.records(this.topics.dlq)).map(({ json }) => json as DeadLetter);
  }

  /** Gives the request's `count`-th result, on whichever version's topic. */
  waitForResult(
    requestId: string,
    { count = 1, ...options }: WaitOptions & { count?: number } = {},
  ): Promise<FlowResultEnvelope> {
    return this.waitFor(
      `result ${count} of ${requestId}`,
      async () => (await this.results(requestId))[count - 1],
      options,
    );
  }

  waitForDiagnostic(
    requestId: string,
    eventType?: FlowDiagnosticEnvelope['event_type'],
  ): Promise<FlowDiagnosticEnvelope> {
    return this.waitFor(`a diagnostic of ${requestId}`, async () =>
      (await this.diagnostics(requestId)).find(({ event_type }) => !eventType || event_type === eventType),
    );
  }

  waitForDeadLetter(matches: (letter: DeadLetter) => boolean = () => true): Promise<DeadLetter> {
    return this.waitFor('a dead letter', async () => (await this.deadLetters()).find(matches));
  }

  /** The next offset that the topic's consumers would read; 0 before any commit. */
  async committedOffset(topic = this.topics.runs(), partition = 0): Promise<number> {
    const group =
      topic === this.topics.cancellations
        ? this.topicSettings.CONTENT_INTELLIGENCE_FLOW_CANCELLATIONS_CONSUMER_GROUP
        : this.topicSettings.CONTENT_INTELLIGENCE_FLOW_RUNS_CONSUMER_GROUP;
    const offsets = await committedOffsets(this.kafka, group, topic);
    return offsets.find((committed) => committed.partition === partition)?.offset ?? 0;
  }

  /** Waits until everything now on the topics is committed. */
  async waitForCommit(topics = this.topicSettings.flowRunTopics): Promise<void> {
    for (const topic of topics) {
      for (const { partition, offset } of await endOffsets(this.kafka, topic)) {
        if (offset === 0) continue;
        const probe = async () => (await this.committedOffset(topic, partition)) >= offset;
        await this.waitFor(`offset ${offset} of ${topic} to be committed`, probe);
      }
    }
  }

  protected async closeTopics(): Promise<void> {
    this.producer.close();
    await Promise.all([...this.readers.values()].map(async (reader) => (await reader).close()));
  }

  private async envelopes<Envelope extends { request_id: string }>(
    topics: string[],
    requestId?: string,
  ): Promise<Envelope[]> {
    const envelopes = (await this.records(...topics)).map(({ json }) => json as Envelope);
    return envelopes.filter(({ request_id }) => requestId === undefined || request_id === requestId);
  }
}
