import { DAILY_FLOW, failedMedia, mediaItemsOf, toLegacyMediaResults } from '@cis/contracts/core';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import { SPLIT_V1, SPLIT_V2, type SplitFormat } from './manifest';
import { mergeMediaResults, type PartitionResult, partitionResultOf } from './merge-media';
import { planned } from './testing/planned';

function twoChatsWith(...ids: string[]) {
  const conversations = ids.map((id, index) =>
    aConversation(`chat-${index}`, [aMessage({ id, type: 'image' })]),
  );
  const request = aRequest({ conversations }, { recipe: `${DAILY_FLOW}-all-media` });
  const { manifest } = planned(request, { partitionMediaItems: 1 });
  const results = mediaItemsOf(request).map((item) => failedMedia(item, 'media_url_missing'));
  const merge = (format: SplitFormat, parts: PartitionResult[], indices = [0, 1]) =>
    mergeMediaResults(
      { ...manifest, format },
      request,
      parts.map((part, place) => partitionResultOf(indices[place] ?? 0, part)),
    );
  return { results, first: results.slice(0, 1), second: results.slice(1), merge };
}

describe('mergeMediaResults', () => {
  const { results, first, second, merge } = twoChatsWith('a', '__proto__');
  const [oldFirst, oldSecond] = [toLegacyMediaResults(first), toLegacyMediaResults(second)];

  it('keeps both results of one message id in two chats', () => {
    const same = twoChatsWith('a', 'a');
    expect(same.merge(SPLIT_V2, [same.first, same.second])).toEqual(same.results);
  });

  it('reads the message-id maps of v1', () => {
    expect(merge(SPLIT_V1, [oldFirst, oldSecond])).toEqual(results);
  });

  it.each<[string, SplitFormat, PartitionResult[], string]>([
    ['a v1 result in a v2 run', SPLIT_V2, [first, oldSecond], 'report_split_version_mixed'],
    ['a v2 result in a v1 run', SPLIT_V1, [oldFirst, second], 'report_split_version_mixed'],
    ['a missing partition', SPLIT_V2, [first], 'report_split_recomposition_mismatch:count'],
    ['a missing item', SPLIT_V2, [first, []], 'report_split_recomposition_mismatch:count'],
    ['a repeated identity', SPLIT_V2, [first, first], 'duplicate_media_identity'],
    ['a repeated message id in v1', SPLIT_V1, [oldFirst, oldFirst], 'legacy_media_identity_ambiguous'],
    ["each other's items", SPLIT_V2, [second, first], 'media_identity_result_mismatch'],
  ])('refuses %s', (_, format, parts, code) => {
    expect(() => merge(format, parts)).toThrow(code);
  });

  it('refuses results out of order', () => {
    expect(() => merge(SPLIT_V2, [second, first], [1, 0])).toThrow(
      'report_split_recomposition_mismatch:order',
    );
  });
});
