import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ensureWeights } from './weights';

const WEIGHTS = randomBytes(4_000_000);
const LISTED = {
  type: 'file',
  size: WEIGHTS.length,
  lfs: { oid: createHash('sha256').update(WEIGHTS).digest('hex') },
};

describe('ensureWeights', () => {
  const environment = process.env;
  let home: string;
  let mishaps: ('breaks off' | 'is damaged' | 'ignores the range')[];
  let downloadsFromByte: number[];

  const hub = createServer((request, response) => {
    if (!request.url?.includes('/owner/model/')) return void response.writeHead(403).end();
    if (request.url.startsWith('/api/')) {
      return void response.end(
        JSON.stringify(['m-Q8_0.gguf', 'm-Q4_K_M.gguf'].map((path) => ({ ...LISTED, path }))),
      );
    }
    if (!request.url.endsWith('/m-Q4_K_M.gguf')) return void response.writeHead(404).end();
    const mishap = mishaps.shift();
    const from = mishap === 'ignores the range' ? 0 : Number(/\d+/.exec(request.headers.range ?? '0'));
    downloadsFromByte.push(from);
    response.writeHead(from > 0 ? 206 : 200, { 'content-length': WEIGHTS.length - from });
    if (mishap === 'breaks off') response.write(WEIGHTS.subarray(0, 3_000_000), () => request.socket.end());
    else response.end(mishap === 'is damaged' ? Buffer.alloc(WEIGHTS.length) : WEIGHTS.subarray(from));
  });

  beforeAll(() => once(hub.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => void hub.close());

  beforeEach(async () => {
    home = await mkdtemp(join(tmpdir(), 'cis-weights-'));
    process.env = { CIS_HOME: home, HF_ENDPOINT: `http://127.0.0.1:${(hub.address() as AddressInfo).port}` };
    [mishaps, downloadsFromByte] = [[], []];
    jest.spyOn(console, 'error').mockImplementation();
  });
  afterEach(async () => {
    process.env = environment;
    jest.restoreAllMocks();
    await rm(home, { recursive: true });
  });

  const ensure = (source = 'owner/model') => ensureWeights(source, { onProgress: () => undefined });
  const getsTheWeights = async () => WEIGHTS.equals(await readFile(await ensure()));

  it('downloads once', async () => {
    expect([await getsTheWeights(), await getsTheWeights()]).toEqual([true, true]);
    expect(downloadsFromByte).toEqual([0]);
  });

  it('goes on where a download broke off', async () => {
    mishaps = ['breaks off'];
    await expect(ensure()).rejects.toThrow('terminated');
    expect(await getsTheWeights()).toBe(true);
    expect(downloadsFromByte[1]).toBeGreaterThan(0);
  });

  it('starts over when the hub sends the whole file again', async () => {
    mishaps = ['breaks off', 'ignores the range'];
    await expect(ensure()).rejects.toThrow('terminated');
    expect(await getsTheWeights()).toBe(true);
  });

  it('keeps nothing of a damaged file', async () => {
    mishaps = ['is damaged'];
    await expect(ensure()).rejects.toThrow('arrived damaged');
    expect(await getsTheWeights()).toBe(true);
  });

  it.each([
    ['owner/gated', 'Hugging Face answered 403'],
    ['missing.gguf', 'no such file'],
    ['../elsewhere', 'neither a .gguf file nor'],
  ])('says why %s cannot be had', async (source, reason) => {
    await expect(ensure(source)).rejects.toThrow(reason);
  });
});
