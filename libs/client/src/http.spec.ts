import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { inspect } from 'node:util';
import { httpRunId } from '@cis/canonicalization';
import { CisClient } from './cis-client';
import { aDraft, aManifest, aReport, IDS, KEYS } from './client.fixture';

type Reply = (response: ServerResponse) => void;

const RUN_ID = httpRunId(IDS.tenant_id, IDS.request_id);
const json =
  (body: object, status = 200, headers = {}): Reply =>
  (response) =>
    response.writeHead(status, headers).end(JSON.stringify(body));
const problem = (status: number, code: string) =>
  json({ type: 'about:blank', title: '', status, code, detail: '' }, status, {
    'content-type': 'application/problem+json',
    'retry-after': '0.001',
  });
const proxyDown = json({ page: 'la plaza' }, 502, { 'retry-after': '0.001' });
const hangUp: Reply = (response) => response.destroy();

let server: Server;
let client: CisClient;
let seen: IncomingMessage[];
let replies: Reply[];
let events: string[];

beforeEach(async () => {
  [seen, replies, events] = [[], [], []];
  server = createServer((request, response) => {
    seen.push(request.resume());
    replies.shift()?.(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const hear = (event: string) => events.push(event);
  const ANALYZE_API_URL = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const log = { info: hear, warn: hear, error: hear };
  client = new CisClient({ ...KEYS, ANALYZE_API_URL, CIS_API_TOKEN: 'the-token' }, { log });
});
afterEach(async () => {
  jest.restoreAllMocks();
  await client.close();
  server.close().closeAllConnections();
});

describe('the manifest', () => {
  const minutesLater = (minutes: number) =>
    jest.spyOn(Date, 'now').mockReturnValue(Date.now() + minutes * 60_000);

  it('is fetched once for many calls, again after a minute, and kept through an outage', async () => {
    replies = [json(aManifest(5)), json(aManifest(4)), proxyDown, proxyDown, proxyDown, proxyDown];
    await Promise.all([client.sign(aDraft()), client.sign(aDraft()), client.capabilities()]);
    expect(seen.map(({ url }) => url)).toEqual(['/v1/internal/capabilities']);

    minutesLater(2);
    expect((await client.sign(aDraft())).contract_version).toMatch(/v4$/);
    minutesLater(2);
    expect(await client.capabilities()).toEqual(aManifest(4));
    expect([seen.length, events]).toEqual([6, ['capabilities_refresh_failed']]);
  });

  it('is not waited for while the API is silent', async () => {
    replies = [json(aManifest())];
    await client.capabilities();
    minutesLater(2);
    expect(await client.capabilities()).toEqual(aManifest());
    expect([seen.length, events]).toEqual([2, []]);
  });

  it('is refused with a wrong digest', async () => {
    replies = [json({ ...aManifest(), flows: [] })];
    await expect(client.capabilities()).rejects.toThrow('capabilities_invalid');
  });
});

describe('a request over HTTP', () => {
  beforeEach(async () => {
    replies = [json(aManifest())];
    await client.capabilities();
    seen = [];
  });

  it('is sent again under its key after an outage, and then polled', async () => {
    const done = { run_id: RUN_ID, status: 'completed', result: aReport(RUN_ID) };
    replies = [
      hangUp,
      problem(503, 'service_quiesced'),
      json({ run_id: RUN_ID, status: 'running' }, 202),
      json(done),
    ];
    expect(await client.analyze(aDraft())).toEqual(done);
    expect(seen.map(({ url, headers }) => [url, headers['idempotency-key'], headers['x-tenant-id']])).toEqual(
      [
        ...Array<unknown>(3).fill(['/analyze?wait=25', 'monday', 'tenant-1']),
        [`/runs/${RUN_ID}?wait=25`, undefined, 'tenant-1'],
      ],
    );
  });

  it.each([
    ['idempotency_intent_conflict', false, [problem(409, 'idempotency_intent_conflict')]],
    ['api_unavailable:307', false, [json({}, 307, { location: '/elsewhere' })]],
    ['api_unavailable:502', true, Array<Reply>(4).fill(proxyDown)],
    ['api_unavailable', true, Array<Reply>(4).fill(hangUp)],
    ['result_mismatch', false, [json({ run_id: 'another', status: 'canceled' })]],
  ])('fails with %s, and the error holds nothing else', async (message, transient, given) => {
    replies = [...given];
    const error: unknown = await client.analyze(aDraft()).catch((thrown: unknown) => thrown);
    expect(error).toMatchObject({ message, transient });
    expect(seen).toHaveLength(given.length);
    expect(inspect(error, { depth: null })).not.toMatch(/la plaza|the-token|127\.0\.0\.1/);
  });

  it('refuses an id that a header would change', async () => {
    await expect(client.analyze({ ...aDraft(), tenant_id: 'a\nb' })).rejects.toThrow('invalid_request');
    expect(seen).toEqual([]);
  });

  it("ends with the signal's reason, or when the client closes", async () => {
    const stop = new AbortController();
    replies = [() => stop.abort('enough')];
    await expect(client.analyze(aDraft(), { signal: stop.signal })).rejects.toBe('enough');

    replies = [() => void client.close()];
    await expect(client.analyze(aDraft())).rejects.toThrow('client_closed');
    await expect(client.capabilities()).rejects.toThrow('client_closed');
  });
});
