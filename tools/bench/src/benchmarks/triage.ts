import { setTimeout as sleep } from 'node:timers/promises';
import { DAILY_FLOW, TRIAGE_FLOW } from '@cis/contracts/core';
import { minimalEnvelope } from '@cis/examples';
import type { Benchmark } from '../benchmark';
import { latencyRows } from '../latency-rows';
import { dayOf } from '../system/day';
import { startBenchServers } from '../system/servers';
import { startCis } from '../system/start-cis';
import { promptTokensOf, twentyMessages } from '../triage-prompt';

const BACKLOG = 2000;
const PROVIDER_MS = 2000;
const WARM_UP_RUNS = 200;
const [SAMPLES, SAMPLE_INTERVAL_MS] = [100, 300];

export const benchmark: Benchmark = {
  title: `A triage behind ${BACKLOG} Daily requests in its own partition, with a provider that takes 2 s`,
  async run() {
    await using started = new AsyncDisposableStack();
    started.use(await startBenchServers());
    const { system, client } = started.use(await startCis());
    const payload = dayOf(200);
    await client.reportsPerSecond(payload, WARM_UP_RUNS);
    await system.provider.behave({ record: false, delay_ms: PROVIDER_MS });

    function sample(): Promise<number[]> {
      const trips = Array.from({ length: SAMPLES }, async (_, index) => {
        await sleep(index * SAMPLE_INTERVAL_MS);
        return client.roundTripMs(twentyMessages(TRIAGE_FLOW));
      });
      return Promise.all(trips);
    }

    const idle = await sample();
    for (let day = 0; day < BACKLOG; day++)
      await system.send({ ...minimalEnvelope({ request_id: `day-${day}` }), payload });
    const behind = await sample();
    return [
      ...latencyRows('triages', behind, { name: 'idle', timesMs: idle }, { atMost: 1.5 }),
      {
        name: 'The prompt for 20 messages',
        unit: 'tokens',
        value: promptTokensOf(TRIAGE_FLOW),
        baseline: { name: "the Daily's", value: promptTokensOf(DAILY_FLOW) },
        target: { atMost: 0.5 },
      },
    ];
  },
};
