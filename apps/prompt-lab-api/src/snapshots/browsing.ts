import { CisError } from '@cis/contracts/core';
import type { ConversationList, MessagePage } from '@cis/prompt-lab-contract';
import { headersOf } from './message-headers';
import type { SnapshotContent } from './snapshot-content';

export interface Range {
  offset: number;
  limit: number;
}

export function conversationsOf({ request, media, preview }: SnapshotContent): ConversationList {
  const mediaByConversation = Map.groupBy(media, ({ conversation_index }) => conversation_index);
  // An empty conversation has no document.
  const documents = preview.conversation_documents.values();
  return {
    conversations: (request.payload.conversations ?? []).map(({ chat, messages }, conversation_index) => ({
      conversation_index,
      alias: messages.length > 0 ? documents.next().value?.chat.id : undefined,
      chat: { id: chat.id, name: chat.name, type: chat.type },
      messages: messages.length,
      media_items: mediaByConversation.get(conversation_index)?.length ?? 0,
    })),
  };
}

export function messagesOf(content: SnapshotContent, index: number, { offset, limit }: Range): MessagePage {
  const messages = content.request.payload.conversations?.[index]?.messages;
  if (!messages) throw new CisError('not_found');
  const media = new Map(
    content.media
      .filter(({ conversation_index }) => conversation_index === index)
      .map((result) => [result.orden_chat, result]),
  );
  const alias = conversationsOf(content).conversations[index]?.alias;
  const document = content.preview.conversation_documents.find(({ chat }) => chat.id === alias);
  const headers = document ? headersOf(document) : [];
  return {
    total: messages.length,
    messages: messages.slice(offset, offset + limit).map((message, place) => {
      const { id, timestamp, sender, type, text, reply_to, edited, deleted, file_name } = message;
      const orden_chat = offset + place + 1;
      const shown = { id, timestamp, sender, type, text, reply_to, edited, deleted, file_name };
      return { orden_chat, ...shown, header: headers[orden_chat - 1], media: media.get(orden_chat) };
    }),
  };
}
