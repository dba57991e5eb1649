import { CisError } from '@cis/contracts/core';
import {
  inspectKafka,
  isFailure,
  type KafkaRecord,
  type KafkaSettings,
  PlainProducer,
  PlainReader,
  withDeadline,
} from '@cis/kafka/core';
import { until } from './calls';
import type { Place } from './types';

/** This is longer than the Kafka library goes on trying, so that its own reason comes first. */
const ANSWER_MS = 30_000;

/** The records to wait for. `keyOf` is asked once for each record, and must be the same for all waits on a topic. */
interface Wanted {
  topic: string;
  key: string;
  keyOf: (record: KafkaRecord) => unknown;
}

type Listener = (record: KafkaRecord) => void;

function asCisError(cause: unknown): CisError {
  const isTooLarge = isFailure(cause, 'MESSAGE_TOO_LARGE', 'RECORD_LIST_TOO_LARGE');
  return new CisError(isTooLarge ? 'record_too_large' : 'kafka_unavailable', { cause });
}

/** One producer, and one reader for each topic, serve all of a client's calls. Each connects when first needed. */
export class KafkaLink {
  private readonly producer: PlainProducer;
  private readonly readers = new Map<string, Promise<PlainReader>>();
  /** By topic and then by key. */
  private readonly listeners = new Map<string, Map<unknown, Set<Listener>>>();
  private readonly unfinished = new Set<Promise<unknown>>();
  private existing = new Set<string>();
  private listing?: Promise<Set<string>>;

  constructor(readonly settings: KafkaSettings) {
    this.producer = new PlainProducer(settings);
  }

  /** Asking for a missing topic would create it, on a cluster that allows that. */
  async require(topic: string, signal: AbortSignal): Promise<void> {
    if (this.existing.has(topic)) return;
    this.listing ??= inspectKafka(this.settings, ({ topics }) => topics).finally(() => {
      this.listing = undefined;
    });
    this.existing = await this.ask(this.listing, signal);
    if (!this.existing.has(topic)) throw new CisError('topic_missing', { qualifier: topic });
  }

  /** A topic's size limit applies to the compressed record, and chats shrink about tenfold. */
  async send(topic: string, key: string, value: Buffer, signal: AbortSignal): Promise<Place> {
    await this.require(topic, signal);
    signal.throwIfAborted();
    return {
      topic,
      ...(await this.ask(this.producer.send({ topic, key, value, compression: 'gzip' }), signal)),
    };
  }

  /** Sends once the topic is being read, and gives the first record with this key that `pick` takes. */
  async exchange<Answer>(
    { topic, key, keyOf }: Wanted,
    send: () => Promise<unknown>,
    pick: (record: KafkaRecord) => Answer | undefined,
    signal: AbortSignal,
  ): Promise<Answer> {
    await this.require(topic, signal);
    await this.ask(this.reader(topic, keyOf), signal);
    const arrived = Promise.withResolvers<Answer>();
    const stop = this.listen(topic, key, (record) => {
      const answer = pick(record);
      if (answer !== undefined) arrived.resolve(answer);
    });
    try {
      await send();
      return await until(signal, arrived.promise);
    } finally {
      stop();
    }
  }

  /** Waits for what is under way, which would otherwise connect again. */
  async close(): Promise<void> {
    await Promise.allSettled(this.unfinished);
    this.producer.close();
    await Promise.allSettled([...this.readers.values()].map(async (opening) => (await opening).close()));
  }

  private ask<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
    this.unfinished.add(work);
    const forget = () => this.unfinished.delete(work);
    work.then(forget, forget);
    const answered = withDeadline(ANSWER_MS, work).catch((error: unknown) => {
      throw asCisError(error);
    });
    return until(signal, answered);
  }

  private reader(topic: string, keyOf: Wanted['keyOf']): Promise<PlainReader> {
    const deliver = (record: KafkaRecord) => {
      for (const listener of this.listeners.get(topic)?.get(keyOf(record)) ?? []) listener(record);
    };
    const opening =
      this.readers.get(topic) ??
      PlainReader.open(this.settings, [topic], deliver, 'end').catch((error: unknown) => {
        this.readers.delete(topic);
        throw error;
      });
    this.readers.set(topic, opening);
    return opening;
  }

  private listen(topic: string, key: string, listener: Listener): () => void {
    const byKey = this.listeners.get(topic) ?? new Map<unknown, Set<Listener>>();
    const listeners = byKey.get(key) ?? new Set();
    this.listeners.set(topic, byKey.set(key, listeners.add(listener)));
    return () => {
      listeners.delete(listener);
      if (listeners.size === 0) byKey.delete(key);
    };
  }
}
