import type { MediaInsight } from '@cis/contracts';
import type { ConversationDocumentPreview, MessageHeader, SnapshotMessage } from '@cis/prompt-lab-contract';
import { headersOf } from '../../src/snapshots/message-headers';

export interface ShownMedia {
  state: 'completed' | 'partial' | 'failed' | 'not_analysed';
  errorCodes: string[];
  findings: [label: string, text: string][];
}

/** The page shows a message in this form, whether it comes from a snapshot or from a preview. */
export interface ChatMessage {
  place: number;
  day: string;
  time: string;
  speaker: string;
  fromChild: boolean;
  text: string;
  /** The notes give the message's type unless it is text, its file name, and what happened to it. */
  notes: string[];
  media?: ShownMedia;
}

/** This is the third element of a row in the user prompt. */
interface RowDetails {
  type?: string;
  file_name?: string | null;
  edited?: boolean | null;
  deleted?: boolean | null;
  reply_to?: number | 'unseen';
  original?: string;
  quoted?: [speaker: string, text: string];
  unread?: string;
  error?: string;
  content?: MediaInsight;
}

const STATES_BY_MARKER: Partial<Record<string, ShownMedia['state']>> = {
  '[MEDIA_CUT]': 'partial',
  '[MEDIA_ERROR]': 'failed',
  '[MEDIA_NOT_ANALYSED]': 'not_analysed',
};

const present = (texts: (string | false | null | undefined)[]) =>
  texts.filter((text): text is string => Boolean(text));

function findingsOf(insight: MediaInsight = {}): ShownMedia['findings'] {
  type Finding = [string, string | undefined];
  const findings: Finding[] = [
    ['Shows', insight.summary],
    ['Transcript', insight.transcript === '' ? '(no speech)' : insight.transcript],
    ['Visible text', insight.visible_text],
    ['Text', insight.text_excerpt],
    ['Safety notes', insight.safety_notes?.join('\n')],
    ['Length', insight.duration_seconds ? `${Math.ceil(insight.duration_seconds)} s` : undefined],
    ...(insight.timeline ?? []).map(({ at_seconds, description }): Finding => [
      `At ${at_seconds} s`,
      description,
    ]),
    ...(insight.images ?? []).map(({ summary, visible_text }): Finding => [
      'Picture',
      present([summary, visible_text]).join('\n'),
    ]),
    ...(insight.links ?? []).map(({ host, title, description, excerpt }): Finding => [
      'Link',
      present([host, title, description, excerpt]).join('\n'),
    ]),
  ];
  return findings.filter((finding): finding is [string, string] => Boolean(finding[1]));
}

function notesOf({ type, file_name, edited, deleted, reply_to, original, quoted }: RowDetails): string[] {
  return present([
    type !== 'text' && type,
    file_name,
    edited && 'edited',
    deleted && 'deleted',
    original && `first said: ${original}`,
    quoted && `quotes ${quoted[0]}: ${quoted[1]}`,
    reply_to !== undefined && `reply to ${reply_to === 'unseen' ? 'an unseen message' : reply_to}`,
  ]);
}

function mediaOf({
  status,
  error_code,
  issues = [],
  truncated,
  insight,
}: NonNullable<SnapshotMessage['media']>) {
  const inPart = Boolean(truncated) || issues.length > 0 || !insight;
  return {
    state: status === 'activity_failed' ? 'failed' : inPart ? 'partial' : 'completed',
    errorCodes: present([...new Set([error_code, ...issues.map((issue) => issue.error_code)])]),
    findings: findingsOf(insight),
  } satisfies ShownMedia;
}

/** Two people may share a name, and only the model's alias tells them apart. */
function bylineOf({ day, context_only, time, speaker }: MessageHeader, name: string | null | undefined) {
  return {
    day: context_only ? `${day} · context only` : day,
    time,
    speaker: present([speaker, name]).join(' · '),
    fromChild: speaker === 'child',
  };
}

const NO_HEADER: MessageHeader = { day: '', time: '', speaker: '' };

export function messagesOfSnapshot(messages: readonly SnapshotMessage[]): ChatMessage[] {
  const places = new Map(messages.map(({ id, orden_chat }) => [id, orden_chat]));
  return messages.map((message) => {
    const { id, orden_chat, header = NO_HEADER, sender, reply_to, media } = message;
    const answered = reply_to ? (places.get(reply_to) ?? 'unseen') : undefined;
    places.set(id, orden_chat);
    return {
      place: orden_chat,
      ...bylineOf(header, sender.name),
      text: message.text ?? '',
      notes: notesOf({ ...message, reply_to: answered }),
      media: media && mediaOf(media),
    };
  });
}

export function messagesOfDocument(document: ConversationDocumentPreview): ChatMessage[] {
  const people = document.members as Partial<Record<string, { names?: string[] }>>;
  const headers = headersOf(document);
  const rows = document.messages.filter((row) => Array.isArray(row));
  return rows.map((row, index) => {
    const header = headers[index] ?? NO_HEADER;
    const details: RowDetails = row[2] ?? {};
    const media = (details.unread ?? details.content) && {
      state: STATES_BY_MARKER[details.unread ?? ''] ?? 'completed',
      errorCodes: present([details.error]),
      findings: findingsOf(details.content),
    };
    return {
      place: index + 1,
      ...bylineOf(header, people[header.speaker]?.names?.[0]),
      text: row[1],
      notes: notesOf(details),
      media: media || undefined,
    };
  });
}

const unmarked = (text: string) => text.replace(/\p{M}/gu, '');

/** Case and accents do not count in a search. Loose marks go first, as sorting them takes quadratic time. */
export const folded = (text: string) => unmarked(unmarked(text).normalize('NFD')).toLowerCase();

export function searchableText({ speaker, text, notes, media }: ChatMessage): string {
  return folded([speaker, text, ...notes, ...(media?.findings.map(([, found]) => found) ?? [])].join('\n'));
}
