import type { PlainTexts } from '../home/plain-texts';
import { readReference } from '../output/references';
import type { Entry, PartDraft } from './part-draft';
import { type Alert, type Relation, sameCategory, shareChatOrContact, shareEvidence } from './incidents';

const continues: Relation = (left, right) =>
  left.origin !== right.origin &&
  (shareEvidence(left, right) || (sameCategory(left, right) && shareChatOrContact(left, right)));

/** A part that saw only a piece of a story may not know that it is about the home, so the other parts decide too. */
export function alertsAboutHome(alerts: readonly Alert[]): Set<Alert> {
  const home = new Set(alerts.filter(({ notification }) => notification.concerns_home));
  // The iteration reaches what is added on the way, so a story is followed through any number of parts.
  for (const known of home) for (const alert of alerts) if (continues(known, alert)) home.add(alert);
  return home;
}

/**
 * Replaces the texts of a draft that may tell of the home: all of them if its writer read what a concern rests on,
 * and otherwise those about the chats concerned, which a writer of another part may have read.
 */
export function withoutHome(
  draft: PartDraft,
  home: readonly Alert[],
  { knew, guarded }: { knew: boolean; guarded: boolean },
  plain: PlainTexts,
): PartDraft {
  if (home.length === 0) return draft;
  const inHomeChat = (alias: string) => home.some(({ chats }) => chats.has(alias));
  const tells = (entry: Entry) =>
    typeof entry !== 'string' &&
    entry.evidence.some((cited) => {
      const { reference, alias } = readReference(cited);
      return inHomeChat(alias) || home.some((alert) => alert.cited.has(reference));
    });
  const kept = (entries: Entry[] | undefined) => entries?.filter((entry) => !knew && !tells(entry));
  // A writer of another stretch of the chat may have summed it up without seeing a concern in it.
  const readUnguarded = !guarded && draft.conversations?.some(({ chat }) => inHomeChat(chat));
  return {
    ...draft,
    summary: knew || readUnguarded ? '' : draft.summary,
    conversations: draft.conversations?.map((entry) =>
      knew || inHomeChat(entry.chat) ? plain.chat(entry.chat) : entry,
    ),
    contacts: kept(draft.contacts),
    interests: kept(draft.interests),
    trends: kept(draft.trends),
  };
}
