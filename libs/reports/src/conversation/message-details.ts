import type { Call, MessageDetails, Poll, SharedContact, SharedLocation } from '@cis/contracts';
import type { ChatMembers } from './people';
import type { CleanText } from './untrusted-text';

/** The details of a message as a model reads them. */
export interface ShownDetails {
  forwarded?: true;
  view_once?: true;
  /** As in a row, the speaker comes first. It is `?` if unknown. */
  quoted?: [speaker: string, text: string];
  /** The text before it was edited or deleted. */
  original?: string;
  mentions?: string[];
  poll?: Poll;
  location?: Omit<SharedLocation, 'latitude' | 'longitude'> & { coordinates?: string };
  call?: Call;
  contact?: SharedContact;
}

const MENTION = /@\+?(\d{5,32})(?!\d)/g;

/** Lists what people wrote in the details of a message. A quotation belongs to another message. */
export function textsOfDetails({ previous_text, poll, location, contact }: MessageDetails): string[] {
  return [
    [previous_text, poll?.question, ...(poll?.options ?? [])],
    [location?.name, location?.address, contact?.name, contact?.note],
  ].flatMap((texts) => texts.filter((text): text is string => Boolean(text)));
}

/** WhatsApp writes a mention as `@` and the person's number, which a mask would turn into nobody. */
export function namingMentions(
  { mentions }: MessageDetails,
  members: ChatMembers,
  clean: CleanText,
): CleanText {
  if (!mentions?.length) return clean;
  const ids = new Map(mentions.map((id) => [/\d{5,32}/.exec(id)?.[0], id]));
  return (text) =>
    clean(
      text.replace(MENTION, (mention, digits: string) => {
        const id = ids.get(digits);
        return id ? `@${members.mentioned(id)}` : mention;
      }),
    );
}

export function aliasesMentionedIn(text: string): string[] {
  return text.match(/(?<=@)(?:child|[A-Z]{1,4})\b/g) ?? [];
}

/** Names each field, so that nothing else can reach a model. Gives nothing for a message without details. */
export function shownDetailsOf(
  { forwarded, view_once, quoted, previous_text, mentions, poll, location, call, contact }: MessageDetails,
  members: ChatMembers,
  clean: CleanText,
): ShownDetails | undefined {
  const hasAny = [
    forwarded,
    view_once,
    quoted,
    previous_text,
    mentions?.length,
    poll,
    location,
    call,
    contact,
  ];
  if (!hasAny.some(Boolean)) return undefined;
  const optional = (text: string | null | undefined) => (text ? clean(text) : undefined);
  return {
    forwarded: forwarded || undefined,
    view_once: view_once || undefined,
    quoted: quoted
      ? [quoted.sender ? members.speakerOf(quoted.sender) : '?', clean(quoted.text ?? '')]
      : undefined,
    original: optional(previous_text),
    mentions: mentions?.length ? [...new Set(mentions.map((id) => members.mentioned(id)))] : undefined,
    poll: poll ? { question: clean(poll.question), options: poll.options?.map(clean) } : undefined,
    location: location
      ? {
          name: optional(location.name),
          address: optional(location.address),
          coordinates: (location.latitude ?? location.longitude) == null ? undefined : '[COORDINATES]',
          live: location.live || undefined,
        }
      : undefined,
    call: call
      ? {
          video: call.video || undefined,
          missed: call.missed || undefined,
          duration_seconds: call.duration_seconds ?? undefined,
        }
      : undefined,
    contact: contact
      ? {
          name: optional(contact.name),
          // The word makes a short number count as a phone number.
          phones: contact.phones?.map((phone) => clean(`tel ${phone}`)),
          note: optional(contact.note),
        }
      : undefined,
  };
}
