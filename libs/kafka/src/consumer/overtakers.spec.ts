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
      for (let record; (record = overtakers.take());) senders.push(String(record.value).trim());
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
  ['no more than 1,024', [...times(500, 'a'), ...strangers(1100)], strangers(1024)],
  [
    'no more than 8 MiB',
    [...times(500, 'a'), ...strangers(30).map((sender) => sender.padEnd(400_000))],
    strangers(20),
  ],
  ['no large record', [...times(40, 'a'), 'b'.padEnd(2 ** 19), 'c'], ['c']],
])('lets %s overtake', (_case, senders, expected) => {
  const log = partition();
  log.append(senders);
  expect(log.takeAll()).toEqual(expected);
});

it('lets go of a record whose turn has come, and holds none once the flood is past', () => {
  const log = partition();
  log.append([...times(33, 'a'), 'b', 'c']);
  log.reach(33);
  log.append(['d']);
  expect(log.takeAll()).toEqual(['c']);
});

it('lets one overtake right behind a flood that has all begun', () => {
  const log = partition();
  log.append(times(64, 'a'));
  log.reach(63);
  log.append(['b']);
  expect(log.takeAll()).toEqual(['b']);
});
