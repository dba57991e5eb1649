import { randomInt } from 'node:crypto';
import getPort from 'get-port';
import { ProcessError } from './managed-process';

export const LOOPBACK = '127.0.0.1';

const MAX_ATTEMPTS = 5;
const PORT_TAKEN = /already (in use|allocated)|EADDRINUSE|couldn't bind/i;

/** Below the range that outgoing connections draw from, so a stopped server gets its port back. */
function* candidatePorts(): Generator<number> {
  for (let tries = 0; tries < 100; tries++) yield randomInt(15_000, 32_000);
}

export function freePort(): Promise<number> {
  return getPort({ port: candidatePorts() });
}

/** Another program can take a port between our check and the server's bind: then `start` runs again. */
export async function retryIfPortTaken<T>(start: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await start();
    } catch (error) {
      const evidence = error instanceof ProcessError ? error.output : String(error);
      if (attempt === MAX_ATTEMPTS || !PORT_TAKEN.test(evidence)) throw error;
    }
  }
}

export function onFreePorts<T>(
  count: number,
  start: (ports: [number, ...number[]]) => Promise<T>,
): Promise<T> {
  return retryIfPortTaken(async () => {
    const further = await Promise.all(Array.from({ length: count - 1 }, freePort));
    return start([await freePort(), ...further]);
  });
}
