import { canonicalJson } from '@cis/canonicalization';
import { type FlowRunRequest, severityRank } from '@cis/contracts';
import type { ConversationDraft, NotificationDraft, WatchDraft } from '../output/draft-parts';
import type { Reading } from '../conversation/envelope';
import { type Masking, textCleaner } from '../conversation/untrusted-text';
import { MAX_WATCH_ENTRIES } from '../history/watch-list';
import { PlainTexts } from '../home/plain-texts';
import { outputLanguageOf } from '../output/phrases';
import type { ModelPrompt } from '../prepare-report';
import { alertsAboutHome, withoutHome } from './home';
import {
  type Alert,
  alertOf,
  groupByStory,
  interleave,
  notificationOf,
  sameCategory,
  severityOf,
  shareEvidence,
} from './incidents';
import mergePrompt from './merge.prompt.md';
import type { Entry, PartDraft } from './part-draft';

/** The model rewrites the summaries of this many chats, and the others keep the one that their part wrote. */
const MAX_REWRITTEN_CHATS = 30;
const MAX_LISTED_CHATS = 200;
const MAX_ENTRIES = { contacts: 20, interests: 8, trends: 10 };
const BY_MODEL = -1;

export interface MergeContext {
  request: FlowRunRequest;
  reading: Reading;
  whole: ModelPrompt;
  masking: Masking;
}

const keyOf = (entry: Entry) =>
  (typeof entry === 'string' ? entry : (entry.name ?? entry.title ?? '')).trim().toLowerCase();

/** A rewritten notification of another category replaces one only if it takes over all that it rests on. */
const absorbs = (rewritten: Alert, source: Alert) =>
  source.cited.size > 0 &&
  [...source.cited].every((reference) => rewritten.cited.has(reference)) &&
  severityOf(rewritten) >= severityOf(source);

/**
 * Joins the drafts of several parts into one. A model words the result, and code holds it to the parts: it
 * cannot drop, soften or add a notification, and it never sees a concern at home.
 */
export class DraftMerge {
  private readonly home: Alert[];
  private readonly alerts: Alert[];
  private readonly watch: WatchDraft[];
  private readonly plain: PlainTexts;
  /** These hold only what a guardian may read. */
  private readonly drafts: Omit<PartDraft, 'merged'>[];

  constructor(
    drafts: readonly PartDraft[],
    private readonly context: MergeContext,
  ) {
    const all = drafts.flatMap(({ notifications }, origin) =>
      notifications.map((notification) => alertOf(notification, origin, context.reading)),
    );
    const home = alertsAboutHome(all);
    this.home = [...home];
    const plain = (this.plain = new PlainTexts(context.request, context.reading));
    const knew = drafts.map(({ merged }, place) =>
      this.home.some(
        ({ origin, notification }) => origin === place && !(merged && notification.concerns_home),
      ),
    );
    this.alerts = all.flatMap((alert) => {
      const { notification, origin } = alert;
      if (home.has(alert)) return [];
      return knew[origin]
        ? { ...alert, notification: { ...notification, ...plain.notification(notification) } }
        : alert;
    });
    this.watch = [
      ...new Map(
        drafts.flatMap(({ watch = [] }) => watch).map((each) => [`${each.chat} ${each.sign}`, each]),
      ).values(),
    ];
    this.drafts = drafts.map(({ merged, watch, ...draft }, place) => {
      const notifications = this.alerts.flatMap((alert) =>
        alert.origin === place ? alert.notification : [],
      );
      const writer = {
        knew: knew[place] === true,
        guarded: this.home.some(({ origin }) => origin === place),
      };
      return withoutHome({ ...draft, notifications }, this.home, writer, plain);
    });
  }

  /** Is undefined if the parts hold nothing that a model could word. */
  prompt(everythingRead: boolean): ModelPrompt | undefined {
    const { reading, whole, masking } = this.context;
    const clean = textCleaner(masking);
    const { about, background, coverage, period } = reading.envelope;
    const rewritten = new Set(this.chatsByWeight().slice(0, MAX_REWRITTEN_CHATS));
    const parts = this.drafts.map((draft) => ({
      ...draft,
      summary: draft.summary || undefined,
      conversations: draft.conversations?.filter(({ chat }) => rewritten.has(chat)),
    }));
    if (parts.every((part) => Object.values(part).every((field) => !field?.length))) return undefined;
    const cleaned = JSON.stringify(parts, (_key, value: unknown) =>
      typeof value === 'string' ? clean(value) : value,
    );
    const user = canonicalJson({
      about,
      background: { child: background.child },
      coverage: { ...coverage, complete: everythingRead && reading.coverage.complete },
      parts: JSON.parse(cleaned) as unknown,
      period,
    });
    return { ...whole, system: `${whole.system}\n\n${mergePrompt}`, user };
  }

  /** Takes the model's answer to `prompt`. Without one, code alone joins the drafts. */
  draft(answer?: PartDraft): PartDraft {
    const home = groupByStory(this.home).map((group) => ({ ...notificationOf(group), concerns_home: true }));
    const entries = (list: keyof typeof MAX_ENTRIES) => this.entries(list, answer);
    const notifications = this.notifications(answer?.notifications ?? []);
    return {
      summary: this.summary(answer, notifications),
      notifications: [...notifications, ...home],
      conversations: this.conversations(answer?.conversations ?? []),
      contacts: entries('contacts'),
      interests: entries('interests'),
      trends: entries('trends'),
      watch: this.watch.slice(0, MAX_WATCH_ENTRIES),
      merged: true,
    };
  }

  private notifications(answered: NotificationDraft[]): NotificationDraft[] {
    const rewritten = answered.map((notification) => alertOf(notification, BY_MODEL, this.context.reading));
    const byReplacement = Map.groupBy(
      this.alerts,
      (source) =>
        rewritten.find((alert) => sameCategory(alert, source) && shareEvidence(alert, source)) ??
        rewritten.find((alert) => absorbs(alert, source)),
    );
    const groups = [...byReplacement].flatMap(([alert, sources]) => {
      if (!alert) return [];
      // The model has read no message, so it can cite only what the parts did, and cannot tell who lives at home.
      const cited = new Set(
        [...alert.cited].filter((each) => sources.some((source) => source.cited.has(each))),
      );
      return [
        [{ ...alert, cited, notification: { ...alert.notification, concerns_home: false } }, ...sources],
      ];
    });
    return groupByStory(byReplacement.get(undefined) ?? [], groups).map(notificationOf);
  }

  /** A chat with a notification comes first, and then one that was read in several parts. */
  private chatsByWeight(): string[] {
    const flagged = new Set(this.alerts.flatMap(({ chats }) => [...chats]));
    const entries = this.drafts.flatMap(({ conversations }) => conversations ?? []);
    return [...Map.groupBy(entries, ({ chat }) => chat)]
      .sort(
        ([left, ofLeft], [right, ofRight]) =>
          Number(flagged.has(right)) - Number(flagged.has(left)) || ofRight.length - ofLeft.length,
      )
      .map(([chat]) => chat);
  }

  private conversations(answered: ConversationDraft[]): ConversationDraft[] {
    const chats = this.chatsByWeight().slice(0, MAX_LISTED_CHATS);
    const rewritten = new Set(chats.slice(0, MAX_REWRITTEN_CHATS));
    const bestFirst = [
      ...answered.filter(({ chat }) => rewritten.has(chat)),
      ...this.byUrgency().flatMap(({ conversations }) => conversations ?? []),
    ];
    const entries = new Map(bestFirst.reverse().map((entry) => [entry.chat, entry]));
    return chats.flatMap((chat) => entries.get(chat) ?? []);
  }

  private entries(list: keyof typeof MAX_ENTRIES, answer: PartDraft | undefined): Entry[] {
    const ofParts = interleave(this.byUrgency().map((draft) => draft[list] ?? []));
    const rewritten = answer?.[list] ?? [];
    if (ofParts.length > 0 && rewritten.length > 0) return rewritten;
    const distinct = [...Map.groupBy(ofParts, keyOf).values()].flatMap((same) => same.slice(0, 1));
    return distinct.slice(0, MAX_ENTRIES[list]);
  }

  /**
   * The model's summary does not stand if its answer lost or softened the most urgent alert. Code cannot write
   * one summary from several, so it takes that of the most urgent part and says that it is partial.
   */
  private summary(answer: PartDraft | undefined, notifications: NotificationDraft[]): string {
    const highest = Math.max(-1, ...(answer?.notifications ?? []).map(severityRank));
    if (answer?.summary.trim() && this.alerts.every((alert) => severityOf(alert) <= highest))
      return answer.summary;
    const { partialSummary } = outputLanguageOf(this.context.request.settings?.output_language).phrases;
    const summary = this.byUrgency().find((draft) => draft.summary)?.summary ?? '';
    if (!summary && this.home.length > 0) return this.plain.summary(notifications);
    return summary.startsWith(partialSummary) ? summary : `${partialSummary} ${summary}`.trim();
  }

  /** The draft with the most severe notification comes first, and the later of two that are alike. */
  private byUrgency() {
    const urgency = (place: number) =>
      Math.max(-1, ...this.alerts.filter(({ origin }) => origin === place).map(severityOf));
    return this.drafts
      .map((draft, place) => ({ draft, place, urgency: urgency(place) }))
      .sort((left, right) => right.urgency - left.urgency || right.place - left.place)
      .map(({ draft }) => draft);
  }
}
