import { startSystem, type TestSystem } from '@cis/e2e';
import { Lane } from './lane';

export const TEXT_APPS = ['broker', 'orchestration-worker', 'text-worker'];

/** The harness shortens these for tests. `npm run up` leaves them at their defaults. */
const DEFAULT_TIMING = {
  BROKER_KAFKA_SESSION_TIMEOUT_MS: undefined,
  BROKER_KAFKA_HEARTBEAT_INTERVAL_MS: undefined,
};

export interface Cis extends AsyncDisposable {
  system: TestSystem;
  lane: Lane;
}

/** CIS with the settings of `npm run up`, on one partition. Needs `startBenchServers`. */
export async function startCis(apps = TEXT_APPS, env: NodeJS.ProcessEnv = {}): Promise<Cis> {
  await using started = new AsyncDisposableStack();
  const system = started.use(await startSystem({ apps, env: { ...DEFAULT_TIMING, ...env } }));
  await system.provider.behave({ record: false });
  const lane = started.use(await Lane.open(system));
  const owned = started.move();
  return { system, lane, [Symbol.asyncDispose]: () => owned.disposeAsync() };
}
