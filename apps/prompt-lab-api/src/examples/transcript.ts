import {
  type Chat,
  type Conversation,
  MEDIA_INSIGHT_V1,
  type MediaInsight,
  type Message,
} from '@cis/contracts';
import type { AttachmentType } from '@cis/contracts/core';

export const CHILD = 'Maya';
export const WINDOW = { window_start: '2026-03-12T00:00:00Z', window_end: '2026-03-13T00:00:00Z' };

/** An attachment has no URL: with an insight it needs none, and without one it fails. */
export type Line = [
  time: string,
  speaker: string,
  text: string,
  type?: AttachmentType,
  insight?: MediaInsight,
];

export function conversation(chat: Chat, lines: Line[]): Conversation {
  const messages = lines.map(([time, name, text, type, insight], index): Message => {
    const id = `${chat.id}-${index + 1}`;
    const identity = { chat_id: chat.id, message_id: id };
    return {
      id,
      timestamp: `2026-03-12T${time}:00Z`,
      sender: name === CHILD ? { role: 'monitored' } : { role: 'contact', id: name.toLowerCase(), name },
      type: type ?? 'text',
      text,
      media_insight: type &&
        insight && { contract_version: MEDIA_INSIGHT_V1, identity, media_type: type, insight },
    };
  });
  return { chat, messages };
}
