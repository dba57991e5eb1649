import { ensureTopics, KafkaSettings, PlainProducer, PlainReader } from '@cis/kafka';
import { settingsFrom } from '@cis/runtime';
import type { Benchmark } from '../benchmark';
import { inTurn } from '../in-turn';
import { startBenchServers } from '../system/servers';
import { medianMs } from '../timing';

/** With this many records, connecting is a small part of the time. */
const RECORDS = 400;

/** Fills a topic, and gives the function that times its reading. */
async function timerOf(settings: KafkaSettings, headerCount: number): Promise<() => Promise<number>> {
  const topic = `headers-${headerCount}`;
  await ensureTopics(settings, [{ name: topic, partitions: 1 }]);
  const headers = Object.fromEntries(Array.from({ length: headerCount }, (_, index) => [`h${index}`, 'x']));
  const producer = new PlainProducer(settings);
  for (let sent = 0; sent < RECORDS; sent++) await producer.send({ topic, value: '{}', headers });
  producer.close();
  return () => readingMs(settings, topic, headerCount);
}

async function readingMs(settings: KafkaSettings, topic: string, headerCount: number): Promise<number> {
  const readers: PlainReader[] = [];
  const timeMs = await medianMs(async () => {
    const done = Promise.withResolvers<undefined>();
    let left = RECORDS;
    const reader = await PlainReader.open(settings, [topic], (record) => {
      // This decodes them all. Counting them would time V8's sorting of the keys too.
      if (record.headers[`h${headerCount - 1}`] === 'x') left--;
      if (left === 0) done.resolve(undefined);
    });
    readers.push(reader);
    await done.promise;
  }, 1);
  await Promise.all(readers.map((reader) => reader.close()));
  return timeMs;
}

export const benchmark: Benchmark = {
  title: 'Reading records with many headers',
  async run() {
    await using started = new AsyncDisposableStack();
    started.use(await startBenchServers());
    const settings = settingsFrom(KafkaSettings, {
      KAFKA_BOOTSTRAP_SERVERS: process.env.CIS_TEST_KAFKA_BROKERS,
    });
    const [many, few] = [await timerOf(settings, 5000), await timerOf(settings, 500)];
    return [
      {
        name: `Fetch and decode ${RECORDS} records of 5,000 headers`,
        unit: 'ms',
        ...(await inTurn(many, { name: 'Of 500 headers', measure: few })),
        target: { atMost: 12 },
      },
    ];
  },
};
