import * as fc from 'fast-check';
import { partitionName } from '../client/partitions';
import { assignPartitions } from './assignor';

const partitionsFor = (counts: number[]) =>
  counts.flatMap((length, topic) =>
    Array.from({ length }, (_, partition) => ({ topic: `t${topic}`, partition })),
  );
const spread = (loads: number[]) => Math.max(...loads) - Math.min(...loads);

describe('assignPartitions', () => {
  it('gives each partition to one member, spreads each topic evenly, and then leaves things as they are', async () => {
    const counts = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1, maxLength: 5 });
    const claims = fc.array(fc.array(fc.nat()), { minLength: 1, maxLength: 5 });
    const property = fc.property(counts, claims, (partitionCounts, claimed) => {
      const partitions = partitionsFor(partitionCounts);
      const names = partitions.map(partitionName);
      const topics = partitionCounts.map((_, topic) => `t${topic}`);
      const members = claimed.map((picks, index) => ({
        memberId: `m${index}`,
        topics,
        owned: picks.map((pick) => names[pick % names.length] ?? ''),
      }));

      const assignment = assignPartitions(members, partitions);

      const shares = [...assignment.values()];
      expect(shares.flat().map(partitionName).sort()).toEqual(names.toSorted());
      for (const topic of topics) {
        expect(
          spread(shares.map((share) => share.filter((each) => each.topic === topic).length)),
        ).toBeLessThan(2);
      }
      const settled = [...assignment].map(([memberId, share]) => ({
        memberId,
        topics,
        owned: share.map(partitionName),
      }));
      const again = [...assignPartitions(settled, partitions).values()];
      expect(again.map((share) => new Set(share))).toEqual(shares.map((share) => new Set(share)));
    });
    await fc.assert(property, { seed: 7, numRuns: 200 });
  });

  it('moves only what a new member needs', () => {
    const owned = [['t0:0', 't0:1', 't0:2'], ['t0:3', 't0:4', 't0:5'], []];
    const members = owned.map((names, index) => ({ memberId: `m${index}`, topics: ['t0'], owned: names }));

    const shares = [...assignPartitions(members, partitionsFor([6])).values()];

    expect(shares.map((share) => share.map(({ partition }) => partition))).toEqual([
      [1, 2],
      [4, 5],
      [0, 3],
    ]);
  });

  it('shares out topics of one partition', () => {
    const topics = ['t0', 't1', 't2', 't3'];
    const members = [
      { memberId: 'old', topics, owned: topics.map((topic) => `${topic}:0`) },
      { memberId: 'new', topics, owned: [] },
    ];

    const shares = [...assignPartitions(members, partitionsFor([1, 1, 1, 1])).values()];

    expect(shares.map((share) => share.length)).toEqual([2, 2]);
  });
});
