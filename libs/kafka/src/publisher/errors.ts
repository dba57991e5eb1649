/** The record can never be published as it is. */
export class MessageTooLargeError extends Error {
  override readonly name = 'MessageTooLargeError';

  constructor(readonly sizeBytes: number) {
    super(`A record of ${sizeBytes} bytes is too large for Kafka`);
  }
}

/** The record may or may not have been stored. A later try can succeed. */
export class KafkaUnavailableError extends Error {
  override readonly name = 'KafkaUnavailableError';

  constructor(topic: string) {
    super(`Kafka did not confirm a record for ${topic}`);
  }
}
