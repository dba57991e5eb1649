import { DAILY_FLOW, type FlowRunRequest, type Message } from '@cis/contracts/core';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';

const DAY_START_MS = Date.parse('2026-06-15T00:00:00-03:00');
const DAY_MS = 86_400_000;
const SENTENCES = [
  '¿Venís mañana al entrenamiento o te quedás estudiando?',
  'Jaja sí 😂, después te paso la tarea de historia.',
  'No sé, preguntale a tu hermano.\nYo llego a las seis.',
  'El profe dijo "página doce", pero no la encuentro.',
  'Llevá la pelota y algo para tomar.',
];

export interface DayShape {
  chats: number;
  messagesPerChat: number;
  /** Every such message of a chat is an image, at the URL that `imageUrl` gives for its id. */
  imageEvery?: number;
  imageUrl?: (messageId: string) => string;
}

/** An invented day whose messages weigh about 330 bytes each. */
export function busyDay({ chats, messagesPerChat, imageEvery, imageUrl }: DayShape): FlowRunRequest {
  function message(chat: number, index: number): Message {
    const id = `c${chat}-m${index}`;
    const timestamp = new Date(DAY_START_MS + Math.floor((index * DAY_MS) / messagesPerChat)).toISOString();
    if (imageEvery && (index + 1) % imageEvery === 0) {
      return aMessage({ id, timestamp, type: 'image', text: undefined, media_url: imageUrl?.(id) });
    }
    const text = [1, 2, 3, 4].map((step) => SENTENCES[(chat + index * step) % SENTENCES.length]).join(' ');
    return aMessage({ id, timestamp, text });
  }
  const conversations = Array.from({ length: chats }, (_, chat) =>
    aConversation(
      `chat-${chat}`,
      Array.from({ length: messagesPerChat }, (_, index) => message(chat, index)),
    ),
  );
  return aRequest({ conversations }, imageEvery ? { recipe: `${DAILY_FLOW}-all-media` } : {});
}
