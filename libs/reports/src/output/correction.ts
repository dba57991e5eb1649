import type { NotificationDraft } from './draft-parts';

/** What the drafts of all flows have in common. */
export interface ReportDraft {
  notifications: NotificationDraft[];
}

/**
 * Asked to correct a citation, a model may delete the notification instead. A warning must not vanish that
 * way, so it is put back as first written, and its own evidence decides whether it counts as verified.
 */
export function keepWithdrawnNotifications<Draft extends ReportDraft>(
  first: ReportDraft,
  corrected: Draft,
): Draft {
  if (corrected.notifications.length >= first.notifications.length) return corrected;
  const withdrawn = [...first.notifications];
  for (const { category, title } of corrected.notifications) {
    const alike = withdrawn.filter((notification) => notification.category === category);
    const same = withdrawn.find((notification) => notification.title === title) ?? alike[0];
    if (same) withdrawn.splice(withdrawn.indexOf(same), 1);
  }
  return { ...corrected, notifications: [...corrected.notifications, ...withdrawn] };
}
