import { constants } from 'node:os';
import { killAllProcesses } from '@cis/stack';

export const EXIT = { done: 0, failed: 1, usage: 2, settings: 78 } as const;

/** The arguments, or a file that they name, cannot be used. */
export class UsageError extends Error {}

let exiting = false;

/** The one way out. The first reason wins, so the failures that an interruption causes stay unsaid. */
export async function exit(code: number, message?: string): Promise<void> {
  if (exiting) return;
  exiting = true;
  if (message) console.error(message);
  await killAllProcesses();
  // Writes to a pipe may still be queued.
  await Promise.all(
    [process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))),
  );
  process.exit(code);
}

const onParentGone = () => void exit(128 + constants.signals.SIGHUP);

export function exitOnInterruption(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => void exit(128 + constants.signals[signal]));
  }
  process.on('disconnect', onParentGone);
  for (const stream of [process.stdout, process.stderr]) stream.on('error', onParentGone);
}

/** From now on, the end of the process that started this one is no reason to stop. */
export function outliveParent(): void {
  process.off('disconnect', onParentGone);
}
