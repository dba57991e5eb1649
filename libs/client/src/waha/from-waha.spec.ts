import { admitRequest } from '@cis/contracts';
import { aRequest } from '@cis/contracts/testing';
import * as fc from 'fast-check';
import { CHILD, ENGINES, GROUP, hook, said, type Sample, SENT_AT, SOFI } from './engines.fixture';
import { fromWaha } from './from-waha';
import type { WahaOptions } from './waha.types';

const URL = 'http://127.0.0.1:3000/api/files/K1';
const TIME = '2026-06-15T21:05:00.000Z';
const FROM_SOFI = {
  id: `false_${SOFI}_K1`,
  timestamp: TIME,
  sender: { role: 'contact', id: SOFI, name: 'Sofi' },
};
const CARD =
  'BEGIN:VCARD\r\nVERSION:3.0\r\nN:;Leo;;;\r\nFN:Leo\r\nitem1.TEL;waid=1:+54 9 11 5555-0102\r\nNOTE:No se lo\\, cuen\r\n tes\r\nEND:VCARD';

/** Whatever comes out must be a request that CIS admits. */
function convert(records: unknown[], options?: WahaOptions) {
  const { chats, issues } = fromWaha(records, options);
  admitRequest(JSON.parse(JSON.stringify(aRequest(chats))));
  return { ...chats, issues, messages: chats.conversations.flatMap(({ messages }) => messages) };
}

const file = (mimetype: string, more: object = {}) => ({
  hasMedia: true,
  media: { url: URL, mimetype, ...more },
});

describe.each(Object.entries(ENGINES))('%s', (_, engine) => {
  it.each<[string, Sample, object]>([
    ['text', said('Hola'), { type: 'text', text: 'Hola' }],
    [
      'a voice note',
      {
        fields: file('audio/ogg; codecs=opus'),
        content: { audioMessage: { ptt: true } },
        model: { type: 'ptt' },
      },
      { type: 'audio', media_url: URL, mime_type: 'audio/ogg; codecs=opus' },
    ],
    [
      'a sticker',
      { fields: file('image/webp'), content: { stickerMessage: {} }, model: { type: 'sticker' } },
      { type: 'sticker', media_url: URL, mime_type: 'image/webp' },
    ],
    [
      'a GIF',
      {
        fields: file('video/mp4'),
        content: { videoMessage: { gifPlayback: true } },
        model: { type: 'video', isGif: true },
      },
      { type: 'gif', media_url: URL, mime_type: 'video/mp4' },
    ],
    [
      'a picture sent as a document',
      {
        fields: { ...file('image/png', { filename: 'mapa.png' }), body: 'Mirá' },
        content: { documentWithCaptionMessage: { message: { documentMessage: { caption: 'Mirá' } } } },
        model: { type: 'document', caption: 'Mirá' },
      },
      { type: 'document', text: 'Mirá', media_url: URL, mime_type: 'image/png', file_name: 'mapa.png' },
    ],
    [
      'a forwarded, disappearing text with a mention',
      said('Hola @5491155550100', {
        content: {
          ephemeralMessage: {
            message: {
              extendedTextMessage: {
                text: 'Hola @5491155550100',
                contextInfo: { isForwarded: true, mentionedJid: ['5491155550100@s.whatsapp.net'] },
              },
            },
          },
        },
        model: { isForwarded: true, mentionedJidList: [{ _serialized: CHILD }] },
      }),
      { type: 'text', text: 'Hola @5491155550100', forwarded: true, mentions: [CHILD] },
    ],
    [
      'a poll',
      {
        content: { pollCreationMessageV3: { name: '¿Vamos?', options: [{ optionName: 'Sí' }] } },
        model: { type: 'poll_creation', pollName: '¿Vamos?', pollOptions: [{ name: 'Sí', localId: 0 }] },
      },
      { type: 'poll', poll: { question: '¿Vamos?', options: ['Sí'] } },
    ],
    [
      'a live location',
      {
        fields: {
          location: { live: true, latitude: '-34.6', longitude: '0', description: 'Vení', thumbnail: '/9j/' },
        },
        content: { liveLocationMessage: { caption: 'Vení' } },
        model: { type: 'location' },
      },
      { type: 'location', text: 'Vení', location: { latitude: -34.6, longitude: 0, live: true } },
    ],
    [
      'two contact cards',
      {
        fields: { vCards: [CARD, 'BEGIN:VCARD\nFN:Ana\nTEL:555\nEND:VCARD'] },
        content: { contactsArrayMessage: {} },
        model: { type: 'multi_vcard' },
      },
      {
        type: 'contact',
        contact: { name: 'Leo, Ana', phones: ['+54 9 11 5555-0102', '555'], note: 'No se lo, cuentes' },
      },
    ],
    [
      'a reply to an earlier day',
      said('Dale', {
        fields: { replyTo: { body: 'Es un secreto' } },
        content: {
          extendedTextMessage: {
            text: 'Dale',
            contextInfo: {
              stanzaId: 'K0',
              participant: CHILD,
              quotedMessage: { conversation: 'Es un secreto' },
            },
          },
        },
        model: {
          quotedStanzaID: 'K0',
          quotedParticipant: CHILD,
          quotedMsg: { type: 'chat', body: 'Es un secreto' },
        },
      }),
      {
        type: 'text',
        text: 'Dale',
        reply_to: 'K0',
        quoted: { text: 'Es un secreto', sender: { role: 'monitored', id: CHILD } },
      },
    ],
  ])('converts %s', (_, sample, expected) => {
    const { messages, issues } = convert([hook('message', engine(sample))]);
    expect(messages).toEqual([{ ...FROM_SOFI, ...expected }]);
    expect(issues).toEqual([]);
  });

  it("puts both sides into one chat, and tells a group's authors", () => {
    const samples = [SOFI, GROUP].flatMap((chat) => [
      said('a', { chat }),
      said('b', { chat, key: 'K2', fromMe: true }),
    ]);
    const payloads = samples.map((sample) => engine(sample));
    for (const records of [payloads, payloads.map(({ id, ...rest }) => rest)]) {
      const { conversations } = convert(records, {
        chatName: (id) => (id === GROUP ? 'Sexto B' : undefined),
      });
      const messages = [{ sender: FROM_SOFI.sender }, { sender: { role: 'monitored' } }];
      expect(conversations).toMatchObject([
        { chat: { id: SOFI, type: 'direct', name: 'Sofi' }, messages },
        { chat: { id: GROUP, type: 'group', name: 'Sexto B' }, messages },
      ]);
    }
  });

  it('keeps a view-once picture without its file, and an unknown type, for CIS to count as unread', () => {
    const once = {
      content: { viewOnceMessageV2: { message: { imageMessage: {} } } },
      model: { type: 'image', isViewOnce: true },
    };
    const unknown = {
      key: 'K2',
      fields: { body: 'Un regalo' },
      content: { giftMessage: {} },
      model: { type: 'giftMessage' },
    };
    const { messages, issues } = convert([engine(once), engine(unknown)]);
    expect(messages).toMatchObject([
      { type: 'image', view_once: true },
      { type: 'unknown', text: 'Un regalo' },
    ]);
    expect(issues).toEqual([
      { index: 0, reason: 'file_missing' },
      { index: 1, reason: 'content_unknown', name: 'giftMessage' },
    ]);
  });

  it('keeps every text of a message that was edited twice and deleted, in any order of arrival', () => {
    const edited = (body: string, seconds: number) =>
      hook(
        'message.edited',
        { ...engine(said(body, { key: `E${seconds}` })), editedMessageId: 'K1' },
        seconds,
      );
    const revoked = hook(
      'message.revoked',
      { after: engine({ key: 'R' }), before: null, revokedMessageId: 'K1' },
      9,
    );
    const first = [hook('message', engine(said('uno'))), hook('message.any', engine(said('uno')))];
    expect(convert([edited('tres', 2), ...first, edited('dos', 1)]).messages).toEqual([
      { ...FROM_SOFI, type: 'text', text: 'tres', previous_text: 'uno\ndos', edited: true },
    ]);
    expect(convert([revoked, edited('dos', 1), ...first])).toMatchObject({
      messages: [{ id: FROM_SOFI.id, previous_text: 'uno\ndos', deleted: true }],
      issues: [],
    });
  });

  it("lets nobody edit another's message", () => {
    const edit = { ...engine(said('Sí', { key: 'E' })), editedMessageId: 'K1' };
    expect(convert([engine(said('No', { fromMe: true })), edit]).messages).toMatchObject([
      { sender: { role: 'monitored' }, text: 'No' },
      { sender: { role: 'contact' }, text: 'Sí', edited: true },
    ]);
  });

  it('takes the later copy of a message that had not been decrypted', () => {
    const waiting = hook('message.waiting', engine({ model: { type: 'ciphertext' } }));
    expect(convert([waiting]).messages).toMatchObject([{ type: 'unknown' }]);
    expect(convert([waiting, hook('message', engine(said('Hola')))])).toMatchObject({
      messages: [{ type: 'text', text: 'Hola' }],
      issues: [],
    });
  });
});

describe('what WEBJS does otherwise', () => {
  it('takes no thumbnail for text', () => {
    const location = {
      fields: { body: '/9j/', location: { name: 'La plaza' } },
      model: { type: 'location' },
    };
    const reply = said('Linda', {
      key: 'K2',
      fields: { replyTo: { body: '/9j/' } },
      model: { quotedStanzaID: 'K0', quotedMsg: { type: 'image', body: '/9j/' } },
    });
    const once = said('/9j/', { key: 'K3', model: { type: 'image', body: '/9j/', caption: 'Mirá' } });
    const { messages, issues } = convert([location, reply, once].map(ENGINES.WEBJS));
    expect(JSON.stringify(messages)).not.toContain('/9j/');
    expect(messages[2]?.text).toBe('Mirá');
    expect(issues).toEqual([
      { index: 1, reason: 'quoted_file_left_out' },
      { index: 2, reason: 'file_missing' },
    ]);
  });

  it("dates a change to an earlier day's message by its event", () => {
    const old = (body: string, key: string) =>
      ENGINES.WEBJS(said(body, { key, fields: { timestamp: SENT_AT - 86_400 } }));
    const edit = {
      ...old('nuevo', 'K1'),
      editedMessageId: 'K1',
      _data: { message: old('', 'K1'), prevBody: 'viejo' },
    };
    const revoked = { before: old('borrado', 'K2'), after: old('', 'K2') };
    expect(convert([hook('message.edited', edit), hook('message.revoked', revoked)]).messages).toEqual([
      { ...FROM_SOFI, type: 'text', text: 'nuevo', previous_text: 'viejo', edited: true },
      { ...FROM_SOFI, id: `false_${SOFI}_K2`, type: 'text', previous_text: 'borrado', deleted: true },
    ]);
  });

  it("gives WhatsApp's notices to the system", () => {
    const notice = ENGINES.WEBJS({ model: { type: 'e2e_notification' } });
    expect(convert([notice]).messages).toMatchObject([
      { type: 'e2e_notification', sender: { role: 'system' } },
    ]);
  });
});

describe('other events', () => {
  const mine = ENGINES.NOWEB(said('¿Vamos?', { fromMe: true }));

  it('links a reaction and each vote to their message', () => {
    const reaction = {
      id: `false_${SOFI}_K2`,
      from: SOFI,
      timestamp: SENT_AT + 0.853,
      reaction: { text: '👍', messageId: mine.id },
    };
    const vote = (option: string, seconds: number) => ({
      poll: { id: mine.id },
      vote: {
        id: `false_${SOFI}_K1`,
        from: SOFI,
        to: 'me',
        selectedOptions: [option],
        timestamp: (SENT_AT + seconds) * 1000,
      },
    });
    const records = [
      mine,
      hook('message.reaction', reaction),
      hook('poll.vote', vote('Sí', 1)),
      vote('No', 2),
    ];
    expect(convert(records).messages.slice(1)).toMatchObject([
      { type: 'reaction', text: '👍', reply_to: mine.id, timestamp: '2026-06-15T21:05:00.853Z' },
      { type: 'poll_vote', text: 'Sí', reply_to: mine.id, timestamp: '2026-06-15T21:05:01.000Z' },
      { type: 'poll_vote', text: 'No', reply_to: mine.id },
    ]);
  });

  it.each([
    [[], { video: true }],
    [['call.rejected'], { video: true, missed: true }],
    [['call.accepted', 'call.rejected'], { video: true, missed: false }],
  ])('makes one message of a call and %j', (later, call) => {
    const payload = { id: 'C1', from: SOFI, timestamp: SENT_AT, isVideo: true, isGroup: false };
    const { messages, issues } = convert(['call.received', ...later].map((event) => hook(event, payload)));
    expect(messages).toEqual([
      { id: 'C1', timestamp: TIME, sender: { role: 'contact', id: SOFI }, type: 'call', call },
    ]);
    expect(issues).toEqual([]);
  });

  it('names those that it leaves out', () => {
    expect(convert([hook('group.v2.join', {}), hook('la plaza', {})]).issues).toEqual([
      { index: 0, reason: 'event_left_out', name: 'group.v2.join' },
      { index: 1, reason: 'event_left_out' },
    ]);
  });
});

describe('any input', () => {
  it('keeps the words of a message that has nothing else', () => {
    expect(convert([{ body: 'Hola' }])).toMatchObject({
      conversations: [
        { chat: { id: 'unknown' }, messages: [{ text: 'Hola', timestamp: '1970-01-01T00:00:00.000Z' }] },
      ],
      issues: [{ reason: 'id_missing' }, { reason: 'chat_missing' }, { reason: 'time_missing' }],
    });
  });

  it('knows statuses and channels, and asks the caller for a URL', () => {
    const samples = ['status@broadcast', '1203@newsletter'].map((chat) => ({
      chat,
      fields: file('image/jpeg'),
    }));
    const { conversations } = convert(samples.map(ENGINES.NOWEB), {
      mediaUrl: (_, url) => `${url ?? ''}?copy`,
    });
    const messages = [{ type: 'image', media_url: `${URL}?copy` }];
    expect(conversations).toMatchObject([
      { chat: { type: 'broadcast' }, messages },
      { chat: { type: 'channel' }, messages },
    ]);
  });

  it('gives a quotation no author where that may be the child under a hidden id', () => {
    const reply = ENGINES.NOWEB(
      said('No', { chat: GROUP, fields: { replyTo: { participant: '777@lid', body: 'Vení' } } }),
    );
    const quoted = (ownIds: string[]) => convert([reply], { ownIds }).messages[0]?.quoted;
    expect(quoted([CHILD])).toEqual({ text: 'Vení' });
    expect(quoted(['777:2@lid'])?.sender?.role).toBe('monitored');
    expect(quoted(['888@lid'])?.sender?.role).toBe('contact');
  });

  it("refuses two accounts' records", () => {
    const own = hook('message', {});
    expect(() => fromWaha([own, { ...own, me: { id: SOFI } }])).toThrow('waha_accounts_mixed');
  });

  it('gives a valid request and loses no text, whatever one field of a record holds', async () => {
    const names = [
      'id',
      'timestamp',
      'from',
      'to',
      'fromMe',
      'participant',
      'hasMedia',
      'media',
      'replyTo',
      'location',
      'vCards',
      '_data',
    ];
    const record = fc.tuple(
      fc.constantFrom(...Object.values(ENGINES)),
      fc.constantFrom(...names),
      fc.jsonValue(),
    );
    await fc.assert(
      fc.property(fc.array(record), fc.jsonValue(), (all, junk) => {
        const records = all.map(([engine, name, value], n) => ({
          ...engine(said(`<${n}>`, { key: `K${n % 3}` })),
          [name]: value,
        }));
        const text = JSON.stringify(convert([...records, junk]).messages);
        expect(all.map((_, n) => `<${n}>`).filter((words) => !text.includes(words))).toEqual([]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
