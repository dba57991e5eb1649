import { MINIMAL_RESULT_PROFILE } from '@cis/contracts';
import { aMessage } from '@cis/contracts/testing';
import { type AnyResult, type Conversations, renderReport } from './render-report';

const hostile = (word: string) => `\u001b]0;title\u0007${word}\u001b[2J\u202e\r\n`;
const CITED = { chat_id: 'chat-1', message_id: 'm1' };
const CONVERSATIONS: Conversations = [
  {
    chat: { id: 'chat-1', type: 'direct', name: hostile('Chat') },
    messages: [aMessage({ text: hostile('Hola'), sender: { role: 'contact', name: hostile('Sofi') } })],
  },
];
const RESULT = {
  run_id: 'run-1',
  output: {
    summary: hostile('summary'),
    notifications: [
      {
        severity: 'high',
        category: 'bullying',
        title: hostile('title'),
        explanation: hostile('why'),
        suggested_action: hostile('talk'),
        evidence: [CITED],
        evidence_status: 'unverified',
        conversation_starter: hostile('ask'),
      },
    ],
    trends: [{ title: hostile('trend'), direction: 'new', description: hostile('how') }],
    contacts: [{ name: hostile('Sofi'), relationship: 'friend', description: hostile('who') }],
    interests: [hostile('football')],
    conversations: [{ chat_id: 'chat-1', summary: hostile('about') }],
  },
  metadata: { model: hostile('model'), usage: { prompt_tokens: 2, completion_tokens: 1 } },
  media_processed: [{ identity: CITED, status: 'completed', insight: { transcript: hostile('said') } }],
};

describe('a report on the terminal', () => {
  it("has every flow's parts, and none of a chat's or a model's control sequences", () => {
    expect(renderReport(RESULT as unknown as AnyResult, CONVERSATIONS)).toBe(`SUMMARY
  summary

NOTIFICATIONS
  HIGH: title (bullying)
    why
    Suggested action: talk
    To begin the talk: ask
    Its evidence could not be verified.
      > [Chat , 18:05] Sofi : Hola

TRENDS
  trend (new)
    how

CONTACTS
  Sofi (friend)
    who

INTERESTS
  football

CHATS
  Chat
    about

MEDIA
  [Chat , 18:05] Sofi : Hola
    Read: said

Written by model (2 tokens read, 1 written). Run run-1`);
  });

  it("keeps a concern at home, and the call for review, out of the guardian's sections", () => {
    const notifications = RESULT.output.notifications.map((each) => ({ ...each, concerns_home: true }));
    const review = { required: true, reasons: ['possible_home_concern'], chat_ids: ['chat-1'] };
    const render = (output: object) =>
      renderReport(
        { ...RESULT, output: { ...RESULT.output, ...output } } as unknown as AnyResult,
        CONVERSATIONS,
      );

    const [forGuardian = '', forTeam] = render({ notifications, review }).split(
      /^=+\nFOR THE SAFEGUARDING TEAM ONLY/m,
    );
    expect(render({ notifications: [] })).toContain(forGuardian);
    expect(forGuardian).not.toContain('Read: said');
    expect(forTeam).toMatch(/Review required: possible_home_concern\n {2}Chats: Chat\n[^]+HIGH: title/);
  });

  it("gives a notification's status and crisis lines", () => {
    const resources = [
      { name: hostile('Line'), phone: '102', hours: '9-17' },
      { name: 'Chat', url: 'http://127.0.0.1/help' },
    ];
    const notifications = [{ ...RESULT.output.notifications[0], incident_status: 'escalated', resources }];
    const result = { ...RESULT, output: { ...RESULT.output, notifications } };
    expect(renderReport(result as unknown as AnyResult, CONVERSATIONS)).toContain(`(bullying, escalated)
    why
    Suggested action: talk
    Help: Line , 102 (9-17)
    Help: Chat, http://127.0.0.1/help
`);
  });

  it('sums up the media of a minimal result, and cites by id without the request', () => {
    const degradation = { media_items: 3, media_failed: 1, error_codes: ['media_url_missing'] };
    const minimal = {
      ...RESULT,
      profile: MINIMAL_RESULT_PROFILE,
      metadata: { ...RESULT.metadata, degradation },
    };
    const text = renderReport(minimal as unknown as AnyResult, []);
    expect(text).toContain('> [chat-1] m1');
    expect(text).toContain('MEDIA\n  Items: 3, failed: 1 media_url_missing');
  });
});
