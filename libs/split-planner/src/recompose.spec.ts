import { canonicalBytes } from '@cis/canonicalization';
import { CisError, DAILY_FLOW, type FlowRunRequest, mediaItemsOf } from '@cis/contracts/core';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import * as fc from 'fast-check';
import { parseManifest, SPLIT_V1 } from './manifest';
import { measure } from './plan-split';
import { partitionMediaItems, recompose } from './recompose';
import { type Planned, planned } from './testing/planned';

const SEEDED = { seed: 20_260_615, numRuns: 200 };

// Text that looks like structure, and unknown fields that sort before, among and after the known ones.
const text = fc.string({
  unit: fc.constantFrom(
    'a',
    'ñ',
    '😂',
    '\ud83d',
    '"',
    '\\',
    ',',
    ']',
    '}',
    '[',
    '{',
    '\n',
    '"messages":[',
    ' www.a.example ',
  ),
  maxLength: 8,
});
const unknownFields = fc.dictionary(
  fc.constantFrom('a', '10', '9', 'conversation', 'message', 'messages2', 'z"', 'é'),
  fc.oneof(
    text,
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.constant({ messages: [{}], conversations: [], payload: null }),
  ),
  { maxKeys: 2 },
);
const message = fc
  .tuple(unknownFields, fc.record({ id: fc.uuid(), text, type: fc.constantFrom('text', 'image', 'poll') }))
  .map(([unknown, known]) => ({ ...unknown, ...aMessage(known) }));
const conversation = fc
  .tuple(
    unknownFields,
    fc.constantFrom('chat-1', 'chat-2'),
    fc.array(message, { maxLength: 20, size: 'max' }),
  )
  .map(([unknown, id, messages]) => ({ ...unknown, ...aConversation(id, messages) }));
const requests = fc
  .tuple(unknownFields, fc.array(conversation, { minLength: 1, maxLength: 6 }), fc.boolean())
  .map(([unknown, conversations, allMedia]): FlowRunRequest => ({
    ...unknown,
    ...aRequest({ ...unknown, conversations }, allMedia ? { recipe: `${DAILY_FLOW}-all-media` } : {}),
  }));
const limits = fc.record({
  partitionBytes: fc.integer({ min: 1024, max: 4000 }),
  partitionMediaItems: fc.integer({ min: 1, max: 8 }),
});

function at<Item>(items: Item[], index: number): Item {
  const item = items[index % items.length];
  if (item === undefined) throw new RangeError('No such item');
  return item;
}

/** Changes a partition and its manifest entry alike, as a faulty writer would. */
function rewrite({ manifest, bodies }: Planned, index: number, change: (text: string) => string): void {
  const body = Buffer.from(change(String(bodies.partitions[index])));
  bodies.partitions[index] = body;
  Object.assign(at(manifest.partitions, index), measure(body));
}

function flip(body: Buffer, place: number): void {
  body.writeUInt8(body.readUInt8(place % body.length) ^ 1, place % body.length);
}

const eachList = ({ manifest, bodies }: Planned): unknown[][] => [manifest.partitions, bodies.partitions];
const swapWithNext = (list: unknown[], index: number) => {
  const next = (index + 1) % list.length;
  [list[index], list[next]] = [list[next], list[index]];
};

const CORRUPTIONS: Record<string, (split: Planned, index: number, place: number) => unknown> = {
  'a flipped bit in a partition': ({ bodies }, index, place) => flip(at(bodies.partitions, index), place),
  'a flipped bit in the base': ({ bodies }, _, place) => flip(bodies.base, place),
  'a missing object': ({ bodies }, index) => bodies.partitions.splice(index, 1),
  'swapped objects': ({ bodies }, index) => swapWithNext(bodies.partitions, index),
  'a dropped partition': (split, index) => eachList(split).map((list) => list.splice(index, 1)),
  'a repeated partition': (split, index) => eachList(split).map((list) => list.splice(index, 0, list[index])),
  'swapped partitions': (split, index) => eachList(split).forEach((list) => swapWithNext(list, index)),
  'a changed digest': ({ manifest }, index) => (at(manifest.partitions, index).sha256 = '0'.repeat(64)),
  'a changed byte count': ({ manifest }, index) => at(manifest.partitions, index).bytes++,
  'a moved start': ({ manifest }, index) => at(manifest.partitions, index).start.message++,
  'a moved end': ({ manifest }, index) => at(manifest.partitions, index).end.message++,
  'a changed request digest': ({ manifest }) => (manifest.request.sha256 = '0'.repeat(64)),
  'a partition of the other format': (split, index) =>
    rewrite(split, index, (body) => body.replace('split.v2', 'split.v1')),
};

describe('recompose', () => {
  it('gives back the planned request byte for byte, from partitions within their limits', async () => {
    await fc.assert(
      fc.property(requests, limits, (request, limit) => {
        const { manifest, bodies } = planned(request, limit);
        expect(recompose(manifest, bodies).body.equals(canonicalBytes(request))).toBe(true);
        for (const [index, body] of bodies.partitions.entries()) {
          expect(body.length).toBeLessThanOrEqual(limit.partitionBytes);
          expect(String(canonicalBytes(JSON.parse(String(body))))).toBe(String(body));
          expect(at(manifest.partitions, index).media_count).toBeLessThanOrEqual(limit.partitionMediaItems);
        }
      }),
      SEEDED,
    );
  });

  it('gives the partitions the very media items of an inline run', async () => {
    await fc.assert(
      fc.property(requests, limits, (request, limit) => {
        const { manifest, bodies } = planned(request, limit);
        const items = bodies.partitions.flatMap(
          (partition, index) => partitionMediaItems(manifest, index, { base: bodies.base, partition }).items,
        );
        expect(items).toEqual(mediaItemsOf(request));
      }),
      SEEDED,
    );
  });

  it.each(Object.entries(CORRUPTIONS))('refuses %s', async (_, corrupt) => {
    await fc.assert(
      fc.property(requests, limits, fc.nat(), fc.nat(), (request, limit, index, place) => {
        const split = planned(request, limit);
        fc.pre(split.bodies.partitions.length > 1);
        corrupt(split, index % split.bodies.partitions.length, place);
        expect(() => recompose(split.manifest, split.bodies)).toThrow(CisError);
      }),
      { ...SEEDED, numRuns: 25 },
    );
  });

  describe('with one conversation in three windows', () => {
    const messages = Array.from({ length: 15 }, (_, index) => aMessage({ id: `m${index + 10}` }));
    const request = aRequest({ conversations: [aConversation('chat-1', messages)] });
    const split = () => planned(request, { partitionBytes: 850 });

    it.each([
      [1, 'gap'],
      [-1, 'overlap'],
    ])('names a window that is moved by %i a %s', (shift, check) => {
      const { manifest, bodies } = split();
      at(manifest.partitions, 1).start.message += shift;
      at(manifest.partitions, 1).end.message += shift;
      expect(() => recompose(manifest, bodies)).toThrow(`report_split_recomposition_mismatch:${check}`);
    });

    it('refuses changed content whose own digest was updated too', () => {
      const changed = split();
      rewrite(changed, 1, (body) => body.replace('Hola', 'Chau'));
      expect(() => recompose(changed.manifest, changed.bodies)).toThrow(
        'report_split_recomposition_mismatch:request',
      );
    });

    it('reads v1', () => {
      const legacy = split();
      for (const index of [0, 1, 2]) rewrite(legacy, index, (body) => body.replace('split.v2', 'split.v1'));
      const manifest = { ...legacy.manifest, format: SPLIT_V1, media_identity_version: undefined };
      expect(recompose(parseManifest(canonicalBytes(manifest)), legacy.bodies).request).toEqual(request);
    });

    it.each([
      [{ format: SPLIT_V1 }, 'report_split_version_mixed'],
      [{ media_identity_version: undefined }, 'report_split_version_mixed'],
      [{ format: 'wardian-report-split.v3' }, 'report_split_artifact_invalid'],
      [{ partitions: [{}] }, 'report_split_artifact_invalid'],
    ])('refuses a manifest with %j', (changes, code) => {
      expect(() => parseManifest(canonicalBytes({ ...split().manifest, ...changes }))).toThrow(code);
    });
  });
});
