import { DAILY_FLOW } from '@cis/contracts/core';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import { assertMediaUrlsLast, signedMediaUrls, urlExpiry } from './url-expiry';

const EXPIRY_MS = Date.UTC(2026, 5, 16);
const EPOCH = EXPIRY_MS / 1000;
const url = (query: string) => `https://media.example/a.jpg?${query}`;

function policy(...epochs: number[]): string {
  const statements = epochs.map((epoch) => ({
    Resource: 'https://media.example/?>>???',
    Condition: { DateLessThan: { 'AWS:EpochTime': epoch } },
  }));
  const base64 = Buffer.from(JSON.stringify({ Statement: statements })).toString('base64');
  return base64.replaceAll('+', '-').replaceAll('=', '_').replaceAll('/', '~');
}

describe('urlExpiry', () => {
  it.each([
    ['S3 SigV4', 'X-Amz-Date=20260615T000000Z&X-Amz-Expires=86400&X-Amz-Signature=ab'],
    ['S3 SigV2', `AWSAccessKeyId=id&Expires=${EPOCH}&Signature=ab`],
    ['GCS V4', 'x-goog-date=20260615T230000Z&x-goog-expires=3600&x-goog-signature=ab'],
    ['GCS V2', `GoogleAccessId=id&Expires=${EPOCH}&Signature=ab`],
    ['Azure', 'sv=2024-11-04&se=2026-06-16T00%3A00%3A00Z&sig=ab'],
    ['Azure without seconds', 'se=2026-06-15T21:00-03:00&sig=ab'],
    ['Azure without a time', 'se=2026-06-16&sig=ab'],
    ['Azure whose key ends first', 'se=2027-01-01&ske=2026-06-16T00:00:00.0000000Z&sig=ab'],
    ['CloudFront, canned', `Expires=${EPOCH}&Signature=ab&Key-Pair-Id=K`],
    ['CloudFront, custom', `Policy=${policy(EPOCH)}&Signature=ab&Key-Pair-Id=K`],
    ['a token with two expiries that agree', `token=t&%65xp=${EPOCH}&expiry=2026-06-16T00:00:00Z#exp=1`],
  ])('reads %s', (_, query) => {
    expect(urlExpiry(url(query))).toBe(EXPIRY_MS);
  });

  it.each([
    ['a bare token', 'token=t'],
    ["Azure's stored policy", 'si=read&sig=ab'],
    ['only the end of a delegation key', 'ske=2026-06-16&sig=ab'],
    ['a lifetime without its date', 'X-Amz-Expires=86400&X-Amz-Signature=ab'],
    ['a date without its lifetime', 'X-Amz-Date=20260615T000000Z&X-Amz-Signature=ab'],
    ['a day that does not exist', 'X-Amz-Date=20260231T000000Z&X-Amz-Expires=9'],
    ['two expiries that differ', `Expires=${EPOCH}&expires=${EPOCH + 1}`],
    ['one unreadable expiry of two', `Expires=${EPOCH}&se=soon`],
    ['milliseconds', `Expires=${EXPIRY_MS}`],
    ['a time without an offset', 'se=2026-06-16T00:00:00&sig=ab'],
    ['an empty expiry', 'Expires=&Signature=ab'],
    ['an unreadable policy', 'Policy=ab&Signature=ab'],
    ['a policy of two statements', `Policy=${policy(EPOCH, EPOCH + 1)}`],
  ])('cannot tell from %s', (_, query) => {
    expect(urlExpiry(url(query))).toBeNaN();
  });

  it.each(['https://media.example/token=a', url('id=7&signature_kind=x'), 'https://media.example/#?sig=a'])(
    'takes %s for unsigned',
    (unsigned) => {
      expect(urlExpiry(unsigned)).toBeUndefined();
    },
  );
});

describe("a request's signed URLs", () => {
  it('are those that will be downloaded', () => {
    const media_url = url(`Expires=${EPOCH}`);
    const insight = {
      contract_version: 'wardian.media-insight.v1',
      identity: { chat_id: 'chat-1', message_id: 'bound' },
      media_type: 'image',
      insight: {},
    } as const;
    const messages = [
      aMessage({ type: 'video', media_url }),
      aMessage({ text: media_url }),
      aMessage({ id: 'bound', type: 'image', media_url, media_insight: insight }),
      aMessage({ type: 'image', media_url }),
    ];
    const request = aRequest(
      { conversations: [aConversation('chat-1', messages)] },
      { recipe: `${DAILY_FLOW}-all-media`, settings: { media_policy: { video: false } } },
    );
    expect(signedMediaUrls(request)).toEqual([
      { path: 'payload.conversations[0].messages[3].media_url', expiry: EXPIRY_MS },
    ]);
  });

  it('must last to the very second', () => {
    const check = (expiry: number) => () => assertMediaUrlsLast([{ path: 'a', expiry }], 1000, 60);
    expect(check(61_000)).not.toThrow();
    expect(check(60_999)).toThrow('report_split_media_url_ttl_insufficient');
    expect(check(NaN)).toThrow('report_split_media_url_expiry_unverifiable');
  });
});
