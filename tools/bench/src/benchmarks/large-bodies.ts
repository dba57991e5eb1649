import { startSystem, type TestApp } from '@cis/e2e';
import { request } from 'undici';
import type { Benchmark } from '../benchmark';
import { dayOf } from '../system/day';
import { startBenchServers } from '../system/servers';
import { kernelMegabytes } from '../system/usage';
import { elapsedMs } from '../timing';

const BODY_BYTES = 30 * 2 ** 20;
const [FEW, MANY] = [3, 30];

/** `fetch` copies each body, which would stall this process and count against the API. */
async function postTo({ url }: TestApp, token: string, body: Buffer): Promise<number> {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const response = await request(`${url}/analyze`, { method: 'POST', headers, body });
  const answer = await response.body.text();
  if (![202, 429].includes(response.statusCode)) throw new Error(`The API answered ${answer}`);
  return response.statusCode;
}

const bodyOf = (messages: number) => Buffer.from(JSON.stringify(dayOf(messages)));

export const benchmark: Benchmark = {
  title: 'The HTTP API under large bodies (Linux only)',
  async run() {
    if (process.platform !== 'linux') return [];
    await using started = new AsyncDisposableStack();
    started.use(await startBenchServers());
    // No worker runs, since only the intake is measured.
    const system = started.use(
      await startSystem({ apps: ['analyze-api'], env: { REPORT_SAFETY_NET: 'true' } }),
    );
    const api = system.app('analyze-api');
    const post = (body: Buffer) => postTo(api, String(system.settings.CIS_INTERNAL_API_TOKEN), body);
    const messageBytes = bodyOf(100_000).length / 100_000;
    const [small, large] = [bodyOf(20), bodyOf(Math.floor(BODY_BYTES / messageBytes))];

    async function sendSmall(): Promise<void> {
      if ((await post(small)) !== 202) throw new Error('A small request was refused');
    }

    async function under(bodies: number) {
      await api.restart();
      await post(small);
      const statuses: number[] = [];
      const sendLarge = async () => statuses.push(await post(large));
      async function slowestSmallMs(): Promise<number> {
        const timesMs: number[] = [];
        while (statuses.length < bodies) timesMs.push(await elapsedMs(sendSmall));
        return Math.max(...timesMs);
      }
      const [, smallMs] = await Promise.all([
        Promise.all(Array.from({ length: bodies }, sendLarge)),
        slowestSmallMs(),
      ]);
      const accepted = statuses.filter((status) => status === 202).length;
      return { name: `${bodies} bodies, ${accepted} accepted`, smallMs, peak: kernelMegabytes(api, 'VmHWM') };
    }

    const [few, many] = [await under(FEW), await under(MANY)];
    return [
      {
        name: `Peak resident memory under ${many.name}`,
        unit: 'MB',
        value: many.peak,
        baseline: { name: few.name, value: few.peak },
        target: { atMost: 1.5 },
      },
      {
        name: 'The slowest small request meanwhile',
        unit: 'ms',
        value: many.smallMs,
        baseline: { name: few.name, value: few.smallMs },
      },
    ];
  },
};
