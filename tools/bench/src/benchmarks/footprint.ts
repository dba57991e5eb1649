import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { FlowRunRequest } from '@cis/contracts';
import { memberAt } from '@cis/contracts/core';
import { ControlPlane, runIdOf } from '@cis/e2e';
import { childrenOf } from '@cis/stack';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import type { Benchmark, Measurement } from '../benchmark';
import { dayOf } from '../system/day';
import { startBenchServers } from '../system/servers';
import { startCis, TEXT_APPS } from '../system/start-cis';
import { kernelCpuSeconds } from '../system/usage';

const DAY = dayOf(200) as FlowRunRequest;
const [WARM_UP_RUNS, RUNS] = [400, 600];
const SERVERS = { Temporal: 'temporal', Kafka: 'java' };

const kilobytes = (bytes: Buffer | string) => Buffer.byteLength(bytes) / 1000;

/** Gives each figure beside the sum of its kind. */
function shares(unit: string, total: string, figures: Record<string, number>): Measurement[] {
  const sum = Object.values(figures).reduce((left, right) => left + right);
  return Object.entries(figures).map(([name, value]) => ({
    name,
    unit,
    value,
    baseline: { name: total, value: sum },
  }));
}

export const benchmark: Benchmark = {
  title: 'What one v5 Daily report on 200 messages takes, with its evaluation',
  async run() {
    await using started = new AsyncDisposableStack();
    started.use(await startBenchServers());
    const { system } = started.use(await startCis());
    const cp = new ControlPlane(system);
    const envelopeOf = (requestId: string) =>
      cp.envelope({ version: 5, requestId, request: DAY, trustMode: 'enforce' });
    async function burst(name: string, count: number): Promise<void> {
      for (let index = 0; index < count; index++) await system.send(envelopeOf(`${name}-${index}`));
      await system.waitForCommit();
    }

    const children = await childrenOf(process.pid);
    const pidOf = (program: string) =>
      children.find(({ pid }) => readFileSync(`/proc/${pid}/comm`, 'utf8').trim() === program)?.pid;
    const pids = [
      ...TEXT_APPS.map((app) => [app, system.app(app).pid] as const),
      ...Object.entries(SERVERS).map(([name, program]) => [name, pidOf(program)] as const),
    ];
    await burst('warm', WARM_UP_RUNS);
    const before = pids.map(([, pid]) => kernelCpuSeconds(pid));
    await burst('timed', RUNS);
    const cpuMs = pids.map(
      ([name, pid], index) => [name, ((kernelCpuSeconds(pid) - (before[index] ?? 0)) * 1000) / RUNS] as const,
    );

    await system.provider.behave({ record: true });
    const result = await cp.ask(envelopeOf('one'));
    const tokens = (await system.provider.requests()).map(({ body }) => {
      const format = memberAt(body, 'response_format', 'json_schema');
      const texts = (memberAt(body, 'messages') as { content: string }[]).map(({ content }) => content);
      return [
        String(memberAt(format, 'name')),
        countTokens([...texts, JSON.stringify(format)].join('\n')),
      ] as const;
    });
    const {
      historySize = 0,
      historyLength,
      raw,
    } = await system.temporal.workflow.getHandle(runIdOf('one')).describe();
    const request = JSON.stringify(envelopeOf('one'));
    return [
      ...shares('ms', 'processor time of all five', Object.fromEntries(cpuMs)),
      ...shares('tokens', 'all that the models read', Object.fromEntries(tokens)),
      ...Object.entries({
        'The request, gzipped': kilobytes(gzipSync(request)),
        'The result': kilobytes(JSON.stringify(result)),
        "Temporal's history": historySize / 1000,
      }).map(([name, value]) => ({
        name,
        unit: 'kB',
        value,
        baseline: { name: 'the request', value: kilobytes(request) },
      })),
      {
        name: "Temporal's state transitions",
        unit: '',
        value: Number(raw.workflowExecutionInfo?.stateTransitionCount),
        baseline: { name: 'events', value: historyLength },
      },
    ];
  },
};
