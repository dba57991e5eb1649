import { heartbeatIntervalMs } from './heartbeats';

it.each([
  [2, 10_000, 2000],
  [2, 150_000, 2000],
  [30, 150_000, 30_000],
  [30, 10_000, 2000],
  [30, 60_000, 12_000],
  [30, 5000, 2000],
  [30, undefined, 30_000],
])('a worker set to %i s beats for a timeout of %s ms every %i ms', (seconds, timeoutMs, intervalMs) => {
  expect(heartbeatIntervalMs(seconds, timeoutMs)).toBe(intervalMs);
});
