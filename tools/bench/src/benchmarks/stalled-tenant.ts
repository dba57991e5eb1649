import { serveOnLoopback } from '@cis/e2e';
import { minimalEnvelope, minimalRequest } from '@cis/examples';
import type { Benchmark } from '../benchmark';
import { latencyRows } from '../latency-rows';
import { dayWith } from '../system/media-day';
import { startBenchServers } from '../system/servers';
import { startCis, TEXT_APPS } from '../system/start-cis';

const SMALL = minimalRequest();
const STALLED_RUNS = 500;
const WARM_UP_RUNS = 600;
const SAMPLES = 1000;
const APPS = [...TEXT_APPS, 'vision-worker'];

export const benchmark: Benchmark = {
  title: `Small requests beside ${STALLED_RUNS} runs of another tenant that wait for a silent media server`,
  async run() {
    await using started = new AsyncDisposableStack();
    started.use(await startBenchServers());
    let downloads = 0;
    const silentServer = started.adopt(await serveOnLoopback(() => downloads++), (server) => server.close());
    const env = {
      MEDIA_ALLOWED_PRIVATE_HOSTS: new URL(silentServer.url).host,
      // By default the runs would give up and write their reports during the samples, and be stalled no more.
      MEDIA_DOWNLOAD_STALL_SECONDS: '240',
      MEDIA_DOWNLOAD_TIMEOUT_SECONDS: '240',
    };
    const { system, client } = started.use(await startCis(APPS, env));
    await client.reportsPerSecond(SMALL, WARM_UP_RUNS);

    // The stalled runs load the servers too, so a second system on them would be no baseline.
    async function sample(): Promise<number[]> {
      const timesMs: number[] = [];
      while (timesMs.length < SAMPLES) timesMs.push(await client.roundTripMs(SMALL));
      return timesMs;
    }
    const alone = await sample();

    const payload = dayWith('image', `${silentServer.url}/picture.jpg`, 1);
    for (let day = 0; day < STALLED_RUNS; day++)
      await system.send({ ...minimalEnvelope({ request_id: `day-${day}`, tenant_id: 'stalled' }), payload });
    const firstMs = await client.roundTripMs(SMALL);
    // Starting those runs takes both cores, which is work and no stall.
    const duringIntake = [firstMs];
    while (downloads < STALLED_RUNS) duringIntake.push(await client.roundTripMs(SMALL));
    const beside = await sample();

    const baseline = { name: 'without those runs', timesMs: alone };
    const [p99, median] = latencyRows('requests', beside, baseline, { atMost: 1.5 });
    return [
      p99,
      median,
      { ...median, name: 'The request right behind them in the partition', value: firstMs },
      {
        ...median,
        name: `The slowest of ${duringIntake.length} while they start`,
        value: Math.max(...duringIntake),
      },
    ];
  },
};
