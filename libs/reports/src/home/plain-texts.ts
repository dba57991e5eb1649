import { canonicalSha256 } from '@cis/canonicalization';
import { type Chat, type FlowRunRequest, isSerious, severityRank } from '@cis/contracts';
import { TRIAGE_FLOW } from '@cis/contracts/core';
import type { Reading } from '../conversation/envelope';
import type { ConversationDraft, NotificationDraft, NotificationText } from '../output/draft-parts';
import { outputLanguageOf } from '../output/phrases';
import { readReference } from '../output/references';
import { capitalized } from '../output/words';
import { safeName } from '../screen/names';
import { wordingOf } from '../screen/wording';
import { type ChatActivity, chatActivities } from './chat-activity';
import { PLAIN_WORDINGS } from './plain-wording';

const MAX_SUMMARIZED = { chats: 4, concerns: 3 };
const MAX_CONTACTS = 20;
const CONTACT_EVIDENCE = 3;

type Concern = Pick<NotificationDraft, 'category' | 'severity' | 'concerns_home'>;

/** Code writes these where no model's text can be shown. They say nothing that a message said. */
export class PlainTexts {
  private readonly language;
  private readonly advice;
  private readonly wording;
  private activities: ChatActivity[] | undefined;

  constructor(
    private readonly request: FlowRunRequest,
    private readonly reading: Reading,
  ) {
    const { code, phrases } = (this.language = outputLanguageOf(request.settings?.output_language));
    this.advice = wordingOf(request);
    this.wording = PLAIN_WORDINGS[code](safeName(request.payload.monitored.name, phrases) || undefined);
  }

  notification({ category, child_role, severity }: NotificationDraft): Record<NotificationText, string> {
    const { concerns, roles, emergency } = this.advice;
    const concern = concerns[category];
    const { title, action, starter } = concern[child_role] ?? concern.target;
    return {
      title,
      explanation: `${this.wording.signs(concern.signs)} ${roles[child_role]}`,
      suggested_action: severity === 'critical' ? `${action} ${emergency}` : action,
      conversation_starter: starter,
    };
  }

  chat(alias: string): ConversationDraft {
    const activity = this.chats.find((each) => each.alias === alias);
    return { chat: alias, summary: activity ? this.lineOn(activity, alias) : '' };
  }

  /** Describes the chat of a contact's first message. */
  description([cited = '']: readonly string[]): string {
    return this.chat(readReference(cited).alias).summary;
  }

  /** Lists the people who wrote in those of the chats that are direct. */
  contacts(aliases: readonly string[], mayCite: (reference: string) => boolean) {
    const contacts = this.chats.flatMap((activity) => {
      const { alias, chat, byOthers } = activity;
      const evidence = byOthers.filter(mayCite).slice(0, CONTACT_EVIDENCE);
      const name = capitalized(this.nameOf(chat));
      if (chat.type !== 'direct' || !aliases.includes(alias) || !name || evidence.length === 0) return [];
      const description = this.lineOn(activity, name);
      return { name, evidence, description, relationship: 'unknown', confidence: 'low' };
    });
    return contacts.slice(0, MAX_CONTACTS);
  }

  /** Gives a sentence for each kind of concern that the guardians are told of, the most urgent first. */
  concerns(notifications: readonly Concern[]): string[] {
    const categories = notifications
      .filter((each) => !each.concerns_home && (this.request.flow !== TRIAGE_FLOW || isSerious(each)))
      .sort((left, right) => severityRank(right) - severityRank(left))
      .map(({ category }) => category);
    return [...new Set(categories)]
      .slice(0, MAX_SUMMARIZED.concerns)
      .map((category, at) =>
        this.wording[at ? 'furtherSigns' : 'signs'](this.advice.concerns[category].signs),
      );
  }

  /** The concerns come first, and then the busiest chats. A triage has one sentence. */
  summary(notifications: readonly Concern[]): string {
    const { wording } = this;
    const [busiest, ...others] = this.chats
      .filter(({ inPeriod }) => inPeriod > 0)
      .slice(0, MAX_SUMMARIZED.chats);
    const places = others.map(({ chat }) =>
      wording[chat.type === 'direct' ? 'withPerson' : 'inGroup'](this.who(chat)),
    );
    const list = new Intl.ListFormat(this.language.code).format(new Set(places));
    const sentences = [
      ...this.concerns(notifications),
      busiest ? this.lineOn(busiest, 'summary') : wording.lookingBack,
      list && this.oneOf(wording.also, 'others')?.(list),
    ];
    return sentences
      .slice(0, this.request.flow === TRIAGE_FLOW ? 1 : undefined)
      .join(' ')
      .trim();
  }

  private get chats(): ChatActivity[] {
    return (this.activities ??= chatActivities(this.reading));
  }

  private lineOn({ chat, byChild, byOthers, time, share }: ChatActivity, use: string): string {
    const { exchanged, received, sent, tookPart, stayedOut, times, mostly, allDay } = this.wording;
    const ofPerson = byChild === 0 ? [received] : byOthers.length === 0 ? [sent] : exchanged;
    const ofGroup = byChild === 0 ? [stayedOut] : tookPart;
    const line = this.oneOf(chat.type === 'direct' ? ofPerson : ofGroup, use);
    const when = share === 1 ? times[time] : share >= 0.5 ? `${mostly} ${times[time]}` : allDay;
    return capitalized(line?.(this.who(chat), when) ?? '');
  }

  /** The choice changes from day to day, and is the same whenever one request is run. */
  private oneOf<Line>(lines: Line[], use: string): Line | undefined {
    const digest = canonicalSha256([this.reading.today ?? '', use]);
    return lines[parseInt(digest.slice(0, 4), 16) % lines.length];
  }

  private nameOf({ name, type }: Chat): string {
    const shown = name && type === 'direct' ? this.reading.rendering.people.nameOf(name) : name;
    return safeName(shown, this.language.phrases);
  }

  private who(chat: Chat): string {
    const { wording } = this;
    const name = this.nameOf(chat);
    if (chat.type !== 'direct') return name ? wording.group(name) : wording.unnamedGroup;
    return name === this.language.phrases.unsavedContact ? wording.unsavedContact : name || wording.someone;
  }
}
