import { ConfigResourceTypes } from 'kafkajs';
import { KafkaClient } from '../client/kafka-client';
import { KafkaProxy } from '../testing/kafka-proxy';
import { newTopic, testSettings, waitFor } from '../testing/support';
import { committedOffsets, endOffsets, ensureTopics } from './admin';
import { inspectKafka } from './inspect';
import { PlainProducer } from './plain-producer';
import { PlainReader } from './plain-reader';

const settings = testSettings();

it('provisions a topic again without harm, and keeps configuration that it does not name', async () => {
  const name = await newTopic({
    partitions: 2,
    config: { 'retention.ms': '1000000', 'max.message.bytes': '5000' },
  });

  await ensureTopics(settings, [{ name, partitions: 5, config: { 'retention.ms': '2000000' } }]);

  const client = new KafkaClient(settings);
  const { resources } = await (
    await client.admin()
  ).describeConfigs({
    resources: [
      { type: ConfigResourceTypes.TOPIC, name, configNames: ['retention.ms', 'max.message.bytes'] },
    ],
    includeSynonyms: false,
  });
  client.close();
  expect(resources[0]?.configEntries.map(({ configValue }) => configValue).sort()).toEqual([
    '2000000',
    '5000',
  ]);
  expect(await endOffsets(settings, name)).toHaveLength(2);
  expect(await committedOffsets(settings, name, name)).toMatchObject([{ offset: 0 }, { offset: 0 }]);
});

it('goes without a preferred setting that the cluster refuses, for a new topic and an old one', async () => {
  const preferredConfig = { 'segment.ms': '0' };
  const name = await newTopic({ config: { 'retention.ms': '1000000' }, preferredConfig });
  await ensureTopics(settings, [
    { name, partitions: 1, config: { 'retention.ms': '2000000' }, preferredConfig },
  ]);

  const own = () =>
    inspectKafka(settings, async (inventory) => (await inventory.configs([name], 'own')).get(name));
  await waitFor(async () => (await own())?.['retention.ms'] === '2000000');
  expect(await own()).not.toHaveProperty(['segment.ms']);
  await expect(newTopic({ config: preferredConfig })).rejects.toMatchObject({ type: 'INVALID_CONFIG' });
});

it('names the cause when a topic cannot be created', async () => {
  await expect(newTopic({ replicationFactor: 9 })).rejects.toMatchObject({
    type: 'INVALID_REPLICATION_FACTOR',
  });
});

it('follows a topic from its beginning and across an outage', async () => {
  const topic = await newTopic({ partitions: 2 });
  const proxy = await KafkaProxy.start();
  const producer = new PlainProducer(testSettings(proxy.env));
  await producer.send({ topic, value: 'before', partition: 1 });
  const reader = await PlainReader.open(testSettings(proxy.env), [topic]);
  await reader.caughtUp();

  proxy.set('down');
  proxy.set('up');
  const stored = await producer.send({ topic, value: 'after', partition: 1 });
  await reader.caughtUp();
  await reader.close();
  producer.close();
  proxy.close();

  expect(stored).toEqual({ partition: 1, offset: 1 });
  expect(reader.records.map(({ value }) => String(value))).toEqual(['before', 'after']);
});

it('reads a partition that was added after it opened', async () => {
  const topic = await newTopic();
  const soonStale = testSettings({ BROKER_KAFKA_METADATA_MAX_AGE_MS: '1000' });
  const reader = await PlainReader.open(soonStale, [topic], undefined, 'end');
  const client = new KafkaClient(settings);
  await (await client.admin()).createPartitions({ topicPartitions: [{ topic, count: 2 }] });
  client.close();
  await waitFor(async () => (await endOffsets(settings, topic)).length === 2);

  const producer = new PlainProducer(settings);
  await producer.send({ topic, value: 'late', partition: 1 });
  producer.close();
  await waitFor(() => reader.records.length > 0).finally(() => reader.close());

  expect(reader.records).toMatchObject([{ partition: 1, offset: '0' }]);
});

it('uses the next bootstrap server when the first is down', async () => {
  const topic = await newTopic();
  const proxy = await KafkaProxy.start();
  proxy.set('down');
  const servers = [proxy.env.KAFKA_BOOTSTRAP_SERVERS, ...settings.KAFKA_BOOTSTRAP_SERVERS].join();

  const offsets = await endOffsets(testSettings({ KAFKA_BOOTSTRAP_SERVERS: servers }), topic);
  proxy.close();

  expect(offsets).toEqual([{ partition: 0, offset: 0 }]);
});
