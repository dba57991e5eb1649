import {
  CONFIDENCES,
  type ConversationSummary,
  type Evidence,
  type Finding,
  type Notification,
  severityRank,
  type WatchEntry,
} from '@cis/contracts';
import type { Violation } from '@cis/contracts/core';
import { MASKS } from '@cis/privacy';
import type { Reading } from '../conversation/envelope';
import { incidentsOf, sightingOf } from '../history/incident-status';
import type { PlainTexts } from '../home/plain-texts';
import { withoutReassurance } from '../home/reassurance';
import type { ConversationDraft, NotificationDraft, NotificationText, WatchDraft } from './draft-parts';
import { withoutPhoneLines } from './phone-lines';
import type { Phrases } from './phrases';
import type { Quotations } from './quotations';
import { readReference, tidy } from './references';
import { safeProse } from './safe-prose';

const CITATION_RULE =
  'must be a chat id and the number of one of its messages, such as c1:2, or the ref of a prior report; correct the citation and keep the finding';
const QUOTATION_RULE = "must not repeat the chats' words; say it in your own, and keep the finding";
const NUMBER_RULE = 'must hold no number to call; name the kind of service instead, and keep the finding';

export interface EditingRules {
  phrases: Phrases;
  /** Whether a finding may rest on prior reports alone. */
  priorReportsSuffice: boolean;
  /** `aliases` is for a reader that is itself a model. */
  naming: 'ids' | 'aliases';
  /** Only a model's texts are searched for quotations, numbers to call and reassurance. */
  ofModel?: {
    quotations: Quotations;
    /** Stands in for a text that has lost all its words. */
    plain: () => PlainTexts;
    /** A concern at home is known, so no text may tell the guardians that all is well. */
    besideHomeConcern: boolean;
  };
}

export function byUrgency(left: Notification, right: Notification): number {
  return (
    severityRank(right) - severityRank(left) ||
    CONFIDENCES.indexOf(right.confidence) - CONFIDENCES.indexOf(left.confidence)
  );
}

/** Turns the parts of one draft into output, and notes what the model should correct. */
export class DraftEditor {
  readonly violations: Violation[] = [];

  constructor(
    private readonly reading: Reading,
    private readonly rules: EditingRules,
  ) {}

  /** Edits a text for the guardians. `path` is where it stands in the draft, for the corrective retry. */
  prose(text: string, path: string): string {
    return this.checked(this.rules.ofModel?.besideHomeConcern ? withoutReassurance(text) : text, path);
  }

  description(text: string, evidence: string[], path: string): string {
    return this.prose(text, path) || (this.plain?.description(evidence) ?? '');
  }

  /** A name is the same wherever it stands, so it is no quotation. */
  name(text: string): string {
    return safeProse(text, this.rules.phrases);
  }

  /** `path` is where the references stand in the draft, for the corrective retry. */
  finding(references: string[], path: string): Finding {
    const faultsBefore = this.violations.length;
    const messages = new Map<string, Evidence>();
    const reports = new Set<number>();
    for (const [index, { reference, alias, ordenChat }] of references.map(readReference).entries()) {
      const message = this.messageAt(alias, ordenChat);
      const report =
        this.reading.envelope.background.prior_reports?.findIndex(({ ref }) => ref === reference) ?? -1;
      if (message) messages.set(reference, message);
      else if (report >= 0) reports.add(report);
      else this.violations.push({ path: `${path}/${index}`, rule: CITATION_RULE });
    }
    if (messages.size === 0 && !(this.rules.priorReportsSuffice && reports.size > 0)) {
      this.violations.push({ path, rule: 'must cite what it rests on' });
    }
    return {
      evidence: [...messages.values()],
      ...(reports.size > 0 && { prior_reports: [...reports].map((index) => ({ index })) }),
      evidence_status: this.violations.length === faultsBefore ? 'verified' : 'unverified',
    };
  }

  /** The most urgent first. None is dropped, except a word-for-word repetition. */
  notifications(drafts: NotificationDraft[]): Notification[] {
    const edited = drafts.map((draft, index) => {
      const sighting = sightingOf(draft, this.reading);
      const { category, severity, child_role, concerns_home } = sighting;
      const prose = (field: NotificationText) => {
        const path = `/notifications/${index}/${field}`;
        const text = concerns_home ? this.checked(draft[field], path) : this.prose(draft[field], path);
        return /\p{L}/u.test(text) ? text : (this.plain?.notification(draft)[field] ?? text);
      };
      const notification = {
        category,
        severity,
        confidence: draft.confidence,
        child_role,
        concerns_home,
        title: prose('title'),
        explanation: prose('explanation'),
        suggested_action: prose('suggested_action'),
        conversation_starter: prose('conversation_starter'),
        ...this.finding(draft.evidence, `/notifications/${index}/evidence`),
      };
      return [JSON.stringify(notification), { notification, sighting }] as const;
    });
    const distinct = [...new Map(edited).values()];
    const { priorIncidents, rendering } = this.reading;
    const incidents = incidentsOf(
      distinct.map(({ sighting }) => sighting),
      priorIncidents,
      rendering.payload.monitored.id,
    );
    return distinct
      .map(({ notification }, index) => ({
        ...notification,
        ...(this.rules.naming === 'ids' && incidents[index]),
      }))
      .sort(byUrgency);
  }

  /** A sign in a chat that does not exist is not worth a correction. */
  watch(drafts: WatchDraft[] = []): WatchEntry[] {
    const seen = drafts.flatMap(({ chat, sign }) => {
      const chat_id = this.reading.conversations.get(tidy(chat))?.chat.id;
      return chat_id ? { chat_id, sign } : [];
    });
    return this.reading.watch.next(seen);
  }

  /** In the order of the request. A summary of a chat that does not exist has no place in it. */
  conversations(drafts: ConversationDraft[]): ConversationSummary[] {
    for (const [index, { chat }] of drafts.entries()) {
      if (!this.reading.conversations.has(tidy(chat))) {
        this.violations.push({
          path: `/conversations/${index}/chat`,
          rule: 'must be the id of a chat, such as c1',
        });
      }
    }
    const edited = drafts.map(({ chat, summary }, index) => ({
      chat,
      summary:
        this.prose(summary, `/conversations/${index}/summary`) ||
        (this.plain?.chat(tidy(chat)).summary ?? ''),
    }));
    const byAlias = Map.groupBy(edited, ({ chat }) => tidy(chat));
    return [...this.reading.conversations].flatMap(([alias, { chat }]) => {
      const summaries = new Set(byAlias.get(alias)?.map(({ summary }) => summary));
      const chat_id = this.rules.naming === 'ids' ? chat.id : alias;
      return summaries.size > 0 ? { chat_id, summary: [...summaries].join(' ') } : [];
    });
  }

  private get plain(): PlainTexts | undefined {
    return this.rules.ofModel?.plain();
  }

  private checked(text: string, path: string): string {
    const { phrases, ofModel } = this.rules;
    if (!ofModel) return safeProse(text, phrases);
    const unquoted = ofModel.quotations.removedFrom(text);
    if (unquoted !== text) this.violations.push({ path, rule: QUOTATION_RULE });
    const safe = safeProse(unquoted, phrases);
    // A mask that the model copied stands for somebody in the chats. A whole number in its advice is its own idea.
    const isAdvice = path.endsWith('/suggested_action');
    const numberless = withoutPhoneLines(safe, phrases, { isAdvice, copiedMask: text.includes(MASKS.phone) });
    if (numberless !== safe) this.violations.push({ path, rule: NUMBER_RULE });
    return numberless;
  }

  private messageAt(alias: string, ordenChat: number): Evidence | undefined {
    const conversation = this.reading.conversations.get(alias);
    const message = conversation?.messages[ordenChat - 1];
    if (!conversation || !message) return undefined;
    return this.rules.naming === 'ids'
      ? { chat_id: conversation.chat.id, message_id: message.id }
      : { chat_id: alias, message_id: String(ordenChat) };
  }
}
