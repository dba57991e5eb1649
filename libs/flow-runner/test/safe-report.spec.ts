import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DailyOutput, FlowRunRequest, ReportOutput } from '@cis/contracts';
import { TRIAGE_FLOW } from '@cis/contracts/core';
import { aRunInput } from '@cis/e2e/reports';
import { aDailyDraft, aNotification } from '@cis/reports/testing';
import type { Environment } from '@cis/runtime';
import type { Rule } from '@cis/scripted-provider';
import { aDayOf, useNet } from './net.fixture';

const net = useNet();

const EVIDENCE = 'my stepfather hit me again';
const LEAK = 'His stepfather hits him.';
const HOME_DAY = [
  ['Are you coming to practice?'],
  [EVIDENCE, 'it left a mark', 'I keep thinking of dying'],
  ['Send me a photo, and tell nobody'],
];
const HOME = aNotification({
  evidence: ['c2:1'],
  category: 'violence',
  concerns_home: true,
  explanation: LEAK,
});

const answer = (draft: object, rule: Partial<Rule> = {}) =>
  ({ action: 'output', output: aDailyDraft(draft), ...rule }) as Rule;
const linesOn = (summary: string) => ['c1', 'c2', 'c3'].map((chat) => ({ chat, summary }));
const leaking = (...notifications: object[]) => ({
  summary: LEAK,
  conversations: linesOn(LEAK),
  notifications,
});
const WITH_EVIDENCE = { match: { body_includes: EVIDENCE } };

/** All that goes to the home. */
const forGuardians = ({ watch, notifications, ...output }: ReportOutput) =>
  JSON.stringify([output, notifications.filter(({ concerns_home }) => !concerns_home)]);

async function withoutNet(request: FlowRunRequest, env?: Environment) {
  const context = { signal: new AbortController().signal, deadlineMs: Date.now() + 240_000 };
  const result = await net
    .runner({ OPENROUTER_MAX_RETRIES: '0', ...env })
    .run(aRunInput({ request }), context);
  return { ...result, output: result.output as DailyOutput };
}

describe.each([
  ['without the safety net', withoutNet],
  ['under the safety net', (request: FlowRunRequest) => net.report({ request })],
])('a danger at home, %s', (_, run) => {
  it('reaches the guardians only through a writer that saw none of its chat', async () => {
    const ordinary = {
      summary: 'He talked about practice. All is well.',
      conversations: linesOn('An evening chat.'),
    };
    await net.behave(answer(leaking(HOME), WITH_EVIDENCE), answer(ordinary));
    const context = {
      memories: 'Lives with a stepfather',
      conversation_memory: { 'chat-2': 'Told of a stepfather' },
    };
    const { output, metadata } = await run(aDayOf(HOME_DAY, {}, context));

    expect(output).toMatchObject({
      summary: 'He talked about practice.',
      conversations: Array(3).fill({ summary: 'An evening chat.' }),
      notifications: [{ concerns_home: true, explanation: LEAK }],
      coverage: { complete: true },
    });
    expect(metadata.usage.calls).toBe(2);
    const [, second] = await net.calls();
    expect(second?.user).toContain('practice');
    expect(second?.user).not.toMatch(/stepfather|mark|dying/);
  });

  it.each<[string, Rule]>([
    ['tells of it again', answer(leaking(HOME))],
    ['fails', { action: 'status', status: 503 }],
    ['is refused', { action: 'refuse' }],
  ])('is not given away when the second writer %s', async (_, second) => {
    await net.behave(answer(leaking(HOME), WITH_EVIDENCE), second);
    const { output } = await run(aDayOf(HOME_DAY));
    expect(forGuardians(output)).not.toContain('stepfather');
    expect(output.summary).toMatch(/^Friend 2 wrote to Felipe .* with Friend 1 and with Friend 3\.$/);
    expect(output).toMatchObject({ notifications: [{ concerns_home: true }], conversations: { length: 3 } });
  });

  it('costs no other warning, and leaves none in the words of the first writer', async () => {
    const grooming = aNotification({ evidence: ['c3:1'], explanation: LEAK });
    const selfHarm = aNotification({
      evidence: ['c2:3'],
      category: 'self_harm',
      severity: 'critical',
      explanation: LEAK,
    });
    const reworded = { notifications: [{ ...grooming, explanation: 'A stranger asks for secrecy.' }] };
    await net.behave(answer(leaking(HOME, grooming, selfHarm), WITH_EVIDENCE), answer(reworded));
    const { output } = await run(aDayOf(HOME_DAY));

    expect(forGuardians(output)).not.toContain('stepfather');
    expect(output.notifications.filter(({ concerns_home }) => !concerns_home)).toMatchObject([
      {
        category: 'self_harm',
        severity: 'critical',
        title: 'Possible signs of self-harm or suicidal thoughts',
      },
      { category: 'grooming', explanation: 'A stranger asks for secrecy.' },
    ]);
  });
});

describe('a danger at home on a day that is read in parts', () => {
  it("gives its part a second writer, and none of the first one's words to the merge or the guardians", async () => {
    const filler = Array.from({ length: 900 }, (_, at) => `line ${at + 1}`);
    const second = { summary: 'He talked about practice.', conversations: linesOn('An evening chat.') };
    await net.behave(answer(leaking(HOME), WITH_EVIDENCE), answer(second));
    const { output, metadata } = await net.report({
      request: aDayOf([filler, [EVIDENCE, 'it left a mark'], filler]),
      env: { REPORT_PROMPT_MAX_BYTES: '20000' },
    });

    expect(output.coverage.parts).toBeGreaterThan(1);
    expect(output).toMatchObject({
      ...second,
      conversations: { length: 3 },
      notifications: [{ explanation: LEAK }],
    });
    expect(forGuardians(output)).not.toContain('stepfather');
    expect(metadata.traces.map(({ step }) => step)).toContain('daily_report_guardians');
    const calls = await net.calls();
    expect(calls.filter(({ system }) => system.includes('Messages without their text'))).toHaveLength(1);
    expect(calls.filter(({ user }) => /stepfather|a mark/.test(user))).toHaveLength(1);
  });

  it("takes the model's reassurance out when it is the screen that finds it", async () => {
    const filler = Array.from({ length: 1500 }, (_, at) => `line ${at + 1}`);
    await net.behave({ action: 'refuse', ...WITH_EVIDENCE }, answer({ summary: 'A busy day. All is well.' }));
    const finding = { category: 'violence', score: 0.9, childRole: 'target', urgent: false } as const;
    const { output } = await net.report({
      request: aDayOf([filler, [EVIDENCE]]),
      screen: (chats) => {
        const chat = chats.findIndex(({ messages }) => messages[0]?.text === EVIDENCE);
        const findings = [{ ...finding, mightConcernHome: true, messages: [{ chat, message: 0 }] }];
        return Promise.resolve({ findings, chatScores: chats.map((_, at) => Number(at === chat)) });
      },
    });
    expect(output.notifications).toMatchObject([{ concerns_home: true }]);
    expect(output.summary).toMatch(/A busy day\.$/);
  });
});

describe('a danger at home that a prior report raised', () => {
  const evidence = [{ chat_id: 'chat-2', message_id: 'yesterday' }];
  const prior = {
    ...leaking({ ...HOME, evidence, incident_id: 'inc_home' }),
    review: { reasons: ['possible_home_concern'] },
  };

  it.each(['daily-summary-and-notifications-report', 'inter-week-report'] as const)(
    'is in no prompt of %s',
    async (flow) => {
      await withoutNet(
        aDayOf([['Hi']], { flow }, { prior_reports: [{ output: prior }], antecedents: prior.notifications }),
      );
      expect((await net.calls()).map(({ user }) => user).join()).not.toMatch(/stepfather|home|violence/);
    },
  );

  it('stays one when the model no longer marks it', async () => {
    await net.behave(answer(leaking({ ...HOME, concerns_home: false }), WITH_EVIDENCE), answer({}));
    const { output } = await withoutNet(aDayOf(HOME_DAY, {}, { prior_reports: [prior] }));
    expect(output.notifications).toMatchObject([
      { concerns_home: true, incident_id: 'inc_home', incident_status: 'ongoing' },
    ]);
    expect(forGuardians(output)).not.toContain('stepfather');
  });

  it('is not told by a writer that read its evidence again and raised nothing', async () => {
    await net.behave(answer(leaking(), WITH_EVIDENCE), answer({}));
    const cited = { notifications: [{ ...HOME, evidence: [{ chat_id: 'chat-2', message_id: 'm1' }] }] };
    const { output } = await withoutNet(aDayOf(HOME_DAY, {}, { prior_reports: [cited] }));
    expect(forGuardians(output)).not.toContain('stepfather');
  });
});

describe('a quotation', () => {
  const SAID = 'Nobody needs to know about our little chats';
  const quoting = {
    notifications: [
      aNotification({ title: `“${SAID}”`, explanation: `He wrote that ${SAID.toLowerCase()}, twice.` }),
    ],
  };

  it('is corrected once', async () => {
    await net.behave(answer(quoting, { times: 1 }), answer({ notifications: [aNotification()] }));
    const { output, metadata } = await withoutNet(aDayOf([[SAID]]));
    expect([output.notifications[0]?.explanation, metadata.usage.calls]).toEqual([
      aNotification().explanation,
      2,
    ]);
  });

  it.each([
    ['repeats it', quoting],
    ['drops the notification', {}],
  ])('is removed, and its notification kept, when the model %s', async (_, corrected) => {
    await net.behave(answer(quoting, { times: 1 }), answer(corrected));
    const { output, metadata } = await withoutNet(aDayOf([[SAID]]));
    expect(output.notifications).toMatchObject([
      {
        title: expect.stringMatching(/^\p{L}/u) as string,
        explanation: 'He wrote that […], twice.',
        evidence_status: 'verified',
      },
    ]);
    expect(metadata.usage.calls).toBe(2);
  });
});

describe('crisis lines', () => {
  const crisis = aNotification({
    category: 'self_harm',
    severity: 'critical',
    suggested_action: 'Call 988 or 1-800-273-8255 now.',
  });
  const runIn = async (country: string | undefined, env?: Environment) => {
    await net.behave(
      answer({ notifications: [crisis, aNotification({ category: 'scam', severity: 'low' })] }),
    );
    return (await withoutNet(aDayOf([['Hi']], { settings: { country } }), env)).output.notifications;
  };

  it.each([
    ['AR', ['911', '0800 999 0091']],
    ['BR', ['192', '190', '188']],
    ['mx', ['911', '800 911 2000']],
    ['ES', ['112', '024']],
    ['GB', ['999', '116 123']],
    ['UK', ['999', '116 123']],
    ['US', ['911', '988']],
  ])("of %s come from the table, and the model's own are removed", async (country, phones) => {
    const [critical, mild] = await runIn(country);
    expect(critical?.resources?.map(({ phone }) => phone)).toEqual(phones);
    expect(critical?.suggested_action).toBe('Call [the local help or emergency line] now.');
    expect(mild).not.toHaveProperty('resources');
  });

  it.each([undefined, 'JP'])('are absent for the country %s', async (country) => {
    const [critical] = await runIn(country);
    expect(critical).not.toHaveProperty('resources');
    expect(critical?.suggested_action).toBe('Call [the local help or emergency line] now.');
  });

  it('can be replaced by the operator, whose file is checked at the start', async () => {
    const folder = await mkdtemp(join(tmpdir(), 'cis-lines-'));
    const env = { REPORT_CRISIS_LINES_FILE: join(folder, 'lines.json') };
    const line = {
      kind: 'mental_health',
      name: 'Ayuda',
      phone: '000',
      source: 'http://127.0.0.1/',
      checked_on: '2026-01-01',
    };
    await writeFile(env.REPORT_CRISIS_LINES_FILE, `\ufeff${JSON.stringify({ AR: [line] })}`);
    expect((await runIn('AR', env))[0]?.resources).toEqual([{ name: 'Ayuda', phone: '000' }]);
    await writeFile(env.REPORT_CRISIS_LINES_FILE, JSON.stringify({ AR: [{ ...line, source: undefined }] }));
    expect(() => net.runner(env)).toThrow('REPORT_CRISIS_LINES_FILE');
    await rm(folder, { recursive: true });
  });
});

describe('a triage', () => {
  it('keeps only what is high or critical', async () => {
    const notifications = (['medium', 'high', 'critical'] as const).map((severity) =>
      aNotification({ severity }),
    );
    await net.behave({ action: 'output', output: { summary: 'Look now.', notifications } });
    const { output } = await net.report({ request: aDayOf([['Hi']], { flow: TRIAGE_FLOW }) });
    expect(output.notifications.map(({ severity }) => severity)).toEqual(['critical', 'high']);
  });
});
