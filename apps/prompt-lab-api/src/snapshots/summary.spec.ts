import { ERROR_AREAS, failedMedia, type MediaResult } from '@cis/contracts/core';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import type { Snapshot } from '@cis/prompt-lab-contract';
import type { PinnedRendering } from '@cis/workflows';
import { contentOf } from './snapshot-content';
import { usable } from './summary';

const ADDRESS = {
  identity: { chat_id: 'chat-1', message_id: 'm1' },
  media_type: 'video',
  conversation_index: 0,
  orden_chat: 1,
} as const;
const PENDING = { status: 'pending' } as Snapshot;

describe('a usable snapshot', () => {
  it('is degraded by a failed part, which counts once an item', () => {
    const issues = [{ error_code: 'provider_429:a' }, { error_code: 'provider_429:b' }];
    const partial: MediaResult = { ...ADDRESS, status: 'completed', issues };

    expect(usable(PENDING, [partial])).toMatchObject({
      status: 'degraded',
      issues: [{ error_code: 'provider_429', count: 1 }],
    });
  });

  it('keeps the twenty most frequent codes', () => {
    const codes = [
      ...Object.keys({ ...ERROR_AREAS.Media, ...ERROR_AREAS.Models }),
      'activity_timeout',
      'activity_timeout',
    ];
    const { issues = [] } = usable(
      PENDING,
      codes.map((code) => failedMedia(ADDRESS, code)),
    );

    expect([issues.length, issues[0]]).toEqual([20, { error_code: 'activity_timeout', count: 2 }]);
  });

  it('holds no download URL', () => {
    const message = aMessage({ type: 'video', media_url: 'https://media.example/a?signature=secret' });
    const request = aRequest({ conversations: [aConversation('chat-1', [message])] });
    const content = contentOf({ request, rendering: {} as PinnedRendering }, { media: [], preview: {} });

    expect(JSON.stringify(content)).not.toContain('media.example');
  });
});
