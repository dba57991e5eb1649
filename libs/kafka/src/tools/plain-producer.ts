import type { Producer, RecordMetadata } from 'kafkajs';
import { isFailure } from '../client/failures';
import { KafkaClient } from '../client/kafka-client';
import { CODECS, type Compression } from '../fetch/compression';
import type { KafkaSettings } from '../kafka.settings';
import { patiently } from './retry';

export interface PlainMessage {
  value: string | Buffer | null;
  key?: string | Buffer | null;
  headers?: Record<string, string>;
  partition?: number;
}

/** Sends whatever it is given. It connects at the first send, and again after an outage. */
export class PlainProducer {
  private connection?: { client: KafkaClient; producer: Promise<Producer> };

  constructor(private readonly settings: KafkaSettings) {}

  async send({
    topic,
    compression,
    ...message
  }: PlainMessage & { topic: string; compression?: Compression }): Promise<{
    partition: number;
    offset: number;
  }> {
    const [stored] = await this.sendAll(topic, [message], compression);
    if (!stored) throw new Error(`The topic ${topic} has no such partition`);
    return { partition: stored.partition, offset: Number(stored.baseOffset) };
  }

  /** Sends one batch to each partition. */
  sendAll(topic: string, messages: PlainMessage[], compression?: Compression): Promise<RecordMetadata[]> {
    return patiently(async () => {
      const connection = (this.connection ??= this.connect());
      try {
        const producer = await connection.producer;
        return await producer.send({ topic, messages, compression: compression && CODECS[compression].type });
      } catch (error) {
        if (this.connection === connection && !isFailure(error, 'KafkaJSProtocolError')) this.close();
        throw error;
      }
    });
  }

  close(): void {
    this.connection?.client.close();
    this.connection = undefined;
  }

  private connect() {
    const client = new KafkaClient(this.settings);
    return { client, producer: client.producer() };
  }
}
