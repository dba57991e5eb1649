// These run through `node --eval`, so that an entry file loads nothing but its own parser.

/** A thread, because a parser that never yields would starve a timer. It also ends a child whose parent was killed. */
const WATCHDOG = `
  const { maxResidentBytes, parentPid } = require('node:worker_threads').workerData;
  setInterval(() => {
    if (process.memoryUsage.rss() > maxResidentBytes || process.ppid !== parentPid) {
      process.kill(process.pid, 'SIGKILL');
    }
  }, 20);
`;

export const ISOLATION_HOST = `
  process.once('message', async ({ entryPath, input, limits }) => {
    const { Worker } = require('node:worker_threads');
    new Worker(${JSON.stringify(WATCHDOG)}, { eval: true, workerData: limits });
    const reply = (message) => process.send(message, () => process.exit());
    let parse;
    try {
      const entry = require(entryPath);
      parse = entry.default ?? entry;
      reply({ output: await parse(input) });
    } catch (error) {
      reply({ wireCode: parse ? (error?.wireCode ?? 'media_unreadable') : 'internal_error' });
    }
  });
`;

export interface HostRequest {
  entryPath: string;
  input: unknown;
  limits: { maxResidentBytes: number; parentPid: number };
}

export type HostReply<Output> = { output: Output } | { wireCode: string };
