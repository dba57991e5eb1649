import {
  CHILD_ROLES,
  CONCERN_CATEGORIES,
  type DailyOutput,
  type FlowRunRequest,
  type InitialIngestionOutput,
  type InterWeekOutput,
} from '@cis/contracts';
import { aMessage, aRequest } from '@cis/contracts/testing';
import { keepWithdrawnNotifications } from '../output/correction';
import type { PartDraft } from '../parts/part-draft';
import { aDailyDraft, aNotification, prepare, userPromptOf } from '../reports.fixture';
import { PlainTexts } from './plain-texts';

type Context = FlowRunRequest['payload']['context'];

const CHATS = [
  { name: 'Sofi', type: 'direct', hour: '19', turns: 'ckckck' },
  { name: '1B', type: 'group', hour: '08', turns: 'cccc' },
  { name: '+598 99 123 456', type: 'direct', hour: '15', turns: 'cc' },
] as const;

/** In `turns`, `k` is a message of the child and `c` one of a contact. */
function aDay(rest: Partial<FlowRunRequest> = {}, context?: Context, date = '2026-06-15'): FlowRunRequest {
  const conversations = CHATS.map(({ name, type, hour, turns }, place) => ({
    chat: { id: `chat-${place + 1}`, name, type },
    messages: turns.split('').map((turn, at) =>
      aMessage({
        id: `m${at + 1}`,
        timestamp: `${date}T${hour}:0${at}:00-03:00`,
        sender: turn === 'k' ? { role: 'monitored' } : { role: 'contact', id: `contact-${place}`, name },
      }),
    ),
  }));
  return aRequest(
    { monitored: { id: 'child', name: 'Feli' }, metadata: {}, conversations, context },
    { settings: { output_language: 'en' }, ...rest },
  );
}

const HOME = aNotification({ category: 'violence', concerns_home: true, evidence: ['c1:1'] });
const RECORD = { ...HOME, evidence: [{ chat_id: 'chat-1', message_id: 'yesterday' }] };
const conversations = ['c1', 'c2', 'c3'].map((chat) => ({ chat, summary: 'He is hit at home.' }));

function guarded(request: FlowRunRequest, first: object, second?: object) {
  const report = prepare(request);
  const draft = aDailyDraft({ notifications: [HOME], conversations, ...first });
  const answer = second && (aDailyDraft(second) as PartDraft);
  return report.output(report.homeGuard(draft)?.draft(answer));
}

describe('where no second writer answers, the texts', () => {
  it('say who wrote and when, as a writer without the texts would', () => {
    const output = guarded(aDay(), {}) as DailyOutput;
    expect([output.summary, ...output.conversations.map(({ summary }) => summary)]).toEqual([
      'Feli was in touch with Sofi in the evening. There were also messages in the group 1B and with an unsaved contact.',
      'Feli was in touch with Sofi in the evening.',
      'Others wrote in the group 1B in the morning.',
      'An unsaved contact wrote to Feli in the afternoon.',
    ]);
  });

  it.each(['es', 'pt-BR'])('say so in %s', (output_language) => {
    const notifications = [HOME, aNotification({ category: 'scam', evidence: ['c3:1'] })];
    const output = guarded(aDay({ settings: { output_language } }), { notifications }) as DailyOutput;
    const texts = [output.summary, ...output.conversations.map(({ summary }) => summary)];
    expect(new Set(texts).size).toBe(4);
    expect(output.summary).toMatch(
      /(estafa|golpe).*Sofi.*grupo 1B.*un?m? conta.?to n.{1,2} (guardado|salvo)/,
    );
  });

  it.each(['en', 'es', 'pt'])("pass the checks on a model's texts unchanged, in %s", (output_language) => {
    const request = aDay({ settings: { output_language } }, { antecedents: [RECORD] });
    const report = prepare(request);
    const plain = new PlainTexts(request, report.reading);
    for (const category of CONCERN_CATEGORIES) {
      for (const child_role of CHILD_ROLES) {
        const first = aNotification({ category, child_role, severity: 'critical', evidence: ['c2:1'] });
        const texts = plain.notification(first);
        const draft = { summary: plain.summary([first]), notifications: [{ ...first, ...texts }] };
        expect(report.output(aDailyDraft(draft))).toMatchObject({ ...draft, notifications: [texts] });
      }
    }
  });

  it('are not the same from day to day', () => {
    const days = [15, 16, 17, 18, 19].map((day) => guarded(aDay({}, {}, `2026-06-${day}`), {}).summary);
    expect(new Set(days).size).toBeGreaterThan(1);
  });

  it('do not depend on the chat that the concern is in', () => {
    const elsewhere = { notifications: [{ ...HOME, evidence: ['c2:1'] }] };
    const { notifications, ...rest } = guarded(aDay(), {});
    expect(guarded(aDay(), elsewhere)).toMatchObject(rest);
  });

  it("list a first report's contacts, without citing the concern's messages", () => {
    const first = { contacts: [{ name: 'Stepfather', evidence: ['c1:1'] }], interests: [] };
    const { contacts } = guarded(aDay({ flow: 'initial-ingestion-report' }), first) as InitialIngestionOutput;
    expect(contacts).toMatchObject([
      { name: 'Sofi', relationship: 'unknown', evidence: [{ message_id: 'm3' }, { message_id: 'm5' }] },
      { name: 'Unsaved contact', evidence_status: 'verified' },
    ]);
  });

  it('speak of the earlier reports in a week without chats', () => {
    const request = aDay({ flow: 'inter-week-report' }, { prior_reports: [{ summary: 'Monday.' }] });
    request.payload.conversations = [];
    const first = { notifications: [{ ...HOME, evidence: ['r1'] }], trends: [] };
    expect(guarded(request, first).summary).toBe(
      'This report looks back over the earlier ones of the period.',
    );
  });
});

describe('beside a concern at home, "all is well"', () => {
  const WELL = 'All is well.';

  it.each<[string, Context]>([
    ['a prior report', { prior_reports: [{ notifications: [RECORD] }] }],
    ['an antecedent', { prior_reports: ['Monday'], antecedents: [{ concerns_home: true }] }],
  ])('is in no text of a week whose concern is only in %s', (_, context) => {
    const trend = { category: 'none', direction: 'steady', evidence: ['c2:1'] };
    const texts = { title: 'No concerns', explanation: `A false prize was offered, but all is well.` };
    const draft = {
      summary: WELL,
      notifications: [
        aNotification({ evidence: ['c3:1'], category: 'scam', ...texts, suggested_action: WELL }),
      ],
      trends: [
        { ...trend, title: 'Football', description: `He plays more. ${WELL}` },
        { ...trend, title: 'Nothing to worry about', description: WELL },
      ],
    };
    const output = prepare(aDay({ flow: 'inter-week-report' }, context)).output(draft) as InterWeekOutput;
    expect(JSON.stringify(output)).not.toMatch(/is well|no concerns|to worry/i);
    expect(output).toMatchObject({
      summary: expect.stringContaining('scam') as string,
      notifications: [{ explanation: 'A false prize was offered.' }],
      trends: [{ title: 'Football', description: 'He plays more.' }],
    });
  });

  it("is in no contact's description, and stays in what the safeguarding team reads", () => {
    const said = { ...HOME, explanation: 'At school all is well.' };
    const contact = { name: 'Sofi', description: WELL, relationship: 'friend', confidence: 'low' };
    const output = guarded(
      aDay({ flow: 'initial-ingestion-report' }),
      { notifications: [said], contacts: [], interests: [] },
      { contacts: [{ ...contact, evidence: ['c1:1', 'c1:3'] }], interests: [WELL, 'Chess'] },
    );
    expect(output).toMatchObject({
      notifications: [{ explanation: said.explanation }],
      contacts: [
        { description: expect.stringContaining('Sofi') as string, evidence: [{ message_id: 'm3' }] },
      ],
      interests: ['Chess'],
    });
  });
});

describe.each(['antecedents', 'feedback', 'memories'])('a record of a concern at home in %s', (field) => {
  const context = { [field]: { cases: [{ ...RECORD, explanation: 'His stepfather hits him.' }] } };

  it('reaches no model', () => {
    expect(userPromptOf(aDay({}, context))).not.toContain('stepfather');
  });

  it('marks the notification that continues it', () => {
    const report = prepare(aDay({}, context));
    const draft = aDailyDraft({ notifications: [{ ...HOME, concerns_home: false }] });
    expect(report.output(draft).notifications).toMatchObject([{ concerns_home: true }]);
    expect(report.homeGuard(draft)).toBeDefined();
  });
});

describe('the mark of a concern at home', () => {
  it('is not lost in a correction', () => {
    const corrected = { notifications: [{ ...HOME, concerns_home: false }] };
    expect(keepWithdrawnNotifications({ notifications: [HOME] }, corrected).notifications).toEqual([HOME]);
  });

  it("spreads to a notification on a message that only the second writer took for the home's", () => {
    const distress = aNotification({ category: 'distress', evidence: ['c2:2'] });
    const output = guarded(
      aDay(),
      { notifications: [HOME, distress] },
      { notifications: [{ ...HOME, evidence: ['c2:2'] }] },
    );
    expect(output.notifications.map(({ concerns_home }) => concerns_home)).toEqual([true, true, true]);
  });
});
