import { randomUUID } from 'node:crypto';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { type Environment, settingsFrom } from '@cis/runtime';
import { MediaSettings } from '../media.settings';
import { IsolatedParser } from './isolated-parser';

const { signal } = new AbortController();
const parserWith = (environment: Environment = {}) =>
  new IsolatedParser(settingsFrom(MediaSettings, environment));
let folder: string;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'cis-parser-'));
});
afterAll(() => rm(folder, { recursive: true }));

async function entry(body: string): Promise<string> {
  const path = join(folder, `${randomUUID()}.cjs`);
  await writeFile(path, `exports.default = async (input) => { ${body} };`);
  return path;
}

describe('IsolatedParser', () => {
  it('carries large binary input and output, and none of the environment', async () => {
    const path = await entry('return { bytes: input.reverse(), worker: process.env.JEST_WORKER_ID };');
    const input = Buffer.alloc(5_000_000).fill(7, 0, 1);
    const { bytes, ...rest } = await parserWith().run<{ bytes: Buffer }>(path, input, signal);
    expect([bytes.length, bytes.at(-1), Object.values(rest)]).toEqual([5_000_000, 7, [undefined]]);
  });

  it.each([
    ['a catalogued error', 'media_unsupported', `throw { wireCode: 'media_unsupported' };`],
    ['an error that quotes the file', 'media_unreadable', `throw new Error('private words');`],
    ['an exit', 'media_unreadable', 'process.exit(3);'],
    [
      'buffers without end',
      'media_parse_out_of_memory',
      'for (const all = []; ; ) all.push(Buffer.alloc(1e6, 1));',
    ],
    [
      'objects without end',
      'media_parse_out_of_memory',
      'for (const all = []; ; ) all.push(Array(1e5).fill(1));',
    ],
  ])('turns %s into %s', async (_, wireCode, body) => {
    const parser = parserWith({ MEDIA_PARSER_MEMORY_MB: '128' });
    await expect(parser.run(await entry(body), null, signal)).rejects.toMatchObject({ wireCode });
  });

  it('does not blame the file for a missing entry', async () => {
    await expect(parserWith().run(join(folder, 'absent.cjs'), null, signal)).rejects.toThrow(
      'internal_error',
    );
  });

  it('ends a parser that never yields', async () => {
    const parser = parserWith({ MEDIA_PARSER_TIMEOUT_SECONDS: '1' });
    await expect(parser.run(await entry('for (;;);'), null, signal)).rejects.toThrow('media_parse_timeout');
  });

  it('stops waiting for a slot on abort, and has killed a running parser when it rejects', async () => {
    const parser = parserWith({ MEDIA_PARSER_CONCURRENCY: '1' });
    const path = await entry(`require('node:fs').writeFileSync(input, String(process.pid)); for (;;);`);
    const pidFile = join(folder, 'pid');
    const [first, second] = [new AbortController(), new AbortController()];
    const running = parser.run(path, pidFile, first.signal);
    const waiting = parser.run(path, pidFile, second.signal);
    let pid = 0;
    while (!(pid = Number(await readFile(pidFile, 'utf8').catch(() => '')))) await setTimeout(20);

    second.abort(new Error('second'));
    await expect(waiting).rejects.toThrow('second');
    first.abort(new Error('first'));
    await expect(running).rejects.toThrow('first');
    expect(() => process.kill(pid, 0)).toThrow('ESRCH');
  });
});
