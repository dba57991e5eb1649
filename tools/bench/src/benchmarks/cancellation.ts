import { setTimeout as sleep } from 'node:timers/promises';
import { memberAt } from '@cis/contracts/core';
import { ControlPlane } from '@cis/e2e';
import { minimalEnvelope } from '@cis/examples';
import type { Benchmark } from '../benchmark';
import { startBenchServers } from '../system/servers';
import { startCis, TEXT_APPS } from '../system/start-cis';
import { percentile } from '../timing';

const HEARTBEAT_INTERVAL_MS = 2000;
const RUNS = 16;

export const benchmark: Benchmark = {
  title: 'Cancelling a run in the middle of its provider call',
  async run() {
    await using started = new AsyncDisposableStack();
    started.use(await startBenchServers());
    const { system } = started.use(await startCis([...TEXT_APPS, 'cancellation-worker']));
    const cp = new ControlPlane(system);

    async function commandToReceiptMs(requestId: string, outcome: string): Promise<number> {
      const command = cp.command(requestId);
      const sentAtMs = Date.now();
      await system.send(command, { topic: system.topics.cancellations });
      const { json, timestampMs } = await system.waitForRecord(
        system.topics.receipts,
        (record) => memberAt(record.json, 'command_id') === command.command_id,
      );
      if (memberAt(json, 'workflow') !== outcome || memberAt(json, 'cleanup') !== 'complete')
        throw new Error(`The receipt of ${requestId} is not "${outcome}" and "complete"`);
      return timestampMs - sentAtMs;
    }

    const ids = Array.from({ length: RUNS }, (_, index) => `run-${index}`);
    const unstarted: number[] = [];
    for (const id of ids) unstarted.push(await commandToReceiptMs(`never-${id}`, 'fenced'));

    await system.provider.behave({ rules: [{ action: 'hold' }] });
    await Promise.all(ids.map((request_id) => system.send(minimalEnvelope({ request_id }))));
    await system.provider.waitForRequests(RUNS);
    // Spread over one interval, so that some command comes just after a heartbeat.
    const running = await Promise.all(
      ids.map(async (id, index) => {
        await sleep((index * HEARTBEAT_INTERVAL_MS) / RUNS);
        return commandToReceiptMs(id, 'canceled');
      }),
    );
    return [
      {
        name: `Command to receipt, slowest of ${RUNS}`,
        unit: 'ms',
        value: Math.max(...running),
        baseline: { name: 'the heartbeat interval', value: HEARTBEAT_INTERVAL_MS },
        target: { atMost: 2 },
      },
      {
        name: 'Command to receipt, median',
        unit: 'ms',
        value: percentile(running, 0.5),
        baseline: { name: 'a request with no run', value: percentile(unstarted, 0.5) },
      },
    ];
  },
};
