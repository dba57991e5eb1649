import type { Chat, ParticipantV1, ParticipantV2, RequestPayload, Sender } from '@cis/contracts';
import { UnsavedContacts } from './unsaved-contacts';
import type { CleanText } from './untrusted-text';

export const CHILD = 'child';

interface Identity {
  known_as?: string;
  relationship?: string;
  certainty: ParticipantV2['certainty'] | 'unstated';
}

export interface Member {
  /** Every display name used in this chat. People choose their own, so none is proof. */
  names: string[];
  identity?: Identity;
  /** There is no id, so the messages may be those of several people with one name. */
  speaker_uncertain?: true;
}

/** A, B, … Z, AA: one token each, where a name would cost several on every message. */
function letters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : letters(Math.floor(index / 26) - 1) + last;
}

const WHATSAPP_ID = /^\+?(\d{1,32})(?:[._]\d{1,3})?(?::\d{1,5})?@(c\.us|s\.whatsapp\.net|lid)$/i;

/** A gateway spells one account in several ways, and adds the device. A `lid` is no phone number. */
export function accountOf(senderId: string): string {
  const [, digits, server] = WHATSAPP_ID.exec(senderId) ?? [];
  return digits ? `${digits}@${server?.toLowerCase() === 'lid' ? 'lid' : 'c.us'}` : senderId;
}

/** Gives each contact an alias that holds across chats, and that no display name can imitate. */
export class People {
  private readonly aliases = new Map<string, string>();
  private readonly participants: Map<string, ParticipantV1 & Partial<ParticipantV2>>;
  private readonly unsaved: UnsavedContacts;
  private senders: Map<string, Sender> | undefined;

  constructor(
    private readonly payload: RequestPayload,
    private readonly clean: CleanText,
  ) {
    const participants = payload.context?.identity?.participants ?? [];
    this.participants = new Map(participants.map((each) => [accountOf(each.sender_id), each]));
    this.unsaved = new UnsavedContacts(payload);
  }

  /** Without an id, equal names are one person only within one chat. */
  speakerOf({ role, id, name }: Sender, chatAlias: string): string {
    if (role !== 'contact') return role === 'monitored' ? CHILD : 'system';
    return this.aliasFor(id ? `id ${accountOf(id)}` : `${chatAlias} ${name ?? ''}`);
  }

  /** Finds whom a mention means, in any chat of the request. */
  senderWith(id: string): Sender {
    this.senders ??= this.listSenders();
    return this.senders.get(accountOf(id)) ?? { role: 'contact', id };
  }

  /** Undefined for text that is nobody's id. */
  aliasOfId(id: string): string | undefined {
    const account = accountOf(id);
    if (account === accountOf(this.payload.monitored.id)) return CHILD;
    return this.participants.has(account)
      ? this.aliasFor(`id ${account}`)
      : this.aliases.get(`id ${account}`);
  }

  nameOf(displayName: string): string {
    return this.unsaved.labelOf(displayName) ?? this.clean(displayName);
  }

  identityOf(senderId: string | null | undefined): Identity | undefined {
    const participant = senderId ? this.participants.get(accountOf(senderId)) : undefined;
    if (!participant) return undefined;
    const { display_name, relationship } = participant;
    return {
      known_as: display_name ? this.nameOf(display_name) : undefined,
      relationship: relationship ? this.clean(relationship) : undefined,
      certainty: participant.certainty ?? 'unstated',
    };
  }

  /** Those in the identity snapshot who have no alias yet, because they wrote nothing. */
  silentParticipants(): Record<string, Identity | undefined> {
    const silent = [...this.participants.keys()].filter((id) => !this.aliases.has(`id ${id}`));
    return Object.fromEntries(silent.map((id) => [this.aliasOfId(id) ?? '', this.identityOf(id)]));
  }

  private listSenders(): Map<string, Sender> {
    const senders = new Map<string, Sender>();
    for (const { messages } of this.payload.conversations ?? []) {
      for (const { sender } of messages) {
        const account = sender.id && accountOf(sender.id);
        if (account && (sender.name || !senders.has(account))) senders.set(account, sender);
      }
    }
    return senders.set(accountOf(this.payload.monitored.id), { role: 'monitored' });
  }

  private aliasFor(key: string): string {
    const alias = this.aliases.get(key) ?? letters(this.aliases.size);
    this.aliases.set(key, alias);
    return alias;
  }
}

/** Collects the contacts who write in one chat, or are quoted or mentioned there. */
export class ChatMembers {
  private readonly members = new Map<string, { id: Sender['id']; names: Set<string> }>();

  constructor(
    private readonly people: People,
    private readonly chatAlias: string,
  ) {}

  speakerOf(sender: Sender): string {
    const speaker = this.people.speakerOf(sender, this.chatAlias);
    if (sender.role !== 'contact') return speaker;
    const member = this.members.get(speaker) ?? { id: sender.id, names: new Set() };
    if (sender.name) member.names.add(sender.name);
    this.members.set(speaker, member);
    return speaker;
  }

  /** Of somebody with no name and no identity there is only the alias to tell, so they are not listed for a mention. */
  mentioned(senderId: string): string {
    const { people } = this;
    const sender = people.senderWith(senderId);
    const isKnown = Boolean(sender.name) || people.identityOf(senderId) !== undefined;
    return isKnown ? this.speakerOf(sender) : people.speakerOf(sender, this.chatAlias);
  }

  list(chatType: Chat['type']): Record<string, Member> {
    const { people } = this;
    const entries = [...this.members].map(([speaker, { id, names }]): [string, Member] => [
      speaker,
      {
        names: [...new Set([...names].map((name) => people.nameOf(name)))],
        identity: people.identityOf(id),
        speaker_uncertain: !id && chatType !== 'direct' ? true : undefined,
      },
    ]);
    return Object.fromEntries(entries);
  }
}
