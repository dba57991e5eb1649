import type { FlowResultEnvelope, FlowRunEnvelope } from '@cis/contracts';
import { KafkaSettings, PlainProducer, PlainReader } from '@cis/kafka';
import { settingsFrom, TopicSettings } from '@cis/runtime';
import { resultTopics, type Settings } from '@cis/stack/system';

const PROGRESS_INTERVAL_MS = 10_000;

/** Does what Control Plane does: publishes the envelope, and waits for its result. The broker bounds the wait. */
export async function roundTrip(settings: Settings, envelope: FlowRunEnvelope): Promise<FlowResultEnvelope> {
  const kafka = settingsFrom(KafkaSettings, settings);
  const topics = settingsFrom(TopicSettings, settings);
  const answer = Promise.withResolvers<FlowResultEnvelope>();
  await using cleanUp = new AsyncDisposableStack();

  const reader = await PlainReader.open(kafka, resultTopics(topics), ({ key, value }) => {
    if (String(key) === envelope.request_id) answer.resolve(JSON.parse(String(value)) as FlowResultEnvelope);
  });
  cleanUp.defer(() => reader.close());
  const producer = cleanUp.adopt(new PlainProducer(kafka), (open) => open.close());
  await producer.send({
    topic: String(topics.flowRunTopics[0]),
    key: envelope.request_id,
    value: JSON.stringify(envelope),
    // The topic's size limit applies to the compressed record, and chats shrink about tenfold.
    compression: 'gzip',
  });

  const sentAt = Date.now();
  const elapsed = () => `${((Date.now() - sentAt) / 1000).toFixed(1)} s`;
  cleanUp.adopt(
    setInterval(() => console.error(`  waiting for the report, ${elapsed()}`), PROGRESS_INTERVAL_MS),
    clearInterval,
  );
  const result = await answer.promise;
  console.error(`The result came back after ${elapsed()}`);
  return result;
}
