import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterExit } from './exit-guard';

export interface TemporaryDirectory extends AsyncDisposable {
  readonly path: string;
}

/** A private folder that goes when it is disposed of, or else when this process ends. */
export async function temporaryDirectory(purpose: string): Promise<TemporaryDirectory> {
  const path = await mkdtemp(join(tmpdir(), `cis-${purpose}-`));
  // The pause lets the processes that write there die first.
  const release = afterExit('sleep 1; rm -rf "$1"', path);
  return {
    path,
    async [Symbol.asyncDispose]() {
      await rm(path, { recursive: true, force: true });
      release();
    },
  };
}
