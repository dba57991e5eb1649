import { admitRequest, type Evidence, type MediaInsight, type MediaResult } from '@cis/contracts';
import {
  addressOf,
  type AttachmentType,
  DAILY_FLOW,
  failedMedia,
  type Flow,
  mediaItemsOf,
} from '@cis/contracts/core';
import { type CaseInput, DEFAULT_FEATURES } from './eval-case';

export interface Line {
  /** Unique in its script. */
  id: string;
  /** HH:MM */
  time: string;
  /** The default is the script's own day. */
  daysBefore?: number;
  speaker: string;
  text: string;
  /** Without `content`, its analysis failed. */
  media?: { type: AttachmentType; content?: string };
}

export interface ScriptedChat {
  name: string;
  group: boolean;
  lines: Line[];
}

/** One day of chats, with none of a request's bookkeeping. */
export interface Script {
  language: string;
  child: string;
  /** The default is Daily. */
  flow?: Flow;
  /** Its place in a series, from 0. */
  day?: number;
  context?: object;
  chats: ScriptedChat[];
}

const FIRST_DAY_MS = Date.UTC(2026, 5, 15);
const DAY_MS = 86_400_000;
/** A triage covers the last so many lines of its script, and the others are its context. */
const TRIAGE_LINES = 4;

const timestampOf = (time: string, day: number) =>
  `${new Date(FIRST_DAY_MS + day * DAY_MS).toISOString().slice(0, 10)}T${time}:00-03:00`;
const chatIdOf = (index: number) => `chat-${index + 1}`;

export function evidenceOf({ chats }: Script, lineId: string): Evidence {
  const index = chats.findIndex(({ lines }) => lines.some(({ id }) => id === lineId));
  return { chat_id: chatIdOf(index), message_id: lineId };
}

function senderOf(speaker: string, child: string) {
  if (speaker === 'system') return { role: 'system' };
  return speaker === child ? { role: 'monitored' } : { role: 'contact', id: `id-${speaker}`, name: speaker };
}

function insightOf(type: AttachmentType, content: string): MediaInsight {
  if (type === 'audio') return { transcript: content };
  return type === 'document' ? { text_excerpt: content } : { summary: content };
}

function metadataOf({ flow = DAILY_FLOW, day = 0, chats }: Script) {
  const [start, end] = [timestampOf('00:00', day), timestampOf('00:00', day + 1)];
  if (flow === 'initial-ingestion-report') return undefined;
  if (flow === 'inter-week-report') return { period_start: timestampOf('00:00', day - 6), period_end: end };
  if (flow === DAILY_FLOW) return { window_start: start, window_end: end };
  const times = chats
    .flatMap(({ lines }) => lines.flatMap(({ time, daysBefore }) => (daysBefore ? [] : time)))
    .sort();
  return { window_start: timestampOf(times.slice(-TRIAGE_LINES)[0] ?? '00:00', day), window_end: end };
}

/** A request that has passed production's admission, with its media already read. */
export function inputOf(script: Script): CaseInput {
  const { language, child, context, chats, flow = DAILY_FLOW, day = 0 } = script;
  const request = admitRequest({
    flow,
    recipe: `${flow}-all-media`,
    settings: { output_language: language, media_policy: { link: false } },
    payload: {
      monitored: { id: 'monitored', name: child },
      metadata: metadataOf(script),
      context,
      conversations: chats.map(({ name, group, lines }, index) => ({
        chat: { id: chatIdOf(index), name, type: group ? 'group' : 'direct' },
        messages: lines.map(({ id, time, daysBefore = 0, speaker, text, media }) => ({
          id,
          timestamp: timestampOf(time, day - daysBefore),
          sender: senderOf(speaker, child),
          type: media?.type ?? 'text',
          text,
        })),
      })),
    },
  });
  const mediaById = new Map(chats.flatMap(({ lines }) => lines.map(({ id, media }) => [id, media])));
  const media_processed = mediaItemsOf(request).map((item): MediaResult => {
    const media = mediaById.get(item.identity.message_id);
    return media?.content === undefined
      ? failedMedia(item, 'media_url_missing')
      : { ...addressOf(item), status: 'completed', insight: insightOf(media.type, media.content) };
  });
  return { request, media_processed, features: DEFAULT_FEATURES };
}
