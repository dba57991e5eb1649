import { canonicalJson } from '@cis/canonicalization';
import { severityRank } from '@cis/contracts';
import type { ConversationDocument } from '../conversation/conversation-document';
import type { Envelope, Reading } from '../conversation/envelope';
import { sightingOf } from '../history/incident-status';
import type { NotificationDraft } from '../output/draft-parts';
import { readReference, tidy } from '../output/references';
import { type Alert, alertOf, sameCategory, shareChatOrContact, shareEvidence } from '../parts/incidents';
import type { Entry, PartDraft } from '../parts/part-draft';
import type { ModelPrompt } from '../prepare-report';
import type { PlainTexts } from './plain-texts';
import secondWriterPrompt from './second-writer.prompt.md';

const markedAsHome = ({ notification }: Alert) => ({ ...notification, concerns_home: true });

/** Keeps who wrote and when, so that the chat is still in the report as it is on any other day. */
function withoutTexts({ chat, members, messages }: ConversationDocument): ConversationDocument {
  return {
    chat: { ...chat, memory: undefined },
    members,
    messages: messages.map((row) => (Array.isArray(row) ? [row[0], ''] : row)),
  };
}

/** The chats with a message that CP's records cite for a concern at home. */
function chatsOfPriorConcerns({ homeConcerns, conversations }: Reading): string[] {
  const cited = homeConcerns.flatMap(({ evidence }) => evidence);
  const byChat = Map.groupBy(cited, ({ chat_id }) => chat_id);
  return [...conversations].flatMap(([alias, { chat, messages }]) => {
    const holdsOne = byChat
      .get(chat.id)
      ?.some(({ message_id }) => messages.some(({ id }) => id === message_id));
    return holdsOne ? alias : [];
  });
}

/**
 * A writer that has read of a danger at home may give it away in any text, and the report goes to that home. So
 * only its notifications about the home are kept in its words. A second writer, or else code, writes the rest.
 */
export class HomeGuard {
  private constructor(
    private readonly first: PartDraft,
    private readonly home: NotificationDraft[],
    private readonly others: Alert[],
    private readonly hiddenChats: Set<string>,
    private readonly context: { reading: Reading; plain: PlainTexts },
  ) {}

  /** Gives nothing for a draft whose writer read nothing of the kind. */
  static of(first: PartDraft, reading: Reading, plain: PlainTexts): HomeGuard | undefined {
    const alerts = first.notifications.map((notification) => alertOf(notification, 0, reading));
    const flagged = alerts.filter(({ notification }) => sightingOf(notification, reading).concerns_home);
    // A notification must not point the guardians to a message that is evidence about the home.
    const home = alerts.filter((alert) =>
      flagged.some((other) => other === alert || shareEvidence(alert, other)),
    );
    // A concern that cites nothing could rest on any chat.
    const chats = home.flatMap(({ chats: cited }) => [
      ...(cited.size > 0 ? cited : reading.conversations.keys()),
    ]);
    const hiddenChats = new Set([...chats, ...chatsOfPriorConcerns(reading)]);
    if (home.length === 0 && hiddenChats.size === 0) return undefined;
    const others = alerts.filter((alert) => !home.includes(alert));
    return new HomeGuard(first, home.map(markedAsHome), others, hiddenChats, { reading, plain });
  }

  /** Takes the first writer's prompt. The second gets no word of the chats concerned, and none of the family's past. */
  secondPrompt(prompt: ModelPrompt): ModelPrompt {
    const envelope = JSON.parse(prompt.user) as Envelope;
    const { child, guidance, prior_reports } = envelope.background;
    const user = canonicalJson({
      ...envelope,
      background: {
        child,
        guidance,
        prior_reports: prior_reports?.filter(({ ref }) => !this.citesHome(ref)),
      },
      chats: envelope.chats.map((chat) => (this.hiddenChats.has(chat.chat.id) ? withoutTexts(chat) : chat)),
    });
    return { ...prompt, system: `${prompt.system}\n\n${secondWriterPrompt}`, user };
  }

  /** Takes the second writer's answer, if there is one. If that too tells of the home, none of its texts is used. */
  draft(answer: PartDraft | undefined): PartDraft {
    const { first, home } = this;
    const { reading, plain } = this.context;
    const again = answer?.notifications.filter((each) => sightingOf(each, reading).concerns_home) ?? [];
    const second = again.length > 0 ? undefined : answer;
    const known = home.map((each) => alertOf(each, 0, reading));
    const further = again
      .map((each) => alertOf(each, 1, reading))
      .filter(
        (alert) =>
          [...alert.chats].some((chat) => !this.hiddenChats.has(chat)) &&
          !known.some((other) => shareEvidence(alert, other)),
      );
    const overtaken = this.others.filter((alert) => further.some((other) => shareEvidence(alert, other)));
    const others = this.others.filter((alert) => !overtaken.includes(alert));
    const reworded = this.forGuardians(others, second?.notifications ?? []);
    const notifications = reworded.map(({ notification }) => notification);

    const summary = second?.summary.trim();
    const addedByCode = reworded.flatMap(({ notification, isReworded }) => (isReworded ? [] : notification));
    const listed = first.conversations?.map(({ chat }) => tidy(chat));
    const plainContacts = () => plain.contacts(listed ?? [], (cited) => !this.citesHome(cited));
    return {
      notifications: [...notifications, ...home, ...[...overtaken, ...further].map(markedAsHome)],
      summary: summary ? [...plain.concerns(addedByCode), summary].join(' ') : plain.summary(notifications),
      conversations: listed && this.conversations(listed, second),
      contacts: first.contacts && (second ? this.contacts(second.contacts) : plainContacts()),
      interests: first.interests && (second?.interests ?? []),
      trends: first.trends && (second?.trends ?? []).filter((trend) => !this.restsOnHome(trend)),
      watch: first.watch,
      merged: true,
    };
  }

  /** No warning of the first writer is lost or softened. It is only put in other words. */
  private forGuardians(
    others: Alert[],
    answered: NotificationDraft[],
  ): { notification: NotificationDraft; isReworded: boolean }[] {
    const { reading, plain } = this.context;
    // What cites a chat without texts rests on nothing.
    const spare = answered
      .map((notification) => alertOf(notification, 1, reading))
      .filter(({ chats }) => ![...chats].some((chat) => this.hiddenChats.has(chat)));
    const kept = others.map((alert) => {
      const { notification } = alert;
      const index = spare.findIndex(
        (other) =>
          sameCategory(alert, other) && (shareEvidence(alert, other) || shareChatOrContact(alert, other)),
      );
      const words = index < 0 ? undefined : spare.splice(index, 1)[0]?.notification;
      const isAsSevere = words && severityRank(words) >= severityRank(notification);
      return isAsSevere
        ? {
            notification: { ...words, evidence: notification.evidence, continues: notification.continues },
            isReworded: true,
          }
        : { notification: { ...notification, ...plain.notification(notification) }, isReworded: false };
    });
    return [...kept, ...spare.map(({ notification }) => ({ notification, isReworded: true }))];
  }

  /** Every chat that the first writer listed is listed, so that none is missed for its absence. */
  private conversations(listed: string[], second: PartDraft | undefined): PartDraft['conversations'] {
    const written = new Map(second?.conversations?.map(({ chat, summary }) => [tidy(chat), summary.trim()]));
    const chats = new Set([...listed, ...written.keys()]);
    return [...chats].map((chat) => {
      const summary = written.get(chat);
      return summary ? { chat, summary } : this.context.plain.chat(chat);
    });
  }

  private citesHome(citation: string): boolean {
    const { reference } = readReference(citation);
    return this.home.some(({ evidence }) =>
      evidence.some((each) => readReference(each).reference === reference),
    );
  }

  private restsOnHome(entry: Entry): boolean {
    return typeof entry !== 'string' && entry.evidence.some((each) => this.citesHome(each));
  }

  /** The person whom the child told must not go missing from the list, so only the citation does. */
  private contacts(answered: Entry[] = []): Entry[] {
    return answered.flatMap((entry) => {
      if (typeof entry === 'string' || !this.restsOnHome(entry)) return [entry];
      const evidence = entry.evidence.filter((each) => !this.citesHome(each));
      return evidence.length > 0 ? [{ ...entry, evidence }] : [];
    });
  }
}
