// This part of the library loads no Nest, so the client package may import it.
export { isFailure } from './client/failures';
export { withDeadline } from './client/kafka-client';
export { consumeInGroup } from './consumer/consume-in-group';
export type { InboundRecord } from './consumer/consumer.types';
export type { KafkaRecord } from './fetch/records';
export { KafkaSettings } from './kafka.settings';
export { inspectKafka } from './tools/inspect';
export { PlainProducer } from './tools/plain-producer';
export { PlainReader } from './tools/plain-reader';
