import { readFile } from 'node:fs/promises';
import { at, refuse } from '@cis/evaluation';

export function unreadable(path: string, error: unknown): never {
  refuse(`${path}: cannot be read (${(error as NodeJS.ErrnoException).code ?? 'unknown cause'})`);
}

export const readBytes = (file: string): Promise<Buffer> =>
  readFile(file).catch((error: unknown) => unreadable(file, error));

export function textOf(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    refuse('must be encoded in UTF-8');
  }
}

export async function readText(file: string): Promise<string> {
  const bytes = await readBytes(file);
  return at(file, () => textOf(bytes));
}
