import { newTopic, testSettings, waitFor } from '../testing/support';
import { committed, expectCommitted, TestApp } from '../testing/test-app';
import { PlainProducer } from '../tools/plain-producer';
import type { InboundRecord } from './consumer.types';

const producer = new PlainProducer(testSettings());
const isUrgent = ({ value }: Pick<InboundRecord, 'value'>) => value?.toString() === 'urgent';
/** Together these are several times what a partition reads ahead. */
const BACKLOG = Array.from({ length: 40 }, (_, index) => String(index).padEnd(100_000));

async function topicWith(values: string[]): Promise<string> {
  const topic = await newTopic();
  for (const value of values) await producer.send({ topic, value });
  return topic;
}

afterEach(() => TestApp.closeAll());
afterAll(() => producer.close());

it.each([
  ['commit', 1],
  ['retry', 2],
] as const)(
  'hands over an urgent record behind a backlog at once, and after %s %i times in all',
  async (early, times) => {
    const topic = await topicWith([...BACKLOG, 'urgent', 'last']);
    const backlog = Promise.withResolvers<'commit'>();
    let answer: 'commit' | 'retry' = early;
    const handle = (record: InboundRecord) => (isUrgent(record) ? Promise.resolve(answer) : backlog.promise);
    const app = await TestApp.start(topic, { maxInFlight: 1, isUrgent, handle });

    await app.record('urgent');
    expect(app.seen.map(({ offset }) => offset)).toEqual(['0', '40']);
    expect((await committed(topic))[0]).toBeLessThanOrEqual(0);

    answer = 'commit';
    backlog.resolve('commit');
    await expectCommitted(topic, 42);
    expect(app.seen.filter(isUrgent)).toHaveLength(times);
  },
);

it('bounds the urgent records that are ahead of their turn', async () => {
  const topic = await topicWith(['first', 'urgent', 'urgent', 'urgent']);
  const app = await TestApp.start(topic, {
    maxInFlight: 1,
    isUrgent,
    env: { BROKER_KAFKA_MAX_URGENT_RECORDS: '2' },
  });
  await waitFor(() => app.seen.length === 3);
  expect(await app.metric('cis_kafka_records_in_flight')).toBe(3);
  await app.answer('urgent');
  await waitFor(() => app.seen.length === 4);
});

describe("a record behind another sender's flood", () => {
  const senderOf = ({ value }: Pick<InboundRecord, 'value'>) =>
    value?.toString() === 'other' ? 'other' : 'flood';
  const offsetsOf = ({ seen }: TestApp) => seen.map(({ offset }) => Number(offset));

  it('gets one of the next two slots, and is committed in its turn without a second delivery', async () => {
    const topic = await topicWith([...BACKLOG, 'other', 'urgent']);
    const ends: (() => void)[] = [];
    const all = Promise.withResolvers<'commit'>();
    const handle = () =>
      Promise.race([all.promise, new Promise<'commit'>((resolve) => ends.push(() => resolve('commit')))]);
    const app = await TestApp.start(topic, { maxInFlight: 2, isUrgent, senderOf, handle });
    // The urgent record shows that the whole log has been searched.
    await app.record('urgent');
    expect(offsetsOf(app)).toEqual([0, 1, 41]);

    for (const end of ends.slice(0, 2)) end();
    await waitFor(() => app.seen.length === 5);
    expect(new Set(offsetsOf(app).slice(3))).toEqual(new Set([2, 40]));
    await expectCommitted(topic, 2);

    all.resolve('commit');
    await expectCommitted(topic, 42);
    expect(app.seen).toHaveLength(42);
  });

  it('starts although the flood holds all bytes in flight', async () => {
    const topic = await topicWith([...BACKLOG, 'other']);
    const app = await TestApp.start(topic, { senderOf, env: { BROKER_KAFKA_MAX_IN_FLIGHT_BYTES: '150000' } });
    await app.record('other');
    expect(offsetsOf(app)).toEqual([0, 1, 40]);
  });

  it('takes a slot that the flood has lent, which the flood cannot', async () => {
    const topic = await topicWith([...BACKLOG, 'other', 'other', 'urgent']);
    const app = await TestApp.start(topic, { maxInFlight: 2, isUrgent, senderOf });
    await app.record('urgent');

    app.seen[0]?.lendSlot?.();
    await app.answer('other');
    await waitFor(() => app.seen.length === 5);
    expect(offsetsOf(app)).toEqual([0, 1, 42, 40, 41]);
  });

  it('holds no slot in its turn while it still waits', async () => {
    const topic = await topicWith([...BACKLOG, 'other', 'other', 'urgent', 'last']);
    const [flood, others] = [Promise.withResolvers<'commit'>(), Promise.withResolvers<'commit'>()];
    const handle = (record: InboundRecord) =>
      senderOf(record) === 'other' && record.freeSlot?.() ? others.promise : flood.promise;
    const app = await TestApp.start(topic, { maxInFlight: 2, isUrgent, senderOf, handle });
    await app.record('urgent');

    flood.resolve('commit');
    await app.record('last');
    await expectCommitted(topic, 40);
    others.resolve('commit');
    await expectCommitted(topic, 44);
  });

  it('keeps its place at one record in flight', async () => {
    const topic = await topicWith([...BACKLOG, 'other']);
    const app = await TestApp.start(topic, {
      maxInFlight: 1,
      senderOf,
      handle: () => Promise.resolve('commit'),
    });
    await expectCommitted(topic, 41);
    expect(offsetsOf(app)).toEqual([...Array(41).keys()]);
  });
});

it("starts a partition's record although another partition holds all bytes in flight", async () => {
  const topic = await newTopic({ partitions: 2 });
  for (const value of BACKLOG.slice(0, 3)) await producer.send({ topic, partition: 0, value });
  const app = await TestApp.start(topic, { env: { BROKER_KAFKA_MAX_IN_FLIGHT_BYTES: '190000' } });
  await waitFor(() => app.seen.length === 2);

  await producer.send({ topic, partition: 1, value: 'other' });
  await app.record('other');
  expect(app.seen.map(({ partition }) => partition)).toEqual([0, 0, 1]);
});
