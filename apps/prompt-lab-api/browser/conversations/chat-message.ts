import type { MediaInsight } from '@cis/contracts';
import type { ConversationDocumentPreview, SnapshotMessage } from '@cis/prompt-lab-contract';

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

/** Times stay as the sender's clock wrote them. */
export function messagesOfSnapshot(messages: readonly SnapshotMessage[]): ChatMessage[] {
  const places = new Map(messages.map(({ id, orden_chat }) => [id, orden_chat]));
  return messages.map((message) => {
    const { id, orden_chat, timestamp, sender, reply_to, media } = message;
    const answered = reply_to ? (places.get(reply_to) ?? 'unseen') : undefined;
    places.set(id, orden_chat);
    return {
      place: orden_chat,
      day: timestamp.slice(0, 10),
      time: timestamp.slice(11, 16) + (/z$/i.test(timestamp) ? ' UTC' : ''),
      speaker: present([sender.name])[0] ?? (sender.role === 'monitored' ? 'child' : sender.role),
      fromChild: sender.role === 'monitored',
      text: message.text ?? '',
      notes: notesOf({ ...message, reply_to: answered, original: undefined, quoted: undefined }),
      media: media && mediaOf(media),
    };
  });
}

export function messagesOfDocument({ members, messages }: ConversationDocumentPreview): ChatMessage[] {
  const people = members as Partial<Record<string, { names?: string[] }>>;
  let [day, time] = ['', ''];
  return messages.flatMap((row) => {
    if (!Array.isArray(row)) {
      day = row.context_only ? `${row.day} · context only` : row.day;
      return [];
    }
    const [header, text] = row;
    const details: RowDetails = row[2] ?? {};
    const [, place, newTime, speaker = ''] = /^(\d+) (?:(\d\S*) )?(.+)$/.exec(header) ?? [];
    time = newTime ?? time;
    const media = (details.unread ?? details.content) && {
      state: STATES_BY_MARKER[details.unread ?? ''] ?? 'completed',
      errorCodes: present([details.error]),
      findings: findingsOf(details.content),
    };
    return {
      place: Number(place),
      day,
      time,
      speaker: present([speaker, people[speaker]?.names?.[0]]).join(' · '),
      fromChild: speaker === 'child',
      text,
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
