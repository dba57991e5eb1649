import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CancellationOutcome, CancellationReceipt } from '@cis/contracts';
import { ControlPlane } from '@cis/e2e';
import { minimalEnvelope } from '@cis/examples';
import { KafkaSettings, PlainReader } from '@cis/kafka';
import { settingsFrom } from '@cis/runtime';
import type { Benchmark } from '../benchmark';
import { startBenchServers } from '../system/servers';
import { startCis, TEXT_APPS } from '../system/start-cis';
import { elapsedMs, percentile } from '../timing';

const HEARTBEAT_INTERVAL_MS = 2000;
const RUNS = 16;
const RECEIPT_TIMEOUT_MS = 60_000;

export const benchmark: Benchmark = {
  title: 'Cancelling a run in the middle of its provider call',
  async run() {
    await using started = new AsyncDisposableStack();
    started.use(await startBenchServers());
    const { system } = started.use(await startCis([...TEXT_APPS, 'cancellation-worker']));
    const cp = new ControlPlane(system);

    const receipts = new EventEmitter().setMaxListeners(0);
    const kafka = settingsFrom(KafkaSettings, system.settings);
    const reader = await PlainReader.open(kafka, [system.topics.receipts], ({ value }) => {
      const receipt = JSON.parse(String(value)) as CancellationReceipt;
      receipts.emit(receipt.command_id, receipt);
    });
    started.defer(() => reader.close());

    function commandToReceiptMs(requestId: string, outcome: CancellationOutcome): Promise<number> {
      const command = cp.command(requestId);
      return elapsedMs(async () => {
        const [arrival] = await Promise.all([
          once(receipts, command.command_id, { signal: AbortSignal.timeout(RECEIPT_TIMEOUT_MS) }),
          system.send(command, { topic: system.topics.cancellations }),
        ]);
        const { workflow, cleanup } = arrival[0] as CancellationReceipt;
        if (workflow !== outcome || cleanup !== 'complete')
          throw new Error(`The receipt of ${requestId} says ${workflow} and ${cleanup}`);
      });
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
