import { setTimeout as sleep } from 'node:timers/promises';
import { minimalRequest } from '@cis/examples';
import { ensureFfmpeg } from '@cis/stack';
import { appNames } from '@cis/stack/system';
import type { Benchmark, Measurement } from '../benchmark';
import { startFloor } from '../system/floor';
import { startBenchServers } from '../system/servers';
import { startCis } from '../system/start-cis';
import { usageOf } from '../system/usage';

const LIMIT_MEGABYTES = 250;
/** V8 collects the garbage of start-up about eight seconds after it. */
const SETTLE_MS = 12_000;
const WINDOW_MS = 10_000;

async function idleUsageOf(app: { url: string }) {
  // The first answer also pays for compiling the code that gives it.
  await usageOf(app);
  await sleep(SETTLE_MS);
  const before = await usageOf(app);
  await sleep(WINDOW_MS);
  const { cpuSeconds, residentMegabytes } = await usageOf(app);
  return { residentMegabytes, cpuPercent: (100 * (cpuSeconds - before.cpuSeconds)) / (WINDOW_MS / 1000) };
}

export const benchmark: Benchmark = {
  title: 'Every app, connected and idle, after one report',
  async run() {
    await using started = new AsyncDisposableStack();
    started.use(await startBenchServers());
    const apps = appNames();
    const cis = started.use(await startCis(apps, await ensureFfmpeg()));
    const [floor, usages] = await Promise.all([
      idleUsageOf(started.use(await startFloor(cis, minimalRequest()))),
      Promise.all(apps.map(async (app) => ({ app, ...(await idleUsageOf(cis.system.app(app))) }))),
    ]);
    return [
      ...usages.map(({ app, residentMegabytes }): Measurement => ({
        name: `Resident memory of ${app}`,
        unit: 'MB',
        value: residentMegabytes,
        baseline: { name: 'the floor', value: floor.residentMegabytes },
        limit: LIMIT_MEGABYTES,
      })),
      ...usages.map(({ app, cpuPercent }): Measurement => ({
        name: `CPU of ${app}`,
        unit: '% of a core',
        value: cpuPercent,
        baseline: { name: 'the floor', value: floor.cpuPercent },
      })),
    ];
  },
};
