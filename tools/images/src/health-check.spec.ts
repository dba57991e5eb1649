import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { promisify } from 'node:util';
import { LOOPBACK, workspacePath } from '@cis/stack';

/** An app that is alive, but not ready. */
async function startApp() {
  const server = createServer(({ url }, response) => {
    if (url === '/healthz') response.end('ok');
    else response.writeHead(503).end('failing: kafka');
  });
  await once(server.listen(0, LOOPBACK), 'listening');
  const HTTP_PORT = ` ${(server.address() as AddressInfo).port}\r`;
  return {
    server,
    check: (...args: string[]) =>
      promisify(execFile)(process.execPath, [workspacePath('docker/health-check.mjs'), ...args], {
        env: { HTTP_PORT, HTTP_HOST: '' },
      }),
    [Symbol.dispose]: () => void server.close(),
  };
}

describe("an image's health check", () => {
  it('asks for liveness, unless it is told to ask for readiness', async () => {
    using app = await startApp();

    expect((await app.check()).stdout).toBe('ok');
    await expect(app.check('readyz')).rejects.toMatchObject({ code: 1, stdout: 'failing: kafka' });
  });

  it('fails when the app drops the connection', async () => {
    using app = await startApp();
    app.server.on('connection', (socket) => socket.destroy());

    await expect(app.check()).rejects.toMatchObject({
      code: 1,
      stderr: expect.stringContaining('No answer from /healthz') as string,
    });
  });
});
