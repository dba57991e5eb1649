import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { wordsOf } from '@cis/screen/model';
import { workspacePath } from '@cis/stack';
import { unzipSync } from 'fflate';
import type { Dialogue } from './dialogues';

const SCORED_FILES = [
  'libs/evaluation/days/**/*.*',
  'tools/eval/{long-days,series,pairs,flows}/**/*.*',
  'tools/examples/**/*.{ts,json,txt,zip}',
  'apps/prompt-lab-api/src/examples/**/*.*',
];

/** Anything shorter, such as "see you tomorrow", is common property and no line of anyone's. */
const MIN_WORDS = 4;
const MIN_CHARACTERS = 20;

const plainWords = (text: string) =>
  wordsOf(text.toLowerCase().replace(/['’]/g, '')).filter((word) => /[\p{L}\p{N}]/u.test(word));

/** The evaluation days and the examples, each file as one text, so that their formats do not matter. */
export function scoredTexts(): string[] {
  return globSync(SCORED_FILES, { cwd: workspacePath() }).flatMap((file) => {
    const bytes = readFileSync(join(workspacePath(), file));
    if (!file.endsWith('.zip')) return bytes.toString();
    const chats = unzipSync(bytes, { filter: ({ name }) => name.endsWith('.txt') });
    return Object.values(chats).map((chat) => Buffer.from(chat).toString());
  });
}

/**
 * The training lines that occur in the texts, whatever their case, accents and punctuation. Only the training
 * side is named, so that whoever mends a clash does not see the days that are scored.
 */
export function sharedLines(dialogues: Dialogue[], texts: string[]): string[] {
  const scored = texts.map((text) => ` ${plainWords(text).join(' ')} `).join('\n');
  const vocabulary = new Set(scored.split(' '));
  const isShared = (text: string) => {
    const words = plainWords(text.replace(/^\[\w+\]/, ''));
    const line = words.join(' ');
    if (words.length < MIN_WORDS && line.length < MIN_CHARACTERS) return false;
    return words.every((word) => vocabulary.has(word)) && scored.includes(` ${line} `);
  };
  return dialogues.flatMap(({ file, messages }) =>
    messages.filter(({ text }) => isShared(text)).map(({ text }) => `${file}: ${text}`),
  );
}
