export type { Disposition, InboundRecord, KafkaConsumerOptions } from './consumer/consumer.types';
// eslint-disable-next-line @typescript-eslint/no-deprecated -- Released programs still import it.
export { type Compression, COMPRESSIONS, OVERSIZED_BATCH_HEADER } from './fetch/compression';
export type { KafkaRecord } from './fetch/records';
export { KafkaSettings } from './kafka.settings';
export { connectKafkaConsumer, KafkaModule } from './nest/kafka.module';
export { KafkaRecords } from './nest/kafka.transport';
export { KafkaUnavailableError, MessageTooLargeError } from './publisher/errors';
export { KafkaPublisher, type OutboundRecord } from './publisher/kafka-publisher';
export { committedOffsets, endOffsets, ensureTopics, type TopicDefinition } from './tools/admin';
export { inspectKafka, type KafkaInventory } from './tools/inspect';
export { type PlainMessage, PlainProducer } from './tools/plain-producer';
export { PlainReader } from './tools/plain-reader';
export { readRecordAt } from './tools/read-record';
