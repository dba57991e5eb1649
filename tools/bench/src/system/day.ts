import { exampleDayRequest } from '@cis/examples';

/** The example day's chats, each repeating its own messages in turn until the day has `messageCount`. */
export function dayOf(messageCount: number): object {
  const request = exampleDayRequest();
  const chats = request.payload.conversations;
  const conversations = chats.map(({ chat, messages }, chatIndex) => ({
    chat,
    messages: Array.from({ length: Math.ceil((messageCount - chatIndex) / chats.length) }, (_, index) => ({
      ...messages[index % messages.length],
      id: `m-${chatIndex}-${index}`,
    })),
  }));
  return { ...request, payload: { ...request.payload, conversations } };
}
