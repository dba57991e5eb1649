import type { KafkaRecord } from '../fetch/records';
import { Overtakers } from './overtakers';

const times = (count: number, ...senders: string[]) => Array.from({ length: count }, () => senders).flat();
const strangers = (count: number) => Array.from({ length: count }, (_, index) => `family-${index}`);

function partition() {
  const overtakers = new Overtakers(({ value }) => value?.toString().trim());
  let offset = 0;
  return {
    reach: (reached: number) => overtakers.reach(reached),
    append(senders: string[]) {
      for (const sender of senders)
        overtakers.consider({ offset: String(offset++), value: Buffer.from(sender) } as KafkaRecord);
    },
    takeAll() {
      const senders: string[] = [];
      for (let record; (record = overtakers.take());) senders.push(String(record.value));
      return senders;
    },
  };
}

it.each([
  ['one behind a flood', [...times(32, 'a'), 'b', 'a'], ['b']],
  ['nobody behind a few records', [...times(31, 'a'), 'b'], []],
  ['nobody in the burst of many families', times(50, ...strangers(20)), []],
  ['nobody where two senders alternate', times(200, 'a', 'b'), []],
  ['those within a flood', [...times(40, 'a'), ...times(3, 'b', 'a', 'a')], times(3, 'b')],
  ['few of a second flood', [...times(500, 'a'), ...times(500, 'b'), 'c'], [...times(8, 'b'), 'c']],
  ['no more than 64', [...times(500, 'a'), ...strangers(100)], strangers(64)],
  ['no large record', [...times(40, 'a'), 'b'.padEnd(2 ** 20 + 1), 'c'], ['c']],
])('lets %s overtake', (_case, senders, expected) => {
  const log = partition();
  log.append(senders);
  expect(log.takeAll()).toEqual(expected);
});

it('lets go of a record whose turn has come, and holds none once the flood has begun', () => {
  const log = partition();
  log.append([...times(40, 'a'), 'b', 'c']);
  log.reach(40);
  log.append(['d']);
  expect(log.takeAll()).toEqual(['c']);
});
