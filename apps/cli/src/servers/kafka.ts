import { conforms, type ContractClass } from '@cis/contracts';
import {
  committedOffsets,
  inspectKafka,
  type KafkaRecord,
  KafkaSettings,
  type PlainMessage,
  PlainProducer,
  PlainReader,
  readRecordAt,
} from '@cis/kafka';
import { loadSettings, TopicSettings } from '@cis/runtime';
import { CommandError, EXIT } from '../exit';
import { causeOf } from '../explain';
import { commandLine } from '../invocation';
import { type FoundSettings, requireServer } from '../settings/find-settings';
import { ask } from './deadline';

const SCAN_SECONDS = 60;
/** The reader's own failure comes first. */
const SCAN_MARGIN_SECONDS = 30;

export interface ScanOptions {
  seconds?: number;
  /** The scan then begins at the offsets that the brokers have committed. */
  backlogOnly?: boolean;
}

export interface Place {
  topic: string;
  partition: number;
  offset: number;
}

/** Returns undefined for a record that does not hold a message of this contract. */
export function messageIn<Message extends object>(
  contract: ContractClass<Message>,
  { value }: KafkaRecord,
): Message | undefined {
  try {
    const message: unknown = JSON.parse(String(value));
    return conforms(contract, message) ? message : undefined;
  } catch {
    return undefined;
  }
}

/** Connects to Kafka for one command. It joins no group and commits nothing. */
export class Kafka implements AsyncDisposable {
  private readonly producer: PlainProducer;

  private constructor(
    readonly settings: KafkaSettings,
    readonly topics: TopicSettings,
    private readonly existing: Set<string>,
  ) {
    this.producer = new PlainProducer(settings);
  }

  static async connect(found: FoundSettings): Promise<Kafka> {
    requireServer(found, 'KAFKA_BOOTSTRAP_SERVERS');
    const read = loadSettings([KafkaSettings, TopicSettings], found.variables);
    const existing = await ask(
      'Kafka',
      inspectKafka(read(KafkaSettings), ({ topics }) => topics),
    );
    return new Kafka(read(KafkaSettings), read(TopicSettings), existing);
  }

  has(topic: string): boolean {
    return this.existing.has(topic);
  }

  /** Asking for a missing topic would create it, on a cluster that allows that. */
  require(topic: string): string {
    if (this.has(topic)) return topic;
    const message = `The topic ${topic} does not exist, or this user may not see it. Create it with: ${commandLine('provision')}`;
    throw new CommandError(EXIT.settings, 'topic_missing', message);
  }

  /** A topic's size limit applies to the compressed record, and chats shrink about tenfold. */
  async send(topic: string, message: PlainMessage): Promise<Place> {
    const sending = this.producer
      .send({ ...message, topic: this.require(topic), compression: 'gzip' })
      .catch((error: unknown) => {
        if (causeOf(error) !== 'MESSAGE_TOO_LARGE') throw error;
        throw new CommandError(
          EXIT.failed,
          'kafka_message_too_large',
          `The record is larger than ${topic} takes.`,
        );
      });
    return { topic, ...(await ask('Kafka', sending)) };
  }

  /** Hands over all that the topic holds. */
  async scan(
    topic: string,
    onRecord: (record: KafkaRecord) => void,
    { seconds = SCAN_SECONDS, backlogOnly }: ScanOptions = {},
  ): Promise<void> {
    const topics = [this.require(topic)];
    const group = this.topics.CONTENT_INTELLIGENCE_FLOW_RUNS_CONSUMER_GROUP;
    const from = backlogOnly ? await ask('Kafka', committedOffsets(this.settings, group, topic)) : 'start';
    const reader = await ask('Kafka', PlainReader.open(this.settings, topics, onRecord, from));
    const reading = reader.caughtUp(seconds * 1000);
    await ask('Kafka', reading, seconds + SCAN_MARGIN_SECONDS).finally(() => reader.close());
  }

  async recordAt(place: Place): Promise<KafkaRecord | undefined> {
    return this.has(place.topic) ? ask('Kafka', readRecordAt(this.settings, place)) : undefined;
  }

  /** The answer is used only for a hint, so a group that may not be described counts as served. */
  isServed(groupId: string): Promise<boolean> {
    const members = inspectKafka(this.settings, (inventory) => inventory.memberCount(groupId));
    return ask('Kafka', members).then(
      (count) => count > 0,
      () => true,
    );
  }

  [Symbol.asyncDispose](): Promise<void> {
    this.producer.close();
    return Promise.resolve();
  }
}
