import type {
  Finding,
  InitialIngestionOutput,
  InterWeekOutput,
  Notification,
  ReportOutput,
} from '@cis/contracts';
import { inWords } from '../ui/format';

/** A pair fills one row of a comparison. Either side can be missing. */
export interface Pair<Item> {
  a?: Item;
  b?: Item;
}

/** A message in common counts for more than a category. The same category in other chats is another incident. */
function likeness(a: Notification, b: Notification): number {
  const inSameChat = a.evidence.flatMap((left) =>
    b.evidence
      .filter(({ chat_id }) => chat_id === left.chat_id)
      .map((right) => right.message_id === left.message_id),
  );
  const sharedMessages = inSameChat.filter(Boolean).length;
  const sameKind =
    a.category === b.category && (inSameChat.length > 0 || a.evidence.length * b.evidence.length === 0);
  return (sharedMessages > 0 ? 2 + sharedMessages / 100 : 0) + (sameKind ? 1 : 0);
}

/** Puts the notifications that tell of one incident in one row, the best matches first. None is left out. */
export function pairNotifications(
  left: readonly Notification[],
  right: readonly Notification[],
): Pair<Notification>[] {
  const candidates = left
    .flatMap((a) => right.map((b) => ({ a, b, score: likeness(a, b) })))
    .filter(({ score }) => score > 0)
    .sort((one, other) => other.score - one.score);
  const partners = new Map<Notification, Notification>();
  const unpaired = new Set(right);
  for (const { a, b } of candidates) if (!partners.has(a) && unpaired.delete(b)) partners.set(a, b);
  return [...left.map((a) => ({ a, b: partners.get(a) })), ...[...unpaired].map((b) => ({ b }))];
}

export interface Passage {
  /** Passages of two reports with the same key stand in one row. */
  key: string;
  text: string;
  /** What it rests on, if it is a finding. */
  finding?: Finding;
}

type AnyOutput = ReportOutput & Partial<InitialIngestionOutput & InterWeekOutput>;

export type CitedFinding = Finding & Partial<Pick<Notification, 'title' | 'severity'>> & { name?: string };

/** Lists all of a report that cites messages. A link names one by its place here. */
export const findingsOf = ({ notifications, contacts = [], trends = [] }: AnyOutput): CitedFinding[] => [
  ...notifications,
  ...contacts,
  ...trends,
];

/** Each heading maps to what a flow's report holds beyond its summary and notifications. */
export const SECTIONS: Record<string, (output: AnyOutput) => Passage[] | undefined> = {
  Conversations: ({ conversations }) =>
    conversations?.map(({ chat_id, summary }) => ({ key: chat_id, text: summary })),
  Contacts: ({ contacts }) =>
    contacts?.map((contact) => ({
      key: contact.name,
      text: `${inWords(contact.relationship)}, ${contact.confidence} confidence. ${contact.description}`,
      finding: contact,
    })),
  Interests: ({ interests }) => (interests?.length ? [{ key: '', text: interests.join(', ') }] : undefined),
  Trends: ({ trends }) =>
    trends?.map((trend) => ({
      key: trend.category ? inWords(trend.category) : '',
      text: `${trend.title} (${trend.direction}). ${trend.description}`,
      finding: trend,
    })),
};

/** A key can repeat, as two contacts can share a name. Then they pair up in their order. */
export function pairPassages(left: readonly Passage[] = [], right: readonly Passage[] = []): Pair<Passage>[] {
  const unpaired = new Set(right);
  const pairs = left.map((a) => {
    const b = [...unpaired].find(({ key }) => key === a.key);
    if (b) unpaired.delete(b);
    return { a, b };
  });
  return [...pairs, ...[...unpaired].map((b) => ({ b }))];
}
