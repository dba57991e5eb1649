import { connect, type Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { aRequest } from '@cis/contracts/testing';
import { startSystem, type TestApp, type TestSystem, waitFor } from '@cis/e2e';

const TENANT_SHARE = 100_000;
const UPLOAD_HEAD = 'POST /analyze HTTP/1.1\r\nhost: cis\r\ncontent-type: application/json\r\n';
const AS_NORTH = 'authorization: Bearer north-token\r\n';

function sendRaw(api: TestApp, bytes: string): Socket {
  const socket = connect(Number(new URL(api.url).port), '127.0.0.1');
  socket.write(bytes);
  return socket;
}

async function bytesInFlight(api: TestApp): Promise<number> {
  const metrics = await (await api.fetch('/metrics')).text();
  return Number(/^cis_http_body_bytes_in_flight (\d+)$/m.exec(metrics)?.[1]);
}

/** Reads until the server closes the connection. */
async function problemOn(socket: Socket): Promise<unknown> {
  const [head = '', body = ''] = (await text(socket)).split('\r\n\r\n');
  expect(head).toContain('content-type: application/problem+json');
  return JSON.parse(body);
}

describe("the HTTP API's limits on requests", () => {
  let system: TestSystem;
  let api: TestApp;

  const untilInFlight = (bytes: number) =>
    waitFor(`${bytes} bytes in flight`, async () => (await bytesInFlight(api)) === bytes || undefined);

  async function stallUpload(): Promise<Socket> {
    const socket = sendRaw(api, `${UPLOAD_HEAD}${AS_NORTH}content-length: ${TENANT_SHARE}\r\n\r\n{`);
    await untilInFlight(TENANT_SHARE);
    return socket;
  }

  beforeAll(async () => {
    const env = {
      CIS_TENANT_API_TOKENS: 'north:north-token, south:south-token',
      HTTP_BODY_BYTES_IN_FLIGHT: String(2 * TENANT_SHARE),
    };
    const apps = ['analyze-api', 'orchestration-worker', 'text-worker'];
    system = await startSystem({ apps, appEnv: { 'analyze-api': env } });
    api = system.app('analyze-api');
  });
  afterAll(() => system.stop());

  it("refuses a tenant that has used up its share, serves another, and frees a hung-up call's bytes", async () => {
    const stalled = await stallUpload();
    const refused = await api.fetch('/analyze', { json: aRequest(), token: 'north-token' });

    expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '5']);
    expect(await refused.json()).toMatchObject({ code: 'request_bodies_busy' });
    expect((await api.fetch('/analyze?wait=60', { json: aRequest(), token: 'south-token' })).status).toBe(
      200,
    );

    stalled.destroy();
    await untilInFlight(0);
    expect((await api.fetch('/analyze?wait=60', { json: aRequest(), token: 'north-token' })).status).toBe(
      200,
    );
  });

  it.each(['with a length', 'in chunks'])('answers a caller that is still sending %s', async (way) => {
    const stalled = await stallUpload();
    const bytes = new Blob([new Uint8Array(20_000_000)], { type: 'application/json' });
    const response = await api.fetch('/analyze', {
      method: 'POST',
      token: 'north-token',
      headers: { 'content-type': bytes.type },
      body: way === 'in chunks' ? bytes.stream() : bytes,
      duplex: 'half',
    });

    expect(await response.json()).toMatchObject({ status: 429 });
    stalled.destroy();
    await untilInFlight(0);
  });

  it('holds no bytes for a call that only waits for its run', async () => {
    await system.provider.reset();
    await system.provider.behave({ rules: [{ action: 'hold' }] });
    const waiting = api.fetch('/analyze?wait=60', { json: aRequest() });
    await system.provider.waitForRequests(1);
    await untilInFlight(0);
    await system.provider.release();

    expect((await waiting).status).toBe(200);
  });

  it.each([
    ['malformed HTTP', 'hello\r\n\r\n', 400, 'invalid_request'],
    ['huge headers', `${UPLOAD_HEAD}x: ${'a'.repeat(17_000)}\r\n\r\n`, 431, 'request_headers_too_large'],
  ])('answers %s with a problem document', async (...[, bytes, status, code]) => {
    expect(await problemOn(sendRaw(api, bytes))).toMatchObject({ status, code });
  });

  it('stops although callers stall, and tells them to send again', async () => {
    const refusedAndStalled = sendRaw(api, `${UPLOAD_HEAD}content-length: 10\r\n\r\n{`);
    const stalled = [sendRaw(api, ''), sendRaw(api, UPLOAD_HEAD), await stallUpload()];
    const [answers, refusal] = [Promise.all(stalled.map(problemOn)), text(refusedAndStalled)];

    expect(await api.kill('SIGTERM')).toMatchObject({ code: 0 });
    expect(await answers).toMatchObject(stalled.map(() => ({ status: 503, code: 'service_quiesced' })));
    expect((await refusal).match(/HTTP\/1.1 \d+/g)).toEqual(['HTTP/1.1 401']);
    await api.restart();
  });

  describe('with a short timeout', () => {
    beforeAll(() => api.restart({ HTTP_REQUEST_TIMEOUT_SECONDS: '1' }));

    it.each([
      ['headers', UPLOAD_HEAD],
      ['a body', `${UPLOAD_HEAD}${AS_NORTH}content-length: 10\r\n\r\n{`],
      ['a chunked body', `${UPLOAD_HEAD}${AS_NORTH}transfer-encoding: chunked\r\n\r\n1\r\n{\r\n`],
    ])('answers 408 to a caller that stalls in %s', async (_part, bytes) => {
      expect(await problemOn(sendRaw(api, bytes))).toMatchObject({ status: 408, code: 'request_timeout' });
      await untilInFlight(0);
    });

    it('closes the connection of a refused caller that never finishes', async () => {
      const answer = await text(sendRaw(api, `${UPLOAD_HEAD}content-length: 10\r\n\r\n{`));
      expect(answer).toMatch(/^HTTP\/1.1 401 /);
    });

    it('does not count the wait for a run', async () => {
      await system.provider.reset();
      await system.provider.behave({ rules: [{ action: 'hold' }] });
      const response = await api.fetch('/analyze?wait=3', { json: aRequest() });
      await system.provider.release();

      expect(response.status).toBe(202);
    });
  });
});
