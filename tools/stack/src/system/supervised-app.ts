import { setTimeout as sleep } from 'node:timers/promises';
import type { ManagedProcess } from '../process/managed-process';
import { onFreePorts } from '../process/ports';
import { appUrl, startApp, untilReady, type AppOptions } from './app-process';

const RESTART_DELAY_MS = 2000;

export interface SupervisedApp extends AsyncDisposable {
  url: string;
}

/** Starts an app, and again whenever it exits: the broker relies on a supervisor for that. */
export function superviseApp(options: Omit<AppOptions, 'port'>): Promise<SupervisedApp> {
  return onFreePorts(1, async ([port]) => {
    let current: ManagedProcess = startApp({ ...options, port });
    await untilReady(current, port);

    const stopping = new AbortController();
    const restarts = (async () => {
      for (;;) {
        await current.exited;
        const stopped = await sleep(RESTART_DELAY_MS, false, { signal: stopping.signal }).catch(() => true);
        if (stopped) return;
        current = startApp({ ...options, port });
      }
    })();

    return {
      url: appUrl(port),
      async [Symbol.asyncDispose]() {
        stopping.abort();
        await current.stop();
        await restarts;
      },
    };
  });
}
