import { startHeartbeats } from './heartbeats';

/** Gives the seconds at which an attempt of ten seconds sends its heartbeats. */
function beatsOf(firstAtMs: number): number[] {
  const seconds: number[] = [];
  {
    using stack = new DisposableStack();
    stack.use(startHeartbeats(() => seconds.push(Date.now() / 1000), 2000, firstAtMs));
    jest.advanceTimersByTime(10_000);
  }
  jest.advanceTimersByTime(10_000);
  return seconds;
}

describe("an attempt's heartbeats", () => {
  beforeEach(() => jest.useFakeTimers({ now: 0 }));
  afterEach(() => jest.useRealTimers());

  it.each([
    ['begin at once if the first is overdue', -5000, [0, 2, 4, 6, 8, 10]],
    ['begin when the first is due', 1500, [1.5, 3.5, 5.5, 7.5, 9.5]],
    ["begin after one interval if Temporal's clock is ahead", 60_000, [2, 4, 6, 8, 10]],
  ])('%s', (_case, firstAtMs, seconds) => {
    expect(beatsOf(firstAtMs)).toEqual(seconds);
  });
});
