import type { ChildProcess } from 'node:child_process';
import { addAbortListener, once } from 'node:events';
import { CisError } from '@cis/contracts/core';

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

/**
 * Waits for a child, and kills it on abort or at its time limit.
 * Settles only once the child is gone, so that it cannot write into a folder that is being removed.
 */
export async function supervise(child: ChildProcess, timeoutMs: number, signal: AbortSignal): Promise<Exit> {
  const timeout = AbortSignal.timeout(timeoutMs);
  const listener = addAbortListener(AbortSignal.any([signal, timeout]), () => child.kill('SIGKILL'));
  try {
    await once(child, 'close');
  } finally {
    listener[Symbol.dispose]();
  }
  signal.throwIfAborted();
  if (timeout.aborted) throw new CisError('media_parse_timeout');
  return { code: child.exitCode, signal: child.signalCode };
}

/** What a child needs to start, and none of this process's secrets. */
export function bareEnvironment(): NodeJS.ProcessEnv {
  const { PATH, LD_LIBRARY_PATH } = process.env;
  return { PATH, LD_LIBRARY_PATH };
}
