import {
  type Chat,
  type FlowRunRequest,
  type MediaResult,
  messageDetailsOf,
  type ScreenMessage,
} from '@cis/contracts';
import { instantMs, type MediaType } from '@cis/contracts/core';
import type { Reading } from '../conversation/envelope';
import { textsOfDetails } from '../conversation/message-details';

export interface InputMessage extends ScreenMessage {
  id: string;
  ordenChat: number;
  inPeriod: boolean;
}

/** A chat as the screen reads it, with the way back to the request. */
export interface InputChat {
  chat: Chat;
  alias: string;
  /** Its place in `payload.conversations`. */
  index: number;
  messages: InputMessage[];
}

/** What the child passes on is someone else's words. */
export const FORWARDED = 'forwarded';

const MEDIA_MARK = /\[(audio|image|video|document|link|sticker)\]/gi;

/** Only CIS writes a mark, so that nobody's words can pass for the description of a picture. */
const unmarked = (text: string) => text.replace(MEDIA_MARK, '($1)');

function marked(kind: MediaType, texts: (string | null | undefined)[]): string[] {
  const text = texts.filter(Boolean).join('\n');
  return text ? [`[${kind === 'gif' ? 'video' : kind}] ${unmarked(text)}`] : [];
}

/** Speech is marked as audio, in a video too, because the screen tells what is said from what is shown. */
function mediaTexts(result: MediaResult | undefined): string[] {
  if (!result?.insight) return [];
  const { transcript, summary, visible_text, text_excerpt, safety_notes, timeline, images, links } =
    result.insight;
  return [
    ...marked('audio', [transcript]),
    ...marked(result.media_type, [
      summary,
      visible_text,
      text_excerpt,
      ...(safety_notes ?? []),
      ...(timeline ?? []).map(({ description }) => description),
    ]),
    ...marked(
      'image',
      (images ?? []).flatMap((image) => [image.summary, image.visible_text]),
    ),
    ...marked(
      'link',
      (links ?? []).flatMap(({ title, description, excerpt }) => [title, description, excerpt]),
    ),
  ];
}

/** The chats in which someone wrote during the period, without their system lines. */
export function screenInputOf(
  request: FlowRunRequest,
  mediaResults: readonly MediaResult[],
  { conversations, rendering }: Reading,
): InputChat[] {
  const { clean, people, placementOf } = rendering;
  const places = new Map(request.payload.conversations?.map((conversation, index) => [conversation, index]));
  const media = new Map(
    mediaResults.map((result) => [`${result.conversation_index}:${result.orden_chat}`, result]),
  );

  return [...conversations].flatMap(([alias, conversation]) => {
    const index = places.get(conversation) ?? -1;
    const messages = conversation.messages.flatMap((message, at) => {
      const { id, sender, text, timestamp } = message;
      if (sender.role === 'system') return [];
      const ordenChat = at + 1;
      const details = messageDetailsOf(message, request.payload);
      const parts = [
        ...[text ?? '', ...textsOfDetails(details)].map(unmarked),
        ...mediaTexts(media.get(`${index}:${ordenChat}`)),
      ];
      return {
        speaker:
          details.forwarded && sender.role === 'monitored' ? FORWARDED : people.speakerOf(sender, alias),
        text: clean(parts.filter(Boolean).join('\n')),
        id,
        ordenChat,
        inPeriod: placementOf(instantMs(timestamp)) !== 'outside',
      };
    });
    return messages.some((message) => message.inPeriod)
      ? { chat: conversation.chat, alias, index, messages }
      : [];
  });
}
