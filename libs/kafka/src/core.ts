// This part of the library loads no Nest, so the client package may import it.
export type { Disposition } from './consumer/consumer.types';
export { isFailure } from './client/failures';
export type { KafkaRecord } from './fetch/records';
export { KafkaSettings } from './kafka.settings';
export { inspectKafka } from './tools/inspect';
export { PlainProducer } from './tools/plain-producer';
export { PlainReader } from './tools/plain-reader';
