import { inSpan } from '@cis/runtime';
import type { RecordHandler } from './consumer.types';

/** Continues the sender's trace. Of the headers only `traceparent` is read: the others can hold any text. */
export function traced(handle: RecordHandler): RecordHandler {
  return (record) => {
    const attributes = {
      'messaging.system': 'kafka',
      'messaging.destination.name': record.topic,
      'messaging.destination.partition.id': String(record.partition),
      'messaging.kafka.offset': Number(record.offset),
      'cis.attempt': record.attempt,
    } as const;
    const options = { kind: 'consumer', parent: record.headers.traceparent, attributes } as const;
    return inSpan(`process ${record.topic}`, options, () => handle(record));
  };
}
