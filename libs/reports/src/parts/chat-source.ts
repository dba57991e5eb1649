import { jsonBytes } from '@cis/contracts/core';
import { aliasesMentionedIn } from '../conversation/message-details';
import type { ConversationDocument, DayHeading, MessageRow } from '../conversation/conversation-document';
import type { Member } from '../conversation/people';
import { SEGMENT_CHARS, segmentsOf, shortName, type Source } from './part';

const MAX_NAMES = 8;
/** A slice's first header always has the time, which the row may lack. */
const TIME_BYTES = ' 00:00'.length;

/** A segment is a message, or a stretch of a long one. */
interface Segment {
  row: MessageRow;
  heading: DayHeading;
  time: string;
  speaker: string;
  /** The speaker, and whoever the message mentions or quotes. */
  people: string[];
  /** The details of a long message are read as JSON text, after its own text. */
  stretch?: { text: string; content: string; first: boolean; last: boolean };
}

function stretchesOf([, text, details]: MessageRow): Segment['stretch'][] {
  const content = details ? JSON.stringify(details) : '';
  if (text.length + content.length <= SEGMENT_CHARS) return [undefined];
  return [
    ...segmentsOf(text).map((segment) => ({ text: segment, content: '' })),
    ...segmentsOf(content).map((segment) => ({ text: '', content: segment })),
  ].map((stretch, at, all) => ({ ...stretch, first: at === 0, last: at === all.length - 1 }));
}

function namedIn([, text, details]: MessageRow): string[] {
  const { quoted, mentions = [] } = details && !('excerpt' in details) ? details : {};
  return [quoted?.[0] ?? [], [...aliasesMentionedIn(text), ...mentions].slice(0, MAX_NAMES)].flat();
}

/** Takes consecutive segments of one message. */
function rowOf(row: MessageRow, segments: Segment[]): MessageRow {
  const stretches = segments.flatMap(({ stretch }) => stretch ?? []);
  if (stretches.length === 0 || (stretches[0]?.first && stretches.at(-1)?.last)) return row;
  const joined = (field: 'text' | 'content') => stretches.map((stretch) => stretch[field]).join('');
  return [row[0], joined('text'), { excerpt: true, content: joined('content') || undefined }];
}

/** Cuts one rendered chat. Its alias, speakers and message numbers are the same in every slice. */
export class ChatSource implements Source {
  private readonly segments: Segment[] = [];
  private readonly chat: ConversationDocument['chat'];

  constructor(private readonly document: ConversationDocument) {
    const { chat, messages } = document;
    this.chat = { ...chat, name: chat.name && shortName(chat.name) };
    let [heading, time]: [DayHeading, string] = [{ day: '' }, ''];
    for (const row of messages) {
      if (!Array.isArray(row)) {
        heading = row;
        continue;
      }
      const [, ...words] = row[0].split(' ');
      const speaker = words.pop() ?? '';
      time = words[0] ?? time;
      const people = [speaker, ...namedIn(row)];
      for (const stretch of stretchesOf(row))
        this.segments.push({ row, heading, time, speaker, people, stretch });
    }
  }

  get length(): number {
    return this.segments.length;
  }

  *costsFrom(from: number): Iterable<number> {
    const speakers = new Set<string>();
    let heading: DayHeading | undefined;
    for (let at = from, segment; (segment = this.segments[at]); at++) {
      let bytes = jsonBytes(rowOf(segment.row, [segment])) + 1;
      if (at === from) bytes += jsonBytes({ chat: this.chat, members: {}, messages: [] }) + 1 + TIME_BYTES;
      if (segment.heading !== heading) bytes += jsonBytes(segment.heading) + 1;
      const newcomers = segment.people.filter((person) => !speakers.has(person));
      if (newcomers.length > 0) bytes += jsonBytes(this.members(newcomers));
      heading = segment.heading;
      for (const person of newcomers) speakers.add(person);
      yield bytes;
    }
  }

  render(from: number, to: number): ConversationDocument {
    const segments = this.segments.slice(from, to);
    const messages: ConversationDocument['messages'] = [];
    for (const [heading, ofDay] of Map.groupBy(segments, (segment) => segment.heading)) {
      messages.push(heading);
      for (const [row, ofMessage] of Map.groupBy(ofDay, (segment) => segment.row)) {
        messages.push(rowOf(row, ofMessage));
      }
    }
    const [first, row] = [segments[0], messages[1]];
    if (first && Array.isArray(row)) {
      const [header, ...rest] = row;
      messages[1] = [`${parseInt(header)} ${first.time} ${first.speaker}`, ...rest];
    }
    const members = this.members(new Set(segments.flatMap(({ people }) => people)));
    return { chat: this.chat, members, messages };
  }

  /** Returns the messages of the period that have a segment in the range. */
  messagesIn(from: number, to: number): MessageRow[] {
    return this.segments.slice(from, to).flatMap(({ row, heading }) => (heading.context_only ? [] : [row]));
  }

  private members(speakers: Iterable<string>): Record<string, Member> {
    const members: Record<string, Member> = {};
    for (const speaker of speakers) {
      const member = this.document.members[speaker];
      if (member) members[speaker] = { ...member, names: member.names.slice(0, MAX_NAMES).map(shortName) };
    }
    return members;
  }
}
