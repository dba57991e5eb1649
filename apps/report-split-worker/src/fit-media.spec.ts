import { CisError, type MediaResult } from '@cis/contracts/core';
import { fitMediaToPrompt } from './fit-media';

const DOCUMENT: MediaResult = {
  identity: { chat_id: 'c', message_id: 'm' },
  media_type: 'document',
  conversation_index: 0,
  orden_chat: 1,
  status: 'completed',
  insight: { text_excerpt: 'a'.repeat(40_000) },
};

const within = (budget: number) =>
  fitMediaToPrompt([DOCUMENT], ([result]) => {
    const characters = result?.insight?.text_excerpt?.length ?? 0;
    if (characters > budget) throw new CisError('report_prompt_budget_exceeded');
    return characters;
  });

describe("a split run's media", () => {
  it('stays whole when the prompt fits', () => {
    expect(within(40_000)).toEqual({ media_processed: [DOCUMENT], prompt_bytes: 40_000 });
  });

  it('is cut no further than it must be, and marked', () => {
    expect(within(1000)).toMatchObject({ media_processed: [{ truncated: true }], prompt_bytes: 501 });
  });

  it('fails the run when even its minimal form is too much', () => {
    expect(() => within(100)).toThrow('report_prompt_budget_exceeded');
  });
});
