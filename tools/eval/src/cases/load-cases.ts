import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { parseJson } from '@cis/contracts';
import { memberAt } from '@cis/contracts/core';
import { at, parseYaml, readBytes, readEach, refuse, textOf, unreadable } from '../input';
import { readDay } from './day';
import { caseId, type EvalCase, readJsonCase } from './eval-case';

/** Leaves out hidden files, such as the `._` twins that macOS puts into archives. */
const CASE_FILE = /(?:^|[\\/])[^.\\/][^\\/]*\.(?:json|ya?ml)$/i;

async function filesAt(path: string): Promise<string[]> {
  const entry = await stat(path).catch((error: unknown) => unreadable(path, error));
  if (!entry.isDirectory()) return [path];
  const names = (await readdir(path, { recursive: true })).filter((name) => CASE_FILE.test(name));
  if (names.length === 0) refuse(`${path}: holds no .yml or .json file`);
  return names.sort().map((name) => join(path, name));
}

function casesIn(file: string, bytes: Buffer): EvalCase[] {
  const isJson = /\.json$/i.test(file);
  const entries = [(isJson ? parseJson(bytes) : parseYaml(textOf(bytes).normalize())) ?? []].flat();
  if (entries.length === 0) refuse('holds no day');
  return readEach(entries, (entry, index) =>
    at(caseId.safeParse(memberAt(entry, 'id')).data ?? `entry ${index + 1}`, () =>
      isJson ? readJsonCase(entry) : readDay(entry),
    ),
  );
}

/** Reads day files and JSON cases, or folders of them. Throws an EvalInputError with every problem found. */
export async function loadCases(paths: string[]): Promise<EvalCase[]> {
  const files = new Set((await Promise.all(paths.map(filesAt))).flat());
  const contents: [file: string, bytes: Buffer][] = [];
  for (const file of files) contents.push([file, await readBytes(file)]);

  const fileById = new Map<string, string>();
  return readEach(contents, ([file, bytes]) =>
    at(file, () =>
      casesIn(file, bytes).map((found) => {
        const other = fileById.get(found.id);
        if (other) refuse(`${found.id}: id: is already used in ${other}`);
        fileById.set(found.id, file);
        return found;
      }),
    ),
  ).flat();
}
