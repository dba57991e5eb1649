import { addressOf, mediaItemsOf, type MediaResult, payloadBytes } from '@cis/contracts/core';
import { aConversation, aMessage, aRequest, aRunScope } from '@cis/contracts/testing';
import * as fc from 'fast-check';
import { fitPipelineInput } from './fan-in';
import type { ChunkWorkflowInput } from './inputs';
import { intoWaves } from './waves';

const messages = Array.from({ length: 10 }, (_, index) => aMessage({ id: `m${index}`, type: 'audio' }));
const request = aRequest(
  { conversations: [aConversation('chat-1', messages)] },
  { settings: { media_policy: { audio: true } } },
);
const media = mediaItemsOf(request).map((item): MediaResult => ({
  ...addressOf(item),
  status: 'completed',
  insight: { transcript: 'a'.repeat(5000) },
}));

const inputWith = (budget: number): ChunkWorkflowInput => ({
  ...aRunScope(),
  request,
  features: { monitored_age_band: false, conversation_memory_mode: 'off' },
  limits: { activity_input_bytes: budget, media_result_bytes: 65_536, media_items_per_wave: 50 },
  media_identity_version: 2,
});

describe('the fan-in', () => {
  it.each([
    [60_000, 5000, undefined],
    [30_000, 2001, true],
    [12_000, 501, true],
    [7000, 121, true],
    [4000, undefined, true],
  ])(
    'within %i bytes keeps %p characters of each transcript, and every message',
    (budget, characters, truncated) => {
      const fitted = fitPipelineInput(inputWith(budget), media);

      expect(payloadBytes(fitted)).toBeLessThanOrEqual(budget);
      expect(fitted.request).toBe(request);
      expect(
        (fitted.media_processed as MediaResult[]).map((result) => [
          result.insight?.transcript?.length,
          result.truncated,
        ]),
      ).toEqual(media.map(() => [characters, truncated]));
    },
  );

  it('fails when even bare results are too large', () => {
    expect(() => fitPipelineInput(inputWith(3000), media)).toThrow('temporal_activity_input_too_large');
  });

  it('is keyed by message id without a media identity version', () => {
    const { media_processed } = fitPipelineInput(
      { ...inputWith(60_000), media_identity_version: undefined },
      media,
    );
    expect(Object.keys(media_processed)).toEqual(messages.map(({ id }) => id));
  });
});

describe('waves', () => {
  it("keep every item in order, within their count and Temporal's message limit", async () => {
    await fc.assert(
      fc.property(fc.array(fc.nat(2_000_000)), fc.integer({ min: 1, max: 5 }), (sizes, maxItems) => {
        const waves = intoWaves(sizes, maxItems, (size) => size);

        expect(waves.flat()).toEqual(sizes);
        expect(
          waves.filter((wave) => wave.length > maxItems || wave.reduce((sum, size) => sum + size) > 2 ** 21),
        ).toEqual([]);
      }),
      { seed: 4 },
    );
  });
});
