import * as fc from 'fast-check';
import { frameAt, sampleTimes, shownDelaysMs } from './sampling';

describe('sampling', () => {
  it.each([
    [0.9, 61, [0, 0.45, 0.9]],
    [2, 61, [0, 1, 2]],
    [3.5, 61, [0, 1, 2, 3, 3.5]],
    [100, 5, [0, 25, 50, 75, 100]],
  ])('looks at %s s, at most %s times, at %j', (seconds, maxCount, times) => {
    expect(sampleTimes(seconds, maxCount)).toEqual(times);
  });

  it('always shows the first and the last frame, in three samples at the least', async () => {
    const delays = fc.array(fc.integer({ min: 0, max: 5000 }), { minLength: 2, maxLength: 300 });
    await fc.assert(
      fc.property(delays, fc.integer({ min: 3, max: 61 }), (stored, maxCount) => {
        const shown = shownDelaysMs(stored.length, stored);
        const times = sampleTimes(shown.reduce((total, delay) => total + delay) / 1000, maxCount);
        const frames = times.map((seconds) => frameAt(shown, seconds));
        expect([frames[0], frames.at(-1)]).toEqual([0, stored.length - 1]);
        expect(new Set(times).size).toBeGreaterThanOrEqual(3);
        expect(times.length).toBeLessThanOrEqual(maxCount);
      }),
      { seed: 4 },
    );
  });
});
