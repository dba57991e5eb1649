import {
  type Chat,
  type Conversation,
  type MediaResult,
  type Message,
  type MessageDetails,
  messageDetailsOf,
  type RequestPayload,
  type UnopenedMedia,
} from '@cis/contracts';
import { instantMs, type MediaPolicy } from '@cis/contracts/core';
import type { Clock, LocalTime } from './clock';
import { type MediaNote, mediaNoteOf, type MediaState, mediaStateOf, unopenedMediaOf } from './media-note';
import { aliasesMentionedIn, namingMentions, type ShownDetails, shownDetailsOf } from './message-details';
import { ChatMembers, type Member, type People } from './people';
import type { Placement } from './period';
import type { CleanText } from './untrusted-text';

const UNKNOWN_TIME: LocalTime = { day: 'unknown', time: '??:??' };

interface RowDetails extends MediaNote, ShownDetails {
  type?: string;
  file_name?: string;
  edited?: true;
  deleted?: true;
  /** The `orden_chat` of the message that it answers. */
  reply_to?: number | 'unseen';
}

/** Marks a stretch of a message that is too long for one part. */
interface Excerpt {
  excerpt: true;
  content?: string;
}

/**
 * The header is `orden_chat`, the time when it has changed, and the speaker. Only CIS writes it,
 * and a sender's text has a string of its own, so no text can pass for a header or for details.
 */
export type MessageRow = [header: string, text: string, details?: RowDetails | Excerpt];

/** Holds for the rows that follow it. */
export interface DayHeading {
  day: string;
  context_only?: true;
}

/** One chat as the model reads it. Canonical JSON sorts the keys into the order given here. */
export interface ConversationDocument {
  chat: { id: string; name?: string; type: Chat['type']; memory?: string };
  members: Record<string, Member>;
  messages: (DayHeading | MessageRow)[];
}

export interface ConversationSource {
  conversation: Conversation;
  /** Its place in `payload.conversations`. */
  index: number;
  alias: string;
  memory: string | undefined;
  /** By `orden_chat`. */
  media: ReadonlyMap<number, MediaResult>;
}

export interface Rendering {
  clean: CleanText;
  clock: Clock;
  people: People;
  placementOf: (instant: number) => Placement;
  payload: RequestPayload;
  policy: MediaPolicy;
}

export interface RenderedConversation {
  document: ConversationDocument;
  messagesInPeriod: number;
  messagesMisdated: number;
  mediaInPeriod: MediaState[];
  unopenedInPeriod: UnopenedMedia[];
}

/** The fields of the message itself, less what `shown` already says. Gives nothing for plain text. */
function basicDetailsOf(
  { type, cis_label, file_name, edited, deleted, reply_to }: Message,
  shown: ShownDetails | undefined,
  places: ReadonlyMap<string, number>,
  clean: CleanText,
): RowDetails | undefined {
  if (type === 'text' && !file_name && !edited && !deleted && !reply_to) return undefined;
  return {
    type: type === 'text' ? undefined : clean(cis_label ?? type),
    file_name: file_name ? clean(file_name) : undefined,
    edited: (edited && !(shown?.original && !deleted)) || undefined,
    deleted: deleted || undefined,
    reply_to: reply_to ? (places.get(reply_to) ?? (shown?.quoted ? undefined : 'unseen')) : undefined,
  };
}

/** A quotation of a message that the model reads anyway would only cost tokens, as would a mention in the text. */
function withoutKnown(
  details: MessageDetails,
  text: string,
  answered: Message | undefined,
  members: ChatMembers,
): MessageDetails {
  const { quoted, mentions } = details;
  if (!quoted && !mentions) return details;
  const isKnown = quoted && answered && (answered.text ?? '') === (quoted.text ?? '');
  const inText = new Set(aliasesMentionedIn(text));
  return {
    ...details,
    quoted: isKnown ? undefined : quoted,
    mentions: mentions?.filter((id) => !inText.has(members.mentioned(id))),
  };
}

export function renderConversation(source: ConversationSource, rendering: Rendering): RenderedConversation {
  const { conversation, alias, memory } = source;
  const { clock, people, placementOf, payload, policy } = rendering;
  const { messages } = conversation;
  const members = new ChatMembers(people, alias);
  const rows: ConversationDocument['messages'] = [];
  const mediaInPeriod: MediaState[] = [];
  const unopenedInPeriod: UnopenedMedia[] = [];
  const counts = { inside: 0, outside: 0, misdated: 0 };
  // Updated on the way, so that a reply to a repeated id means the latest message before it.
  const places = new Map(messages.map(({ id }, index) => [id, index + 1]));
  let previous: { day: string; time: string; placement: Placement } | undefined;

  for (const [index, message] of messages.entries()) {
    const ordenChat = index + 1;
    const instant = instantMs(message.timestamp);
    const placement = placementOf(instant);
    const { day, time } = placement === 'misdated' ? UNKNOWN_TIME : clock.read(instant);
    const opensSection = previous?.day !== day || previous.placement !== placement;
    if (opensSection) rows.push({ day, context_only: placement === 'outside' || undefined });

    const speaker = members.speakerOf(message.sender);
    const header =
      opensSection || previous?.time !== time ? `${ordenChat} ${time} ${speaker}` : `${ordenChat} ${speaker}`;
    const details = messageDetailsOf(message, payload);
    const clean = namingMentions(details, members, rendering.clean);
    const result = source.media.get(ordenChat);
    const state = mediaStateOf(message, details, result, policy);
    const answered = message.reply_to ? messages[(places.get(message.reply_to) ?? 0) - 1] : undefined;

    const text = clean(message.text ?? '');
    const media = state && mediaNoteOf(state, result, clean);
    const shown = shownDetailsOf(withoutKnown(details, text, answered, members), members, clean);
    const basic = basicDetailsOf(message, shown, places, clean);
    rows.push((media ?? basic ?? shown) ? [header, text, { ...media, ...basic, ...shown }] : [header, text]);

    counts[placement]++;
    if (state && placement !== 'outside') {
      mediaInPeriod.push(state);
      const identity = { chat_id: conversation.chat.id, message_id: message.id };
      unopenedInPeriod.push(
        ...unopenedMediaOf(message, details, policy).map((each) => ({
          identity,
          conversation_index: source.index,
          ...each,
        })),
      );
    }
    places.set(message.id, ordenChat);
    previous = { day, time, placement };
  }

  const { name, type } = conversation.chat;
  const shownName = name && (type === 'direct' ? people.nameOf(name) : rendering.clean(name));
  const chat = { id: alias, name: shownName || undefined, type, memory: memory && rendering.clean(memory) };
  return {
    document: { chat, members: members.list(type), messages: rows },
    messagesInPeriod: counts.inside + counts.misdated,
    messagesMisdated: counts.misdated,
    mediaInPeriod,
    unopenedInPeriod,
  };
}
