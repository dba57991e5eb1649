import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import type { NotificationDraft } from '../output/draft-parts';
import { aNotification, MASKED, prepare } from '../reports.fixture';
import { DraftMerge } from './draft-merge';
import type { PartDraft } from './part-draft';

const chat = (id: string, contact: string) =>
  aConversation(
    id,
    Array.from({ length: 9 }, (_, at) =>
      aMessage({ id: `m${at + 1}`, sender: { role: 'contact', id: contact } }),
    ),
  );
const request = aRequest(
  { conversations: [chat('a', 'leo'), chat('b', 'ana'), chat('c', 'leo')] },
  { settings: { output_language: 'en' } },
);

function mergeOf(...drafts: PartDraft[]): DraftMerge {
  const { reading, prompt: whole } = prepare(request);
  if (!whole) throw new Error('The request has no activity.');
  return new DraftMerge(drafts, { request, reading, whole, masking: MASKED });
}

const citing = (evidence: string, rest: Partial<NotificationDraft> = {}) =>
  aNotification({ evidence: evidence.split(' '), title: evidence, ...rest });
const part = (...notifications: NotificationDraft[]): PartDraft => ({ summary: 'A part.', notifications });
const evidenceOf = ({ notifications }: PartDraft) => notifications.map(({ evidence }) => evidence.join(' '));

describe('a merge by code', () => {
  it.each([
    ['an overlap', 'c1:1 c1:2', 'C1:2 c1:3', ['c1:1 c1:2 c1:3']],
    ['a story that goes on in its chat', 'c1:1', 'c1:9', ['c1:1 c1:9']],
    ['a story that goes on with the same person in another chat', 'c1:1', 'c3:1', ['c1:1 c3:1']],
    ['two stories with different people', 'c1:1', 'c2:1', ['c1:1', 'c2:1']],
  ])('knows %s', (_, first, second, merged) => {
    expect(evidenceOf(mergeOf(part(citing(first)), part(citing(second))).draft())).toEqual(merged);
  });

  it('keeps apart what one part kept apart', () => {
    const merged = mergeOf(part(citing('c1:1'), citing('c1:8')), part(citing('c1:8 c1:9'))).draft();
    expect(evidenceOf(merged)).toEqual(['c1:1', 'c1:8 c1:9']);
  });

  it('words a story as its most severe part does', () => {
    const worse = { ...part(citing('c1:9', { severity: 'critical' })), summary: 'It got worse.' };
    const { notifications, summary } = mergeOf(part(citing('c1:1')), worse, part()).draft();
    expect(notifications).toMatchObject([{ severity: 'critical', title: 'c1:9' }]);
    expect(summary).toMatch(/^This summary covers only some.* It got worse\.$/);
  });

  it('lists each chat, contact and interest once', () => {
    const draft = {
      ...part(),
      conversations: [{ chat: 'c1', summary: 'Games.' }],
      contacts: [{ name: 'Leo', evidence: ['c1:1'] }],
    };
    expect(
      mergeOf({ ...draft, interests: ['Chess'] }, { ...draft, interests: ['chess', 'Music'] }).draft(),
    ).toMatchObject({
      conversations: { length: 1 },
      contacts: { length: 1 },
      interests: ['chess', 'Music'],
    });
  });
});

describe("a model's merge", () => {
  const parts = [part(citing('c1:1')), part(citing('c2:1', { severity: 'critical' }))];
  const answer = (...notifications: NotificationDraft[]) => ({ summary: 'The whole.', notifications });

  it('may join stories that code cannot', () => {
    const merged = mergeOf(...parts).draft(
      answer(citing('c1:1 c2:1', { severity: 'critical', title: 'Both' })),
    );
    expect(merged).toMatchObject({
      summary: 'The whole.',
      notifications: [{ title: 'Both', evidence: ['c1:1', 'c2:1'] }],
    });
  });

  it.each([
    ['drop', []],
    ['soften', [citing('c2:1', { severity: 'low' })]],
    ['hide', [citing('c2:1', { severity: 'low', concerns_home: true })]],
    ['add', [citing('c3:5', { category: 'scam' })]],
  ])('cannot %s a notification', (_, notifications) => {
    const merged = mergeOf(...parts).draft(answer(...notifications));
    expect(merged.notifications).toHaveLength(2);
    expect(merged.notifications).toEqual(expect.arrayContaining(parts.flatMap((each) => each.notifications)));
    expect(merged.summary).not.toContain('The whole.');
  });
});

describe('a concern at home', () => {
  const SECRET = 'what happens at home';
  const about = { category: 'violence', explanation: SECRET } as const;
  const texts = {
    summary: SECRET,
    conversations: [
      { chat: 'c1', summary: SECRET },
      { chat: 'c2', summary: SECRET },
    ],
    contacts: [{ name: SECRET, evidence: ['c1:2'] }],
    trends: [{ title: SECRET, category: 'violence', evidence: ['c2:2'] }],
  };
  const knows = { ...texts, notifications: [citing('c1:1', { ...about, concerns_home: true })] };
  const doesNotKnow = { ...texts, notifications: [citing('c1:9', about)] };
  const other = { ...part(citing('c2:1')), conversations: [{ chat: 'c2', summary: 'Homework.' }] };

  it("reaches neither the merge's prompt nor the guardian's texts, even from a part that did not know", () => {
    const merge = mergeOf(doesNotKnow, knows, other);
    const { notifications, ...guardianTexts } = merge.draft();
    expect(merge.prompt(true)?.user).toContain('Homework.');
    expect(JSON.stringify([merge.prompt(true), guardianTexts])).not.toContain(SECRET);
    expect(notifications).toMatchObject([
      { category: 'grooming', concerns_home: false },
      { category: 'violence', concerns_home: true, evidence: ['c1:1', 'c1:9'] },
    ]);
  });

  it('is not in the summary of a part that read more of its chat and raised nothing', () => {
    const merge = mergeOf(
      { ...texts, trends: [], conversations: [{ chat: 'c1', summary: SECRET }], notifications: [] },
      knows,
      other,
    );
    expect(JSON.stringify([merge.prompt(true), merge.draft().summary])).not.toContain(SECRET);
  });

  it('takes back what an earlier merge said of it', () => {
    const { notifications, ...guardianTexts } = mergeOf(mergeOf(doesNotKnow, part()).draft(), knows).draft();
    expect(JSON.stringify(guardianTexts)).not.toContain(SECRET);
    expect(notifications).toMatchObject([{ concerns_home: true }]);
  });
});
