import { applyDecorators, type RpcExceptionFilter, UseFilters } from '@nestjs/common';
import { type CustomTransportStrategy, MessagePattern, Server } from '@nestjs/microservices';
import { lastValueFrom, throwError } from 'rxjs';
import type { Disposition, RecordHandler } from '../consumer/consumer.types';
import type { KafkaConsumer } from '../consumer/kafka-consumer';

const TRANSPORT_ID = Symbol('cis-kafka');
const RECORDS_PATTERN = 'kafka-records';

/** Nest's own filter would log each aborted record as an error, and hide the real one from the consumer. */
const passErrorsOn: RpcExceptionFilter = { catch: (error: unknown) => throwError(() => error) };

/** Marks the controller method, `(record: InboundRecord) => Promise<Disposition>`, that gets every record. */
export function KafkaRecords(): MethodDecorator {
  return applyDecorators(MessagePattern(RECORDS_PATTERN, TRANSPORT_ID), UseFilters(passErrorsOn));
}

/** Nest's stock Kafka transport parses the bytes, takes one record at a time, and disconnects before it drains. */
export class KafkaTransport extends Server implements CustomTransportStrategy {
  override transportId = TRANSPORT_ID;
  private running?: Promise<void>;

  constructor(
    private readonly createConsumer: (handle: RecordHandler) => KafkaConsumer,
    private readonly stopProcess: () => void,
  ) {
    super();
  }

  /** Does not wait for Kafka: while it is down, the process is up and not ready. */
  listen(started: () => void): void {
    const handler = this.getHandlerByPattern(RECORDS_PATTERN);
    if (!handler) throw new Error('No controller method is marked with @KafkaRecords()');
    const consumer = this.createConsumer((record) =>
      handler(record).then((result) =>
        lastValueFrom(this.transformToObservable(result as Promise<Disposition>)),
      ),
    );
    this.running = consumer.run();
    started();
  }

  async close(): Promise<void> {
    this.stopProcess();
    await this.running;
  }

  on(): never {
    throw new Error('The Kafka transport reports through logs, metrics and probes');
  }

  unwrap(): never {
    throw new Error('The Kafka transport does not expose kafkajs');
  }
}
