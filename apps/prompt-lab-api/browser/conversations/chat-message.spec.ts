import { DAILY_FLOW } from '@cis/contracts/core';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import { previewFlow } from '@cis/reports';
import { messagesOfDocument } from './chat-message';

describe('messagesOfDocument', () => {
  it("reads the rows that production's renderer writes", () => {
    const messages = [
      aMessage({ timestamp: '2026-06-14T23:50:00-03:00' }),
      aMessage({ id: 'm2', sender: { role: 'monitored' }, reply_to: 'm1', edited: true }),
      aMessage({ id: 'm3', type: 'image', file_name: 'a.jpg', text: undefined }),
    ];
    const request = aRequest(
      { conversations: [aConversation('chat-1', messages)] },
      { recipe: `${DAILY_FLOW}-all-media` },
    );
    const features = { monitored_age_band: false, conversation_memory_mode: 'off' } as const;
    const preview = previewFlow(request, undefined, features, { maskIdentifiers: true });

    expect(preview.conversation_documents.flatMap(messagesOfDocument)).toMatchObject([
      { place: 1, day: 'Sun 2026-06-14 · context only', time: '23:50', speaker: 'A · Sofi', text: 'Hola' },
      { place: 2, day: 'Mon 2026-06-15', time: '18:05', fromChild: true, notes: ['edited', 'reply to 1'] },
      {
        place: 3,
        time: '18:05',
        notes: ['image', 'a.jpg'],
        media: { state: 'failed', errorCodes: ['media_url_missing'] },
      },
    ]);
  });
});
