import { once } from 'node:events';
import { KafkaProxy } from '../testing/kafka-proxy';
import { newTopic, testSettings, waitFor } from '../testing/support';
import { expectCommitted, TestApp } from '../testing/test-app';
import { committedOffsets } from '../tools/admin';
import { PlainProducer } from '../tools/plain-producer';
import type { Disposition, InboundRecord, RecordHandler } from './consumer.types';

const producer = new PlainProducer(testSettings());
const proxies: KafkaProxy[] = [];

async function topicWith(...values: string[]): Promise<string> {
  const topic = await newTopic();
  await producer.sendAll(
    topic,
    values.map((value) => ({ value })),
  );
  return topic;
}

const metadataOf = async (topic: string) =>
  (await committedOffsets(testSettings(), topic, topic))[0]?.metadata ?? '';

async function untilAborted({ signal }: InboundRecord): Promise<Disposition> {
  await once(signal, 'abort');
  return 'release';
}

/** Runs a member until its handler cuts it off. To Kafka that is a death: it commits nothing more, and never leaves. */
async function runUntilLost(
  topic: string,
  handle: (record: InboundRecord, die: () => Promise<Disposition>) => Promise<Disposition>,
): Promise<void> {
  const proxy = await KafkaProxy.start();
  proxies.push(proxy);
  let lost = false;
  await TestApp.start(topic, {
    findPoison: true,
    env: { ...proxy.env, BROKER_KAFKA_SESSION_TIMEOUT_MS: '1500' },
    handle: (record) =>
      handle(record, () => {
        proxy.set('down');
        lost = true;
        return untilAborted(record);
      }),
  });
  await waitFor(() => lost);
}

afterEach(async () => {
  await TestApp.closeAll();
  for (const proxy of proxies.splice(0)) proxy.close();
});
afterAll(() => producer.close());

it('never blames a record for deaths that come the moment it waits, and ends with ordinary metadata', async () => {
  const topic = await topicWith('innocent');
  for (let death = 0; death < 6; death++)
    await runUntilLost(topic, (record, die) => record.whileWaiting?.(die) ?? die());

  const app = await TestApp.start(topic, { findPoison: true });

  expect(await app.record('innocent')).toMatchObject({ poison: false });
  await app.abandon();
  expect(await metadataOf(topic)).toBe('');
});

it('never blames a record for the sessions that a living member loses over it', async () => {
  const topic = await topicWith('innocent');
  const proxy = await KafkaProxy.start();
  proxies.push(proxy);
  const app = await TestApp.start(topic, {
    findPoison: true,
    env: { ...proxy.env, BROKER_KAFKA_SESSION_TIMEOUT_MS: '1500' },
    handle: async (record) => {
      if (record.poison || app.seen.length > 6) return 'commit';
      proxy.set('down');
      await untilAborted(record);
      proxy.set('up');
      return 'release';
    },
  });

  await expectCommitted(topic, 1);
  expect(app.seen.map(({ poison }) => poison)).toEqual(Array(7).fill(false));
});

it('hands a record over unread when even setting it aside ends the process', async () => {
  const topic = await topicWith('before', 'deadly', 'after');
  const deliveries: (boolean | undefined)[] = [];
  for (let death = 0; death < 5; death++) {
    await runUntilLost(topic, (record, die) => {
      if (record.offset !== '1') return Promise.resolve('commit');
      deliveries.push(record.poison);
      return die();
    });
  }

  const app = await TestApp.start(topic, { findPoison: true, handle: () => Promise.resolve('commit') });

  await expectCommitted(topic, 3);
  expect(deliveries).toEqual([false, false, false, false, true]);
  expect(app.seen).toMatchObject([
    { offset: '1', poison: true, unread: true, value: null },
    { offset: '2', poison: false },
  ]);
});

it('isolates no record on the ordinary path, nor after a clean stop', async () => {
  const topic = await topicWith('a', 'b', 'c');
  for (let start = 0; start < 3; start++) {
    const app = await TestApp.start(topic, { findPoison: true });
    await app.record('c');
    await app.abandon();

    expect([app.log.events('kafka_record_isolated'), await metadataOf(topic)]).toEqual([[], '']);
  }
});

it('stays halted through a restart, and goes on under another build', async () => {
  const topic = await topicWith('a', 'a', 'b', 'c', 'd');
  const setAside: string[] = [];
  const defective: RecordHandler = ({ value, maySetAside }) => {
    if (!maySetAside?.(String(value))) return Promise.resolve('retry');
    setAside.push(String(value));
    return Promise.resolve('commit');
  };
  const options = { findPoison: true, env: { BROKER_KAFKA_MAX_DEFECTS_IN_A_ROW: '2' } };
  for (let start = 0; start < 2; start++) {
    const app = await TestApp.start(topic, { ...options, build: 'bad', handle: defective });
    await waitFor(async () => (await app.metric('cis_kafka_oldest_waiting_seconds')) > 0);
    await app.log.waitFor('kafka_consumer_halted');
    expect(await app.metric('cis_kafka_consumer_halted')).toBe(1);
    await app.abandon();
  }
  expect(setAside).toEqual(['a', 'a', 'b']);

  const fixed = await TestApp.start(topic, {
    ...options,
    build: 'fixed',
    handle: () => Promise.resolve('commit'),
  });

  await expectCommitted(topic, 5);
  expect([fixed.values, await metadataOf(topic)]).toEqual([['c', 'd'], '']);
});
