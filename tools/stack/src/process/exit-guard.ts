import { spawn } from 'node:child_process';
import { Socket } from 'node:net';

/**
 * Runs a shell script once this process has ended, however it ends: a small shell waits on a pipe
 * that the kernel closes even after SIGKILL. The script reads `argument` as $1.
 * Returns a function that calls the guard off.
 */
export function afterExit(script: string, argument: string): () => void {
  const guard = spawn('/bin/sh', ['-c', `read -r released || { ${script}; }`, 'cis-exit-guard', argument], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  guard.unref();
  if (guard.stdin instanceof Socket) guard.stdin.unref();
  // A guard that is already gone needs no release.
  guard.stdin.on('error', () => undefined);
  return () => guard.stdin.end('\n');
}
