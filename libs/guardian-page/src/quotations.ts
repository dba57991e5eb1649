import type { FlowRunRequest } from '@cis/contracts';
import { memberAt } from '@cis/contracts/core';
import { withoutQuoted } from '@cis/reports';
import type { ReportResult } from './guardian-view';

/** Fewer words are more often a name or a term than somebody's sentence. */
const MIN_WORDS = 3;
const QUOTATION =
  /"[^"]{1,65536}"|“[^“”]{1,65536}”|«[^«»]{1,65536}»|‘[^‘]{1,65536}?’(?!\p{L})|(?<!\p{L})'(?:[^']|'(?=\p{L})){1,65536}'/gu;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]{1,4096}/gu) ?? [];
const spaced = (text: string): string => ` ${wordsOf(text).join(' ')} `;

/** A model is told not to quote, and may still. This takes out what it puts in quotation marks from the chats. */
export function withoutQuotations(result: ReportResult, request: FlowRunRequest): (text: string) => string {
  const conversations = request.payload.conversations ?? [];
  const messages = conversations.flatMap((conversation) => conversation.messages);
  const media = memberAt(result, 'media_processed');
  const transcripts = Array.isArray(media)
    ? media.map((item) => memberAt(item, 'insight', 'transcript'))
    : [];
  const said = [...messages.map(({ text }) => text), ...transcripts]
    .flatMap((text) => (typeof text === 'string' ? spaced(text) : []))
    .join('\n');
  const named = [...conversations.map(({ chat }) => chat), ...messages.map(({ sender }) => sender)];
  const names = new Set([...new Set(named.map(({ name }) => name ?? ''))].map(spaced));

  return (text) =>
    text.replace(QUOTATION, (quoted) => {
      const words = spaced(quoted);
      return wordsOf(quoted).length >= MIN_WORDS && !names.has(words) && said.includes(words)
        ? withoutQuoted(quoted)
        : quoted;
    });
}
