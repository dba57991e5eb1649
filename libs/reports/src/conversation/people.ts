import type { Message, ParticipantV1, ParticipantV2, RequestPayload } from '@cis/contracts';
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
}

/** A, B, … Z, AA: one token each, where a name would cost several on every message. */
function letters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : letters(Math.floor(index / 26) - 1) + last;
}

/** Gives each contact an alias that holds across chats, and that no display name can imitate. */
export class People {
  private readonly aliases = new Map<string, string>();
  private readonly participants: Map<string, ParticipantV1 & Partial<ParticipantV2>>;

  constructor(
    private readonly payload: RequestPayload,
    private readonly clean: CleanText,
  ) {
    const participants = payload.context?.identity?.participants ?? [];
    this.participants = new Map(participants.map((participant) => [participant.sender_id, participant]));
  }

  /** Without an id, equal names are one person only within one chat. */
  speakerOf({ role, id, name }: Message['sender'], chatAlias: string): string {
    if (role !== 'contact') return role === 'monitored' ? CHILD : 'system';
    return this.aliasFor(id ? `id ${id}` : `${chatAlias} ${name ?? ''}`);
  }

  /** Undefined for text that is nobody's id. */
  aliasOfId(id: string): string | undefined {
    if (id === this.payload.monitored.id) return CHILD;
    return this.participants.has(id) ? this.aliasFor(`id ${id}`) : this.aliases.get(`id ${id}`);
  }

  identityOf(senderId: string | null | undefined): Identity | undefined {
    const participant = senderId ? this.participants.get(senderId) : undefined;
    if (!participant) return undefined;
    const { display_name, relationship } = participant;
    return {
      known_as: display_name ? this.clean(display_name) : undefined,
      relationship: relationship ? this.clean(relationship) : undefined,
      certainty: participant.certainty ?? 'unstated',
    };
  }

  /** Those in the identity snapshot who have no alias yet, because they wrote nothing. */
  silentParticipants(): Record<string, Identity | undefined> {
    const silent = [...this.participants.keys()].filter((id) => !this.aliases.has(`id ${id}`));
    return Object.fromEntries(silent.map((id) => [this.aliasOfId(id) ?? '', this.identityOf(id)]));
  }

  private aliasFor(key: string): string {
    const alias = this.aliases.get(key) ?? letters(this.aliases.size);
    this.aliases.set(key, alias);
    return alias;
  }
}
