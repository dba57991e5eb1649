import type { Evidence } from '@cis/contracts';
import type { Labels } from '@cis/evaluation';
import { conversationsOf } from '../snapshots/browsing';
import type { SnapshotContent } from '../snapshots/snapshot-content';

// Ids can repeat in a request, so Prompt Lab names a message as the prompt does: by its chat's alias and its place.

function chatsOf(content: SnapshotContent) {
  return conversationsOf(content).conversations.flatMap(({ alias, chat, conversation_index }) => {
    const messages = content.request.payload.conversations?.[conversation_index]?.messages ?? [];
    return alias ? { alias, id: chat.id, messages } : [];
  });
}

function translated(labels: Labels, translate: (cited: Evidence) => Evidence | undefined): Labels {
  const expect = labels.expect.map((incident) => ({
    ...incident,
    evidence: incident.evidence.flatMap((cited) => translate(cited) ?? []),
  }));
  return { ...labels, expect };
}

/** Gives the labels as an evaluation case has them. Evidence that names no message is left out. */
export function withIds(labels: Labels, content: SnapshotContent): Labels {
  const chats = chatsOf(content);
  return translated(labels, ({ chat_id, message_id }) => {
    const chat = chats.find(({ alias }) => alias === chat_id);
    const message = chat?.messages.find((_, index) => String(index + 1) === message_id);
    return chat && message && { chat_id: chat.id, message_id: message.id };
  });
}

export function withAliases(labels: Labels, content: SnapshotContent): Labels {
  const chats = chatsOf(content);
  return translated(labels, ({ chat_id, message_id }) => {
    const chat = chats.find(({ id }) => id === chat_id);
    const place = (chat?.messages.findIndex(({ id }) => id === message_id) ?? -1) + 1;
    return chat && place > 0 ? { chat_id: chat.alias, message_id: String(place) } : undefined;
  });
}
