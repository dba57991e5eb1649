import { randomUUID } from 'node:crypto';
import { link, mkdir, open, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { CisError, memberAt } from '@cis/contracts/core';
import type { BlobStore } from './blob-store';

const UNFINISHED = '.unfinished';

function unavailable(cause: unknown): never {
  throw new CisError('prompt_lab_repository_unavailable', { cause });
}

const on =
  <Value>(code: string, value: Value) =>
  (error: unknown): Value =>
    memberAt(error, 'code') === code ? value : unavailable(error);

async function createFile(path: string, bytes: Buffer): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 }).catch(unavailable);
  // The draft is written beside its target, so that erasing the folder also removes what a crash left.
  const draft = `${path}.${randomUUID()}${UNFINISHED}`;
  try {
    await writeFile(draft, bytes, { mode: 0o600, flush: true });
    // Unlike a rename, a link refuses a name that is taken.
    await link(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
  await using folder = await open(dirname(path));
  await folder.sync();
}

export class FilesystemBlobStore implements BlobStore {
  constructor(private readonly root: string) {}

  create(key: string, bytes: Buffer): Promise<boolean> {
    return createFile(join(this.root, key), bytes).then(() => true, on('EEXIST', false));
  }

  read(key: string): Promise<Buffer | undefined> {
    return readFile(join(this.root, key)).catch(on('ENOENT', undefined));
  }

  /** Lists one level at a time, since a recursive `readdir` fails altogether when one folder is erased meanwhile. */
  async list(folder: string): Promise<string[]> {
    const entries = await readdir(join(this.root, folder), { withFileTypes: true }).catch(on('ENOENT', []));
    const keys = await Promise.all(
      entries.map(async (entry) => {
        if (!entry.isDirectory()) return entry.name.endsWith(UNFINISHED) ? [] : [entry.name];
        return (await this.list(`${folder}${entry.name}/`)).map((key) => `${entry.name}/${key}`);
      }),
    );
    return keys.flat();
  }

  erase(folder: string): Promise<void> {
    return rm(join(this.root, folder), { recursive: true, force: true, maxRetries: 3 }).catch(unavailable);
  }

  async remove(key: string): Promise<void> {
    const names = await readdir(join(this.root, dirname(key))).catch(on('ENOENT', []));
    const withDrafts = names.filter((name) => name.startsWith(basename(key)));
    for (const name of withDrafts) await this.erase(join(dirname(key), name));
  }
}
