import * as fc from 'fast-check';
import {
  differenceInterval,
  type Pair,
  permutationP,
  rateInterval,
  shareInterval,
  type Tally,
} from './statistics';

const times = <Item>(count: number, item: Item) => Array.from({ length: count }, () => item);
const yesOrNo = (yes: number, of: number) => [
  ...times<Tally>(yes, [1, 1]),
  ...times<Tally>(of - yes, [0, 1]),
];
const near = (values: number[], digits = 4) => values.map((value): unknown => expect.closeTo(value, digits));

function pairs(gained: number, lost: number, both = 0, neither = 0): Pair[] {
  const pair = (before: number, after: number): Pair => [
    [before, 1],
    [after, 1],
  ];
  return [
    ...times(gained, pair(0, 1)),
    ...times(lost, pair(1, 0)),
    ...times(both, pair(1, 1)),
    ...times(neither, pair(0, 0)),
  ];
}

describe('the interval of a share', () => {
  // The expected values are those of SciPy's binomtest(k, n).proportion_ci(method='wilson').
  it.each([
    [81, 263, 0.2553, 0.3662],
    [15, 148, 0.0624, 0.1605],
    [0, 20, 0, 0.1611],
    [1, 29, 0.0061, 0.1718],
    [29, 29, 0.883, 1],
  ])("is Wilson's for %d days of %d", (count, of, low, high) => {
    expect(shareInterval(yesOrNo(count, of))).toEqual(near([low, high]));
  });

  it('gains nothing from items that only repeat their day, or from days with nothing to count', () => {
    for (const count of [0, 15]) {
      const repeated = yesOrNo(count, 148).map(([yes, of]): Tally => [yes * 5, of * 5]);
      expect(shareInterval([...repeated, [0, 0]])).toEqual(near(shareInterval(yesOrNo(count, 148))));
    }
  });

  it('is never narrower than for independent items', () => {
    expect(shareInterval(times<Tally>(10, [1, 2]))).toEqual(near(shareInterval(yesOrNo(10, 20))));
  });

  it('holds its estimate, and stays within 0 and 1', async () => {
    const tally = fc.tuple(fc.nat(5), fc.nat(5)).map(([yes, no]): Tally => [yes, yes + no]);
    await fc.assert(
      fc.property(fc.array(tally, { minLength: 1 }), (tallies) => {
        const total = (side: 0 | 1) => tallies.reduce((sum, each) => sum + each[side], 0);
        fc.pre(total(1) > 0);
        const [low, high] = shareInterval(tallies);
        const ordered = [0, low, total(0) / total(1), high, 1];
        expect(ordered.toSorted((left, right) => left - right)).toEqual(ordered);
      }),
      { seed: 1 },
    );
  });
});

describe('the interval of a rate', () => {
  // The roots of (x - m)² = 1.96² · dispersion · m, divided by the days.
  it.each([
    ['none in 40 days', yesOrNo(0, 40), 0, 0.096],
    ['10 on separate days of 40', yesOrNo(10, 40), 0.1358, 0.4602],
    ['10 on one day of 40', [[10, 1], ...yesOrNo(0, 39)] satisfies Tally[], 0.0449, 1.3914],
  ])('for %s', (_name, tallies, low, high) => {
    expect(rateInterval(tallies)).toEqual(near([low, high]));
  });
});

describe('the paired test', () => {
  it.each([
    [0, 0, 1],
    [5, 0, 2 / 32],
    [6, 0, 2 / 64],
    [9, 1, 22 / 1024],
    [2, 10, 158 / 4096],
  ])("is McNemar's exact test for %d days gained and %d lost", (gained, lost, p) => {
    expect(permutationP(pairs(gained, lost, 20, 30))).toBeCloseTo(p, 10);
  });

  it('comes close to it where it has to sample', () => {
    expect(permutationP(pairs(20, 10, 5, 5))).toBeCloseTo(0.0987, 1.7);
  });

  it('does not take more items for a better share: 29 of 31 against 59 of 59', () => {
    const onlyAfter = times<Pair>(28, [
      [0, 0],
      [1, 1],
    ]);
    // Fisher's exact test gives 0.116.
    expect(permutationP([...pairs(2, 0, 29), ...onlyAfter])).toBeGreaterThan(0.1);
  });

  it('has an interval close to the normal one, and the same each time', () => {
    // 0.1 ± 1.96 · √((0.3 − 0.1²) / 200)
    const sample = pairs(40, 20, 70, 70);
    expect(differenceInterval(sample)).toEqual(near([0.0254, 0.1746], 1.7));
    expect(differenceInterval(pairs(3, 1, 2, 2))).toEqual(differenceInterval(pairs(3, 1, 2, 2)));
  });
});
