import { availableParallelism } from 'node:os';
import type { Benchmark } from '../benchmark';
import { inTurn, ROUNDS } from '../in-turn';
import { dayOf } from '../system/day';
import { startFloor } from '../system/floor';
import { LoadClient } from '../system/load-client';
import { startBenchServers } from '../system/servers';
import { startCis, TEXT_APPS } from '../system/start-cis';
import { usageOf } from '../system/usage';
import { medianMs } from '../timing';

const DAY = dayOf(200);
const WARM_UP_RUNS = 600;
const [BURST_RUNS, LATENCY_RUNS] = [192, 21];

export const benchmark: Benchmark = {
  title: 'A day of 200 messages and an instant provider, against a bare script',
  async run() {
    await using started = new AsyncDisposableStack();
    started.use(await startBenchServers());
    const cis = started.use(await startCis());
    const floor = started.use(await startFloor(cis, DAY));
    const floorClient = started.use(await LoadClient.open(cis.system, floor.topics));
    const againstFloor = (measure: (client: LoadClient) => Promise<number>) =>
      inTurn(() => measure(cis.client), { name: 'the floor', measure: () => measure(floorClient) });
    const cpuSeconds = async () => {
      const usages = await Promise.all(TEXT_APPS.map((app) => usageOf(cis.system.app(app))));
      return usages.reduce((sum, usage) => sum + usage.cpuSeconds, 0);
    };

    await Promise.all([floorClient, cis.client].map((client) => client.reportsPerSecond(DAY, WARM_UP_RUNS)));
    const cpuBefore = await cpuSeconds();
    const rates = await againstFloor((client) => client.reportsPerSecond(DAY, BURST_RUNS));
    const cpuMs = (((await cpuSeconds()) - cpuBefore) * 1000) / (ROUNDS * BURST_RUNS);
    const latencies = await againstFloor((client) => medianMs(() => client.roundTripMs(DAY), LATENCY_RUNS));
    return [
      { name: 'Kafka to Kafka, median', unit: 'ms', ...latencies, target: { atMost: 1.2 } },
      { name: 'Throughput', unit: 'reports/s', ...rates, target: { atLeast: 0.85 } },
      {
        name: "The three apps' processor time for a report",
        unit: 'ms',
        value: cpuMs,
        baseline: { name: "all cores' time for it", value: (availableParallelism() * 1000) / rates.value },
      },
    ];
  },
};
