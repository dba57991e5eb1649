import type { DailyOutput, ScreenFinding } from '@cis/contracts';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import { aDailyDraft, aNotification, FEATURES, MASKED, prepare } from '../reports.fixture';
import { mergeScreened } from './merge-screened';
import { screenRequest } from './screen-request';

const request = aRequest(
  { conversations: [aConversation('chat-1', [aMessage({ id: 'm1' }), aMessage({ id: 'm2' })])] },
  { settings: { output_language: 'en' } },
);

/** A model read the chat's first message and saw a concern at home. The screen then flags one message of it. */
async function afterHomeConcern(category: ScreenFinding['category'], message: number) {
  const home = aNotification({
    category: 'grooming',
    severity: 'high',
    concerns_home: true,
    evidence: ['c1:1'],
  });
  const model = prepare(request).output(aDailyDraft({ notifications: [home], conversations: [] }));
  const finding = {
    category,
    score: 0.99,
    childRole: 'target',
    mightConcernHome: false,
    urgent: true,
  } as const;
  const screened = await screenRequest({ request, media: [], features: FEATURES, masking: MASKED }, () =>
    Promise.resolve({ findings: [{ ...finding, messages: [{ chat: 0, message }] }], chatScores: [0.99] }),
  );
  return mergeScreened(request, model, screened, 1) as DailyOutput;
}

describe('where a model saw a concern at home, what the screen adds', () => {
  it.each([
    ['the same kind of concern in that chat', 'grooming', 1],
    ['another kind of concern in the same message', 'self_harm', 0],
  ] as const)('is kept from the guardian if it is %s', async (_, category, message) => {
    const { notifications, conversations, summary, review } = await afterHomeConcern(category, message);
    expect(notifications.map(({ concerns_home }) => concerns_home)).toEqual([true, true]);
    expect(notifications[0]?.suggested_action).toContain('safeguarding team');
    expect(review?.reasons).toEqual(['possible_home_concern']);
    expect(conversations).toEqual([{ chat_id: 'chat-1', summary: '2 messages, none from Felipe.' }]);
    expect(summary).not.toContain('one alert');
  });

  it('reaches the guardian if it is another story', async () => {
    const { notifications, summary } = await afterHomeConcern('self_harm', 1);
    expect(notifications.filter(({ concerns_home }) => !concerns_home)).toMatchObject([
      { category: 'self_harm' },
    ]);
    expect(summary).toContain('one alert');
  });
});
