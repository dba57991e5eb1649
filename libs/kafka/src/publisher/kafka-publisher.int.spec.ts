import type { Environment } from '@cis/runtime';
import { KafkaProxy } from '../testing/kafka-proxy';
import { newTopic, RecordedLog, testSettings } from '../testing/support';
import { PlainReader } from '../tools/plain-reader';
import { KafkaUnavailableError, MessageTooLargeError } from './errors';
import { KafkaPublisher } from './kafka-publisher';

const publishers: KafkaPublisher[] = [];

function newPublisher(env?: Environment): KafkaPublisher {
  const publisher = new KafkaPublisher(testSettings(env), new RecordedLog().logger);
  publishers.push(publisher);
  return publisher;
}

async function valuesIn(topic: string): Promise<string[]> {
  const reader = await PlainReader.open(testSettings(), [topic]);
  await reader.caughtUp();
  await reader.close();
  return reader.records.map(({ value }) => String(value));
}

afterAll(() => {
  for (const publisher of publishers) publisher.onApplicationShutdown();
});

it('stores each of many concurrent records once', async () => {
  const topic = await newTopic({ partitions: 3 });
  const publisher = newPublisher();
  const values = Array.from({ length: 200 }, (_, index) => String(index).padEnd(5000, '.'));

  await Promise.all(values.map((value, index) => publisher.publish({ topic, key: String(index), value })));

  expect((await valuesIn(topic)).sort()).toEqual(values.sort());
});

it('takes a value of maxValueBytes, and counts bytes rather than characters', async () => {
  const topic = await newTopic();
  const publisher = newPublisher({ BROKER_KAFKA_MAX_REQUEST_SIZE_BYTES: '10000' });

  await publisher.publish({ topic, key: 'k'.repeat(500), value: 'x'.repeat(publisher.maxValueBytes) });

  await expect(publisher.publish({ topic, key: null, value: 'ñ'.repeat(5000) })).rejects.toThrow(
    MessageTooLargeError,
  );
  expect(await valuesIn(topic)).toHaveLength(1);
});

it("fails only the record that is over the topic's limit", async () => {
  const topic = await newTopic({ config: { 'max.message.bytes': '2000' } });
  const publisher = newPublisher();

  const outcomes = await Promise.allSettled(
    ['a', 'b', 'x'.repeat(3000), 'c'].map((value) => publisher.publish({ topic, key: null, value })),
  );

  expect(outcomes[2]).toMatchObject({ reason: expect.any(MessageTooLargeError) as Error });
  expect(outcomes.filter(({ status }) => status === 'rejected')).toHaveLength(1);
  expect(await valuesIn(topic)).toEqual(['a', 'b', 'c']);
});

it('gives up during an outage, and works again after it', async () => {
  const topic = await newTopic();
  const proxy = await KafkaProxy.start();
  const publisher = newPublisher(proxy.env);
  await publisher.publish({ topic, key: null, value: 'before' });

  proxy.set('down');
  await expect(publisher.publish({ topic, key: null, value: 'during' })).rejects.toThrow(
    KafkaUnavailableError,
  );
  proxy.set('up');
  await publisher.publish({ topic, key: null, value: 'after' });
  proxy.close();

  expect(await valuesIn(topic)).toEqual(['before', 'after']);
});

it('lets a topic that cannot be written hold up no other', async () => {
  const topic = await newTopic();
  const publisher = newPublisher();

  const outcomes = await Promise.allSettled(
    ['no such topic', topic].map((name) => publisher.publish({ topic: name, key: null, value: 'a' })),
  );

  expect(outcomes).toMatchObject([
    { reason: expect.any(KafkaUnavailableError) as Error },
    { status: 'fulfilled' },
  ]);
});
