import { type Conversation, DAILY_FLOW, type FlowRunRequest, type Message } from '@cis/contracts/core';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import { planSplit, type SplitLimits } from './plan-split';
import { ROOMY } from './testing/planned';

/** Each message weighs a little over 1,000 bytes. */
const chatOf = (count: number, overrides: Partial<Message> = {}) =>
  aConversation(
    'chat',
    Array.from({ length: count }, (_, index) =>
      aMessage({ id: `m${index}`, text: 'ñ'.repeat(450), ...overrides }),
    ),
  );

function rangesOf(
  conversations: Conversation[],
  limits: Partial<SplitLimits>,
  rest?: Partial<FlowRunRequest>,
) {
  return planSplit(aRequest({ conversations }, rest), { ...ROOMY, ...limits }).partitions.map(
    ({ start, end }) => `${start.conversation}:${start.message} to ${end.conversation}:${end.message}`,
  );
}

describe('planSplit', () => {
  const fourMessages = { partitionBytes: 4700 };

  it('keeps a conversation whole rather than fill a partition with part of it', () => {
    expect(rangesOf([chatOf(1), chatOf(0), chatOf(2), chatOf(3), chatOf(1)], fourMessages)).toEqual([
      '0:0 to 2:2',
      '3:0 to 4:1',
    ]);
  });

  it('divides only a conversation that cannot fit alone', () => {
    expect(rangesOf([chatOf(1), chatOf(9), chatOf(2)], fourMessages)).toEqual([
      '0:0 to 0:1',
      '1:0 to 1:4',
      '1:4 to 1:8',
      '1:8 to 2:2',
    ]);
  });

  it('fills a partition to its last byte', () => {
    const chats = [chatOf(2), chatOf(2)];
    const bytes = planSplit(aRequest({ conversations: chats }), ROOMY).partitions[0]?.bytes ?? 0;
    expect(rangesOf(chats, { partitionBytes: bytes, maxPartitions: 9 })).toHaveLength(1);
    expect(rangesOf(chats, { partitionBytes: bytes - 1, maxPartitions: 9 })).toHaveLength(2);
  });

  it.each<[string, Partial<FlowRunRequest>, number]>([
    ['a text-only recipe', {}, 1],
    ['an all-media recipe', { recipe: `${DAILY_FLOW}-all-media` }, 4],
    [
      'links switched off',
      { recipe: `${DAILY_FLOW}-all-media`, settings: { media_policy: { link: false } } },
      2,
    ],
    ['images switched on', { settings: { media_policy: { image: true } } }, 2],
  ])('counts media under %s', (_, rest, partitions) => {
    const chats = [chatOf(4, { type: 'image' }), chatOf(4, { text: 'https://a.example' })];
    expect(rangesOf(chats, { partitionMediaItems: 2 }, rest)).toHaveLength(partitions);
  });

  it('gives the same bytes whatever the order of the keys', () => {
    const { chat, messages } = chatOf(9);
    const plan = (conversation: Conversation) =>
      planSplit(aRequest({ conversations: [conversation] }), { ...ROOMY, ...fourMessages });
    expect(plan({ messages, chat })).toEqual(plan({ chat, messages }));
  });

  it.each<[string, Conversation[], Partial<SplitLimits>, string]>([
    [
      'report_split_item_too_large',
      [chatOf(1), aConversation('b', [aMessage(), aMessage({ text: 'a'.repeat(5000) }), aMessage()])],
      fourMessages,
      'payload.conversations[1].messages[1]',
    ],
    [
      'report_split_item_too_large',
      [aConversation('a'.repeat(5000), [])],
      fourMessages,
      'payload.conversations[0]',
    ],
    [
      'report_split_too_many_partitions',
      [chatOf(9)],
      { ...fourMessages, maxPartitions: 2 },
      'payload.conversations',
    ],
    ['report_split_total_size_exceeded', [chatOf(9)], { maxTotalBytes: 9000 }, '$'],
  ])('refuses with %s, naming the place', async (code, conversations, limits, path) => {
    const planning = Promise.resolve().then(() => rangesOf(conversations, limits));
    await expect(planning).rejects.toMatchObject({ code, details: [{ path }] });
  });
});
