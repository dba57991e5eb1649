import { createHash } from 'node:crypto';
import {
  DAILY_FLOW,
  type FlowArtifactRef,
  MEDIA_OMITTED_URL,
  mediaItemsOf,
  type Message,
  payloadBytes,
} from '@cis/contracts/core';
import { aConversation, aMessage, aRequest, aRunScope } from '@cis/contracts/testing';
import * as fc from 'fast-check';
import { bareResult } from '../fan-in';
import { fitPrepareInput } from './fan-in';
import { mediaProjectionOf, snapshotWorkflowInput } from './media-projection';

const FRAME = {
  ...aRunScope(),
  context_ref: { object_key: 'context' } as FlowArtifactRef,
  limits: { activity_input_bytes: 4096, media_result_bytes: 4096, media_items_per_wave: 2 },
};
const URL = 'https://media.example/a';
const NOISE = createHash('shake256', { outputLength: 10_000 }).update('noise').digest('hex');

function bound(id: string, summary: string, media_url = URL): Message {
  const identity = { chat_id: 'chat-1', message_id: id };
  const contract_version = 'wardian.media-insight.v1';
  return aMessage({
    id,
    type: 'image',
    media_url,
    media_insight: { contract_version, identity, media_type: 'image', insight: { summary } },
  });
}

const dayOf = (...messages: Message[]) =>
  aRequest(
    { conversations: [aConversation('chat-1', [aMessage({ text: 'private' }), ...messages])] },
    { recipe: `${DAILY_FLOW}-all-media`, settings: { output_language: 'pt', timezone: 'America/Recife' } },
  );

describe('the media projection', () => {
  afterEach(() => jest.useRealTimers());

  it('keeps ordinals and what analysis needs, and nothing else', () => {
    const input = snapshotWorkflowInput(
      FRAME,
      dayOf(aMessage({ id: 'm2', type: 'audio', media_url: URL })),
      4096,
    );

    expect(mediaProjectionOf(input)).toMatchObject({
      items: [{ orden_chat: 2 }],
      settings: { output_language: 'pt' },
    });
    expect(JSON.stringify(input)).not.toMatch(/private|Hola|Sofi|Felipe|Recife/);
  });

  it('comes back whole from compression, in the same bytes at any time', async () => {
    const property = fc.property(fc.string({ unit: 'binary', minLength: 1 }), (text) => {
      const request = dayOf(bound('m2', text.repeat(5000).slice(0, 10_000)));
      const input = snapshotWorkflowInput(FRAME, request, 4096);
      jest.useFakeTimers({ now: Date.now() + 86_400_000 });

      expect(input).toHaveProperty('media_projection_gzip_base64');
      expect(mediaProjectionOf(input).items).toEqual(mediaItemsOf(request));
      expect(snapshotWorkflowInput(FRAME, request, 4096)).toEqual(input);
    });
    await fc.assert(property, { seed: 9, numRuns: 30 });
  });

  it('loses no item with its bindings, not even one that has no URL', () => {
    const input = snapshotWorkflowInput(
      FRAME,
      dayOf(bound('m2', NOISE), bound('m3', 'A cat.', MEDIA_OMITTED_URL)),
      4096,
    );

    expect(
      mediaProjectionOf(input).items.map((item) => [item.orden_chat, item.media_url, item.bound_insight]),
    ).toEqual([
      [2, URL, undefined],
      [3, undefined, undefined],
    ]);
  });

  it('is compressed without its bindings too, where that is what fits', () => {
    const many = Array.from({ length: 100 }, (_, index) => bound(`n${index}`, index ? 'A cat.' : NOISE));
    const input = snapshotWorkflowInput(FRAME, dayOf(...many), 4096);

    expect(payloadBytes(input)).toBeLessThanOrEqual(4096);
    expect(mediaProjectionOf(input).items.filter(({ media_url }) => media_url)).toHaveLength(100);
  });
});

describe("the last activity's input", () => {
  const request = dayOf(bound('m2', 'x'.repeat(1000)));
  const withSummary = (characters: number) =>
    fitPrepareInput(
      { ...FRAME, request },
      mediaItemsOf(request).map((item) => ({
        ...bareResult(item),
        truncated: undefined,
        insight: { summary: 'x'.repeat(characters) },
      })),
    );

  it('gives up the inline request first, and media text only then', () => {
    const shapes = [100, 2500, 5000]
      .map(withSummary)
      .map((input) => ['request' in input, input.media_processed[0]?.truncated]);

    expect(shapes).toEqual([
      [true, undefined],
      [false, undefined],
      [false, true],
    ]);
  });
});
