import * as fc from 'fast-check';
import { RecordedLog } from '../testing/support';
import { POISON_CRASHES } from './crash-history';
import { DefectStreak } from './defect-streak';
import type { OffsetAndMetadata } from './offset-ledger';
import { OwnedPartition } from './owned-partition';

type Kind = 'quick' | 'waits' | 'kills' | 'throws';

/** One process's life on a partition. Only the commits that a consumer waits for reach Kafka. */
function live(log: Kind[], stored: OffsetAndMetadata, setAside: Set<number>) {
  const streak = new DefectStreak(5, new RecordedLog().logger);
  const owned = new OwnedPartition('runs', 0, stored, stored, { build: 'b1', streak });
  let position = stored;
  const commit = () => {
    const prepared = owned.prepareCommit();
    prepared.confirm();
    position = prepared.position;
  };
  const record = { topic: 'runs', partition: 0, key: null, value: null, headers: {}, timestampMs: 1 };
  const records = log.map((_, offset) => ({ ...record, offset: String(offset) }));
  owned.accept({ records, nextOffset: log.length, endOffset: log.length });
  commit();

  for (let pending; (pending = owned.take(true));) {
    const offset = Number(pending.record.offset);
    const isolated = owned.history.needsIsolation(offset);
    if (isolated) {
      owned.history.isolate(offset);
      commit();
    }
    if (owned.history.crashesOf(offset) >= POISON_CRASHES) {
      setAside.add(offset);
    } else if (log[offset] === 'kills') {
      return { position, died: true };
    } else if (log[offset] === 'throws') {
      owned.history.threw(offset);
      owned.history.clearStarts();
      commit();
      return { position, died: true };
    }
    owned.survived(pending);
    if (log[offset] !== 'waits') owned.finish(pending);
    if (isolated) commit();
  }
  commit();
  return { position, died: false };
}

function runUntilAlive(log: Kind[]) {
  const setAside = new Set<number>();
  let life = { position: { offset: 0, metadata: '' }, died: true };
  let deaths = -1;
  for (; life.died && deaths < 100; deaths++) life = live(log, life.position, setAside);
  return { deaths, setAside: [...setAside], metadata: life.position.metadata };
}

describe('the search for poison records', () => {
  it.each(['kills', 'throws'] as const)('finds one that %s behind 500 that wait', (kind) => {
    const log: Kind[] = [...Array<Kind>(500).fill('waits'), kind, 'quick'];

    expect(runUntilAlive(log)).toEqual({ deaths: 4, setAside: [500], metadata: 'cis1:0:dw-2' });
  });

  it('runs a record far down a backlog early only once, if it ends the process', () => {
    const record = { topic: 'runs', partition: 0, key: null, value: null, headers: {}, timestampMs: 1 };
    const page = (from: number, nextOffset: number) => ({
      records: Array.from({ length: nextOffset - from }, (_, index) => ({
        ...record,
        offset: String(from + index),
      })),
      nextOffset,
      endOffset: 1000,
    });
    /** The look-ahead comes to the record only after a hundred others have finished. */
    function untilEarlyStart(stored: OffsetAndMetadata) {
      const noting = { build: 'b1', streak: new DefectStreak(5, new RecordedLog().logger) };
      const owned = new OwnedPartition('runs', 0, stored, stored, noting, {
        isUrgent: ({ offset }) => offset === '999',
      });
      owned.accept(page(stored.offset, stored.offset + 100));
      owned.prepareCommit().confirm();
      for (let pending; (pending = owned.take(true));) {
        owned.survived(pending);
        owned.finish(pending);
      }
      owned.lookAhead?.accept(page(stored.offset + 100, 1000));
      return { early: owned.takeEarly('urgent')?.record.offset, position: owned.prepareCommit().position };
    }

    const first = untilEarlyStart({ offset: 0, metadata: '' });
    expect([first.early, untilEarlyStart(first.position).early]).toEqual(['999', undefined]);
  });

  it('sets aside exactly those that end the process, in a bounded number of deaths', async () => {
    const kind = fc.oneof(
      { arbitrary: fc.constantFrom<Kind>('quick', 'quick', 'waits'), weight: 60 },
      fc.constantFrom<Kind>('kills', 'throws'),
    );
    const property = fc.property(fc.array(kind, { maxLength: 200, size: 'max' }), (log) => {
      const poison = [...log.keys()].filter((offset) => log[offset] === 'kills' || log[offset] === 'throws');

      const { deaths, setAside, metadata } = runUntilAlive(log);

      expect(setAside).toEqual(poison);
      expect(deaths).toBeLessThanOrEqual(5 * poison.length + 2 * Math.floor(log.length / 64));
      expect(metadata).not.toContain('cis2');
    });
    await fc.assert(property, { seed: 20_260_615, numRuns: 100 });
  });
});
