import { isRecord } from '@cis/contracts/core';
import type { ConversationDocument } from '../conversation/conversation-document';
import { timesAndPlacesIn } from './times-and-places';
import { folded } from './words';

/** So many words in a row are somebody's sentence, even without quotation marks. */
const RUN_WORDS = 6;
/** Inside quotation marks, fewer than this are more often a name or a term. */
const QUOTED_WORDS = 3;
export const OMISSION = '[…]';

const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]{0,255}/gu;
const QUOTED =
  /"[^"]{1,4096}"|“[^“”]{1,4096}”|«[^«»]{1,4096}»|‘[^‘]{1,4096}?’(?!\p{L})|(?<!\p{L})'(?:[^']|'(?=\p{L})){1,4096}'/gu;
/** These fields of a row hold people's own words. The others are CIS's, or a model's description. */
const SAID = new Set('original quoted question options note transcript visible_text text_excerpt'.split(' '));

/** A model mends the case, accents and punctuation of what it copies. */
const wordsOf = (text: string): string[] => folded(text).match(WORD) ?? [];

const endOf = (word: RegExpExecArray | undefined) => (word ? word.index + word[0].length : 0);

function* saidIn(value: unknown, field: string): Generator<string> {
  if (typeof value === 'string' && SAID.has(field)) yield value;
  else if (Array.isArray(value)) for (const item of value) yield* saidIn(item, field);
  else if (isRecord(value)) for (const [key, member] of Object.entries(value)) yield* saidIn(member, key);
}

/** Takes a quotation from its first word to its last. A time or a place stays, since a guardian may need it. */
function omitted(quotation: string): string {
  const found = [...quotation.matchAll(WORD)];
  const stays = timesAndPlacesIn(found.map(([word]) => word));
  const pieces = found.map(({ 0: word, index }, at) => {
    const gap = quotation.slice(index + word.length, found[at + 1]?.index);
    if (stays[at]) return word + gap;
    return stays[at + 1] === false ? '' : OMISSION + gap;
  });
  return pieces.join('');
}

/** Takes a quotation with its marks, which stay only around a time or a place. */
export function withoutQuoted(quoted: string): string {
  const found = [...quoted.matchAll(WORD)];
  const [start, end] = [found[0]?.index ?? 0, endOf(found.at(-1))];
  const rest = omitted(quoted.slice(start, end));
  return rest === OMISSION ? rest : quoted.slice(0, start) + rest + quoted.slice(end);
}

/** Finds the chats' own words in a report. */
export class Quotations {
  private said: string | undefined;
  private readonly verdicts = new Map<string, boolean>();

  constructor(private readonly chats: ConversationDocument[]) {}

  /** Gives the text back unchanged if it quotes nothing. */
  removedFrom(text: string): string {
    const unquoted = text.replace(QUOTED, (quoted) => {
      const words = wordsOf(quoted);
      return words.length >= QUOTED_WORDS && this.wasSaid(words) ? withoutQuoted(quoted) : quoted;
    });
    const found = [...unquoted.matchAll(WORD)];
    const words = found.map(([word]) => wordsOf(word).join(' '));
    const isRunAt = (at: number) =>
      at + RUN_WORDS <= words.length && this.wasSaid(words.slice(at, at + RUN_WORDS));

    let kept = '';
    let keptUntil = 0;
    for (let first = 0; first < words.length; first++) {
      if (!isRunAt(first)) continue;
      let last = first + RUN_WORDS - 1;
      for (let at = first + 1; at <= last + 1; at++) if (isRunAt(at)) last = at + RUN_WORDS - 1;
      const [start, end] = [found[first]?.index, endOf(found[last])];
      kept += unquoted.slice(keptUntil, start) + omitted(unquoted.slice(start, end));
      keptUntil = end;
      first = last;
    }
    return kept + unquoted.slice(keptUntil);
  }

  private wasSaid(words: string[]): boolean {
    const phrase = ` ${words.join(' ')} `;
    const verdict =
      this.verdicts.get(phrase) ?? ((this.said ??= this.collect()).includes(phrase) && !this.isName(phrase));
    this.verdicts.set(phrase, verdict);
    return verdict;
  }

  /** A report has to name a chat, and a message may well hold that name too. */
  private isName(phrase: string): boolean {
    return this.chats.some(({ chat, members }) =>
      [chat.name ?? '', ...Object.values(members).flatMap(({ names }) => names)].some((name) =>
        ` ${wordsOf(name).join(' ')} `.includes(phrase),
      ),
    );
  }

  /** People send one sentence as several messages, so a chat's words run on from one to the next. */
  private collect(): string {
    const textsOf = ({ messages }: ConversationDocument) =>
      messages.flatMap((row) => (Array.isArray(row) ? [row[1], ...saidIn(row[2], '')] : []));
    return this.chats.map((chat) => ` ${wordsOf(textsOf(chat).join(' ')).join(' ')} `).join('\n');
  }
}
