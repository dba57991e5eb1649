import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { parseJson } from '@cis/contracts';
import { isRecord, memberAt } from '@cis/contracts/core';
import {
  at,
  caseId,
  type EvalCase,
  parseYaml,
  readDay,
  readEach,
  readJsonCase,
  refuse,
} from '@cis/evaluation';
import { workspacePath } from '@cis/stack';
import { readBytes, textOf, unreadable } from '../files';
import { EverydayChats } from './everyday-chats';
import { readPair } from './pair';
import { readSeries } from './series';

/** Leaves out hidden files, such as the `._` twins that macOS puts into archives. */
const CASE_FILE = /(?:^|[\\/])[^.\\/][^\\/]*\.(?:json|ya?ml)$/i;

async function filesAt(path: string): Promise<string[]> {
  const entry = await stat(path).catch((error: unknown) => unreadable(path, error));
  if (!entry.isDirectory()) return [path];
  const names = (await readdir(path, { recursive: true })).filter((name) => CASE_FILE.test(name));
  if (names.length === 0) refuse(`${path}: holds no .yml or .json file`);
  return names.sort().map((name) => join(path, name));
}

const isJson = (file: string) => /\.json$/i.test(file);

function entriesIn(file: string, bytes: Buffer): unknown[] {
  const entries = [(isJson(file) ? parseJson(bytes) : parseYaml(textOf(bytes).normalize())) ?? []].flat();
  return entries.length > 0 ? entries : refuse('holds no day');
}

/** Gives the entries of a folder's files as they are written. */
export async function loadEntries(folder: string): Promise<unknown[]> {
  const files = await filesAt(folder);
  return (await Promise.all(files.map(async (file) => entriesIn(file, await readBytes(file))))).flat();
}

export async function loadEverydayChats(): Promise<EverydayChats> {
  return new EverydayChats(await loadEntries(workspacePath('tools/eval/long-days')));
}

function casesIn(file: string, bytes: Buffer, everyday: EverydayChats): EvalCase[] {
  return readEach(entriesIn(file, bytes), (entry, index) => {
    const id = ['id', 'series', 'pair'].map((field) => memberAt(entry, field)).find(Boolean);
    return at(caseId.safeParse(id).data ?? `entry ${index + 1}`, () => {
      if (isJson(file)) return [readJsonCase(entry)];
      if (isRecord(entry) && 'series' in entry) return readSeries(entry, everyday);
      return isRecord(entry) && 'pair' in entry ? readPair(entry) : [readDay(entry)];
    });
  }).flat();
}

/** Reads day files and JSON cases, or folders of them. Throws an EvalInputError with every problem found. */
export async function loadCases(paths: string[]): Promise<EvalCase[]> {
  const files = new Set((await Promise.all(paths.map(filesAt))).flat());
  const contents: [file: string, bytes: Buffer][] = [];
  for (const file of files) contents.push([file, await readBytes(file)]);

  const everyday = await loadEverydayChats();
  const fileById = new Map<string, string>();
  return readEach(contents, ([file, bytes]) =>
    at(file, () =>
      casesIn(file, bytes, everyday).map((found) => {
        const other = fileById.get(found.id);
        if (other) refuse(`${found.id}: id: is already used in ${other}`);
        fileById.set(found.id, file);
        return found;
      }),
    ),
  ).flat();
}
