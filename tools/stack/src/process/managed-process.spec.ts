import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { startProcess } from './managed-process';
import { LOOPBACK, onFreePorts } from './ports';
import { temporaryDirectory, type TemporaryDirectory } from './temporary-directory';

let directory: TemporaryDirectory;
beforeEach(async () => (directory = await temporaryDirectory('spec')));
afterEach(() => directory[Symbol.asyncDispose]());

function startScript(script: string) {
  return startProcess({
    name: 'script',
    command: process.execPath,
    args: ['--eval', script],
    logFile: join(directory.path, 'script.log'),
  });
}

describe('a managed process', () => {
  it('reports an early end with the end of its log', async () => {
    const child = startScript('console.log("no disk"); process.exit(3)');
    await expect(child.waitUntil(() => false)).rejects.toThrow(
      'script ended with exit code 3. Its log ends:\nno disk',
    );
  });

  it('reports a missing program', async () => {
    const logFile = join(directory.path, 'none.log');
    const child = startProcess({ name: 'none', command: join(directory.path, 'none'), args: [], logFile });
    await expect(child.succeeded()).rejects.toThrow(/could not be run.*ENOENT/);
  });

  it('is killed when it ignores the request to stop', async () => {
    const child = startScript(
      'process.on("SIGTERM", () => {}); console.log("up"); setInterval(() => {}, 1000)',
    );
    await child.waitUntil(() => child.output().includes('up'));
    await expect(child.stop('SIGTERM', 50)).resolves.toEqual({ code: null, signal: 'SIGKILL' });
  });

  it('sees only its own part of a shared log', async () => {
    await startScript('console.log("first")').succeeded();
    const second = startScript('console.log("second")');
    await second.succeeded();
    expect(second.output()).toBe('second\n');
  });
});

describe('onFreePorts', () => {
  it('moves to another port when the first is lost in a race', async () => {
    const rival = createServer();
    const tried: number[] = [];
    const child = await onFreePorts(1, async ([port]) => {
      if (tried.push(port) === 1) await once(rival.listen(port, LOOPBACK), 'listening');
      const server = startScript(
        `require('net').createServer().listen(${port}, '${LOOPBACK}', () => console.log('bound to it'))`,
      );
      await server.waitUntil(() => /^bound to it$/m.test(server.output()));
      return server;
    });
    await child.stop();
    rival.close();
    expect(new Set(tried).size).toBe(2);
  });

  it('does not retry any other failure', async () => {
    const start = jest.fn(() => startScript('process.exit(1)').succeeded());
    await expect(onFreePorts(1, start)).rejects.toThrow('exit code 1');
    expect(start).toHaveBeenCalledTimes(1);
  });
});
