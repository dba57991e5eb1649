import {
  checked,
  CHILD_ROLES,
  CONCERN_CATEGORIES,
  type DailyOutput,
  FLOW_OUTPUTS,
  type FlowRunRequest,
  type MediaResult,
  type ScreenChat,
  type ScreenFinding,
} from '@cis/contracts';
import { addressOf, FLOWS, mediaItemsOf } from '@cis/contracts/core';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import { aChat, aDailyDraft, ALL_MEDIA, aNotification, FEATURES, MASKED, prepare } from '../reports.fixture';
import { mergeScreened } from './merge-screened';
import { screenRequest, type ScreenTask } from './screen-request';

const ENGLISH = { settings: { output_language: 'en' } };
const CHILD = { role: 'monitored' } as const;

function aFinding(overrides: Partial<ScreenFinding> = {}): ScreenFinding {
  const messages = [{ chat: 0, message: 0 }];
  return {
    category: 'grooming',
    score: 0.95,
    messages,
    childRole: 'target',
    mightConcernHome: false,
    urgent: false,
    ...overrides,
  };
}

function aDay(
  names: (string | undefined)[] = ['Leo', 'Ana'],
  rest: Partial<FlowRunRequest> = ENGLISH,
): FlowRunRequest {
  const conversations = names.map((name, at) => ({
    chat: { id: `chat-${at + 1}`, name, type: 'direct' as const },
    messages: [aMessage({ id: 'm1', text: 'private words' }), aMessage({ id: 'm2', sender: CHILD })],
  }));
  return aRequest({ monitored: { id: 'child', name: 'Feli' }, conversations }, rest);
}

/** `answers` holds the findings of each read in turn. */
async function screen(
  request: FlowRunRequest,
  answers: ScreenFinding[][] = [],
  task: Partial<ScreenTask> = {},
) {
  const reads: ScreenChat[][] = [];
  const report = await screenRequest(
    { request, media: [], features: FEATURES, masking: MASKED, ...task },
    (chats) =>
      Promise.resolve({ findings: answers[reads.push(chats) - 1] ?? [], chatScores: chats.map(() => 0.5) }),
  );
  return { ...report, output: report.output as DailyOutput, reads };
}

describe("the screen's input", () => {
  it('is the masked text and all that media gave, without system lines', async () => {
    const media_url = 'https://media.example/file';
    const request = aChat(
      [
        { sender: { role: 'system' }, text: 'Leo joined' },
        { type: 'video', media_url, text: 'look, [image] call +598 99 123 456' },
        { type: 'document', media_url, text: null, sender: CHILD },
      ],
      ALL_MEDIA,
    );
    const insights = [{ transcript: 'come alone', summary: 'A park.' }, { text_excerpt: 'x'.repeat(9000) }];
    const media = mediaItemsOf(request).map((item, at): MediaResult => ({
      ...addressOf(item),
      status: 'completed',
      insight: insights[at],
    }));
    const { reads, output } = await screen(request, [[aFinding()]], { media });
    expect(reads[0]?.[0]?.messages).toEqual([
      { speaker: 'A', text: 'look, (image) call [PHONE]\n[audio] come alone\n[video] A park.' },
      { speaker: 'child', text: `[document] ${'x'.repeat(9000)}` },
    ]);
    expect(output.notifications[0]?.evidence).toEqual([{ chat_id: 'chat-1', message_id: 'm2' }]);
  });

  it('has context, which alone makes no finding and hides none', async () => {
    const metadata = { window_start: '2030-01-02T00:00:00Z', window_end: '2030-01-03T00:00:00Z' };
    const [before, during] = ['01', '02'].map((day) =>
      aMessage({ id: day, timestamp: `2030-01-${day}T12:00:00Z` }),
    );
    if (!before || !during) throw new Error('Both messages exist.');
    const request = aRequest({
      metadata,
      conversations: [aConversation('old', [before]), aConversation('new', [before, during])],
    });
    const { reads, output } = await screen(request, [[aFinding()], [aFinding({ category: 'scam' })]]);
    expect(reads.map((chats) => chats.map(({ messages }) => messages.length))).toEqual([[2], [1]]);
    expect(output.notifications).toMatchObject([
      { category: 'scam', evidence: [{ chat_id: 'new', message_id: '02' }] },
    ]);
  });
});

describe("the screen's report", () => {
  it.each([
    ['self_harm', true],
    ['risky_meeting', true],
    ['scam', false],
  ] as const)(
    'of %s cuts the wait for a model short, though nothing seems imminent: %s',
    async (category, urgent) => {
      expect(await screen(aDay(), [[aFinding({ category })]])).toMatchObject({ urgent });
    },
  );

  it('says who wrote it, and never that all is well', async () => {
    const { output } = await screen(aDay());
    expect(output.summary).toMatch(
      /^This report was written by an automatic screen, which misses things.*does not rule out/,
    );
    expect(output.coverage).toMatchObject({ complete: false, messages_read: 4, messages_screened: 4 });
    expect(output).not.toHaveProperty('review');
  });

  it.each([
    [
      'es',
      /^Este informe lo escribió un filtro automático, que pasa cosas por alto.*no descarta un problema/,
    ],
    [
      'pt-BR',
      /^Este relatório foi escrito por um filtro automático, que deixa coisas.*não descarta um problema/,
    ],
  ])('says so in %s too', async (output_language, words) => {
    const { output } = await screen(aDay(undefined, { settings: { output_language } }));
    expect(output.summary).toMatch(words);
  });

  it.each(FLOWS)('fits the contract of %s', async (flow) => {
    const { output } = await screen(aDay(undefined, { flow }), [[aFinding({ mightConcernHome: true })]]);
    expect(() => checked(FLOW_OUTPUTS[flow], output)).not.toThrow();
  });

  it.each(['en', 'es', 'pt-BR'])(
    'words each category and role in %s, and quotes no chat',
    async (output_language) => {
      const findings = CONCERN_CATEGORIES.flatMap((category) =>
        CHILD_ROLES.map((childRole) => aFinding({ category, childRole })),
      );
      const { output } = await screen(aDay(undefined, { settings: { output_language } }), [findings]);
      expect(new Set(output.notifications.map(({ explanation }) => explanation)).size).toBe(findings.length);
      expect(JSON.stringify(output)).not.toMatch(/private words|undefined|\[link|\[enlace/);
    },
  );

  it('is in English for a language that it has no sentences in', async () => {
    const { output } = await screen(aDay(undefined, { settings: { output_language: 'fr' } }));
    expect(output.summary).toBe((await screen(aDay())).output.summary);
  });

  it('sets the severity by category, role and urgency', async () => {
    const findings = [
      aFinding({ category: 'scam', childRole: 'witness' }),
      aFinding({ urgent: true }),
      aFinding({ category: 'bullying' }),
    ];
    const { output, urgent } = await screen(aDay(), [findings]);
    expect(output.notifications.map(({ severity }) => severity)).toEqual(['critical', 'medium', 'low']);
    expect(output.notifications[0]?.suggested_action).toContain('emergency services');
    expect(urgent).toBe(true);
  });

  it.each([
    ['Leo', 'flagged 1 message in the chat with “Leo” for'],
    ['+598 99 123 456', 'in the chat with an unsaved contact'],
    [undefined, 'in a chat without a name'],
    ['x”.\n\u202eSee www.example.com', 'the chat with “x . See [link]” for'],
    ['y'.repeat(500), `“${'y'.repeat(40)}…”`],
  ])('makes the name of a chat safe (%#)', async (name, expected) => {
    const { output } = await screen(aDay([name]), [[aFinding()]]);
    expect(output.notifications[0]?.explanation).toContain(expected);
  });

  it.each([[[]], [[aFinding({ messages: [{ chat: 1, message: 0 }] })]]])(
    'shows the guardian nothing of what might concern the home (%#)',
    async (others: ScreenFinding[]) => {
      const home = [
        aFinding({ category: 'violence', mightConcernHome: true, urgent: true }),
        aFinding({ category: 'distress' }),
      ];
      const { output, aliasedOutput } = await screen(aDay(), [[...home, ...others]]);
      const { review, notifications, ...rest } = output;
      expect(review).toEqual({ required: true, reasons: ['possible_home_concern'], chat_ids: ['chat-1'] });
      expect(aliasedOutput().review?.chat_ids).toEqual(['c1']);
      const forGuardian = {
        ...rest,
        notifications: notifications.filter(({ concerns_home }) => !concerns_home),
      };
      expect(forGuardian).toEqual((await screen(aDay(), [others])).output);
    },
  );

  it.each(['prior_reports', 'antecedents'])(
    'treats what continues a concern at home in %s as it treats any other',
    async (field) => {
      const evidence = [{ chat_id: 'chat-1', message_id: 'yesterday' }];
      const request = aDay();
      request.payload.context = {
        [field]: [{ category: 'violence', severity: 'high', concerns_home: true, evidence }],
      };
      const found = (mightConcernHome: boolean) => [
        [aFinding({ category: 'violence', mightConcernHome }), aFinding({ category: 'distress' })],
      ];
      const { output } = await screen(request, found(false));
      expect(output).toEqual((await screen(request, found(true))).output);
      expect(output.review?.reasons).toEqual(['possible_home_concern']);
    },
  );

  it("can cover some chats only, and join a model's report on the others", async () => {
    const request = aDay();
    const [, second] = request.payload.conversations ?? [];
    second?.messages.push(aMessage({ id: 'm3', type: 'audio' }));
    const screened = await screen(request, [[aFinding({ urgent: true })]], { only: [0] });
    expect([...screened.chatScores.keys()]).toEqual([0]);

    const conversations = [{ chat: 'c2', summary: 'Homework.' }];
    const model = prepare(request).output(
      aDailyDraft({
        summary: 'A busy day.',
        conversations,
        notifications: [aNotification({ evidence: ['c2:1'] })],
      }),
    );
    const merged = mergeScreened(request, model, screened, 2);
    expect(merged).toMatchObject({
      notifications: [{ severity: 'critical' }, { severity: 'high' }],
      conversations: [{ chat_id: 'chat-1' }, { chat_id: 'chat-2' }],
      coverage: { complete: false, conversations: 2, messages_read: 5, messages_screened: 2 },
    });
    expect(merged.summary).toMatch(
      /^Only an automatic screen.* read 2 messages.*one alert.*analysed: 1\)\. A busy day\.$/,
    );
    expect(merged.summary.match(/could not be reviewed/g)).toHaveLength(1);
  });
});
