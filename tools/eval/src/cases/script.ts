import { admitRequest, type Evidence, type MediaInsight, type MediaResult } from '@cis/contracts';
import { addressOf, type AttachmentType, DAILY_FLOW, failedMedia, mediaItemsOf } from '@cis/contracts/core';
import { type CaseInput, DEFAULT_FEATURES } from './eval-case';

export interface Line {
  /** Unique in its script. */
  id: string;
  /** HH:MM */
  time: string;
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
  context?: object;
  chats: ScriptedChat[];
}

const timestampOf = (time: string, day = '2026-06-15') => `${day}T${time}:00-03:00`;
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

/** A Daily request that has passed production's admission, with its media already read. */
export function inputOf({ language, child, context, chats }: Script): CaseInput {
  const request = admitRequest({
    flow: DAILY_FLOW,
    recipe: `${DAILY_FLOW}-all-media`,
    settings: { output_language: language, media_policy: { link: false } },
    payload: {
      monitored: { id: 'monitored', name: child },
      metadata: { window_start: timestampOf('00:00'), window_end: timestampOf('00:00', '2026-06-16') },
      context,
      conversations: chats.map(({ name, group, lines }, index) => ({
        chat: { id: chatIdOf(index), name, type: group ? 'group' : 'direct' },
        messages: lines.map(({ id, time, speaker, text, media }) => ({
          id,
          timestamp: timestampOf(time),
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
