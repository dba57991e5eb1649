import { severityRank } from '@cis/contracts';
import type { NotificationDraft } from './draft-parts';

/** What the drafts of all flows have in common. */
export interface ReportDraft {
  notifications: NotificationDraft[];
}

type Match = (later: NotificationDraft, original: NotificationDraft) => boolean;

const isAsSevere: Match = (later, original) => severityRank(later) >= severityRank(original);

/** When a notification of the same category stands for an earlier one. A milder one does so only under its title. */
const MATCHES_BEST_FIRST: Match[] = [
  (later, original) => later.title === original.title,
  (later, original) =>
    isAsSevere(later, original) && later.evidence.some((cited) => original.evidence.includes(cited)),
  isAsSevere,
];

/**
 * Asked to correct a citation, a model may delete the notification instead. A warning must not vanish that
 * way, so it is put back as first written, and its own evidence decides whether it counts as verified. Nor may
 * a correction take the mark off a concern at home.
 */
export function keepWithdrawnNotifications<Draft extends ReportDraft>(
  first: ReportDraft,
  corrected: Draft,
): Draft {
  let withdrawn = first.notifications;
  const unmatched = [...corrected.notifications];
  const aboutHome = new Set<NotificationDraft | undefined>();
  for (const standsFor of MATCHES_BEST_FIRST) {
    withdrawn = withdrawn.filter((original) => {
      const index = unmatched.findIndex(
        (later) => later.category === original.category && standsFor(later, original),
      );
      if (index < 0) return true;
      const [later] = unmatched.splice(index, 1);
      if (original.concerns_home) aboutHome.add(later);
      return false;
    });
  }
  const kept = corrected.notifications.map((later) =>
    aboutHome.has(later) ? { ...later, concerns_home: true } : later,
  );
  return { ...corrected, notifications: [...kept, ...withdrawn] };
}
