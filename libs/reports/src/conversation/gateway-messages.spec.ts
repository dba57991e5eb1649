import {
  admitRequestForms,
  type DetailedMessage,
  type FlowRunRequest,
  MESSAGE_DETAILS_V1,
} from '@cis/contracts';
import { MEDIA_OMITTED_URL, mediaItemsOf } from '@cis/contracts/core';
import { aConversation, aMessage } from '@cis/contracts/testing';
import * as fc from 'fast-check';
import { aChat, aDailyDraft, ALL_MEDIA, envelopeOf, prepare } from '../reports.fixture';

const FILE = 'http://127.0.0.1:1/file';
const CHILD = { role: 'monitored' } as const;
const contact = (id?: string, name?: string) => ({ role: 'contact', id, name }) as const;

function day(messages: object[], rest: Partial<FlowRunRequest> = {}, payload: object = {}): FlowRunRequest {
  const request = aChat(messages, rest);
  const sent: unknown = JSON.parse(
    JSON.stringify({ ...request, payload: { ...request.payload, ...payload } }),
  );
  return admitRequestForms(sent).readable();
}

const detailed = (messages: Partial<DetailedMessage>[], rest?: Partial<FlowRunRequest>) =>
  day(messages, rest, { message_details_version: MESSAGE_DETAILS_V1 });
const rowsOf = (request: FlowRunRequest) => envelopeOf(request).chats[0]?.messages.slice(1);
const reportOf = (request: FlowRunRequest, draft = {}) => prepare(request).output(aDailyDraft(draft));

describe('types as gateways name them', () => {
  it.each([
    [{ type: 'ptt', media_url: FILE }, 'audio'],
    [{ type: 'imageMessage', media_url: FILE }, 'image'],
    [{ type: 'Image', media_url: FILE }, 'image'],
    [{ type: 'documentWithCaptionMessage' }, 'document'],
    [{ type: 'chat', text: `Mirá ${FILE}` }, 'link'],
    [{ type: 'text', media_url: FILE, mime_type: 'video/mp4' }, 'video'],
    [{ type: 'something_new', media_url: FILE }, 'document'],
  ])('reads %j as %s', (message, type) => {
    expect(mediaItemsOf(day([message], ALL_MEDIA))).toMatchObject([{ media_type: type }]);
    expect(reportOf(day([message])).coverage).toMatchObject({ complete: false, media: { disabled: 1 } });
  });

  it('keeps the label of an unknown type, and takes none from the sender', () => {
    expect(
      rowsOf(
        day([
          { type: 'product', media_url: FILE },
          { type: 'image', cis_label: 'x' },
        ]),
      ),
    ).toMatchObject([{ 2: { type: 'product' } }, { 2: { type: 'image' } }]);
  });

  it.each([
    ['a link in another type', [{ type: 'location', text: FILE }], { failed: 1 }],
    ['a link in a caption', [{ type: 'image', media_url: FILE, text: FILE }], { cut: 1 }],
    ['content that the gateway withheld', [{ type: 'ciphertext' }], { failed: 1 }],
    [
      'a second file under one id',
      [1, 2].map(() => ({ id: 'a', type: 'ptt', media_url: FILE })),
      { analysed: 1, failed: 1 },
    ],
  ])('counts %s as unread', (_, messages, media) => {
    const { reading } = prepare(day(messages, ALL_MEDIA), { media: [{ insight: { summary: 'Un gato' } }] });
    expect(reading.coverage).toMatchObject({ complete: false, media });
  });

  it('takes the placeholder for a missing file where its type is enabled', () => {
    const omitted = [{ type: 'image', media_url: MEDIA_OMITTED_URL }];
    expect(mediaItemsOf(day(omitted))).toEqual([]);
    expect(mediaItemsOf(day(omitted, ALL_MEDIA))).toMatchObject([{ media_url: undefined }]);
  });
});

describe('speakers', () => {
  it('are one for each account, however its id is spelt', () => {
    const ids = [
      '5491155550134@c.us',
      '5491155550134@s.whatsapp.net',
      '5491155550134:12@s.whatsapp.net',
      '777@lid',
      '777:7@lid',
    ];
    const request = day(ids.map((id) => ({ sender: contact(id, 'Leo') })));
    request.payload.context = {
      identity: { participants: [{ sender_id: ids[2], relationship: 'tío' }] },
    } as FlowRunRequest['payload']['context'];
    expect(envelopeOf(request).chats[0]?.members).toEqual({
      A: { names: ['Leo'], identity: { relationship: 'tío', certainty: 'unstated' } },
      B: { names: ['Leo'] },
    });
  });

  it('are uncertain in a group, if they have no id', () => {
    const request = day([{ sender: contact(undefined, 'Juan') }, { sender: contact('p2', 'Juan') }]);
    for (const { chat } of request.payload.conversations ?? []) chat.type = 'group';
    expect(envelopeOf(request).chats[0]?.members).toEqual({
      A: { names: ['Juan'], speaker_uncertain: true },
      B: { names: ['Juan'] },
    });
  });

  it('are told apart when they are unsaved, in the language of the report', () => {
    const names = ['+54 9 11 5555-0134', '\u202a+55 11 95555‑0199\u202c', '2026'];
    const request = day(names.map((name) => ({ sender: contact(name, name) })));
    const { members = {} } = envelopeOf(request).chats[0] ?? {};
    expect(Object.values(members).map((member) => member.names[0])).toEqual([
      'unsaved contact 1',
      'unsaved contact 2',
      '2026',
    ]);
    expect(reportOf(request, { summary: 'Unsaved contact 2 insiste.' }).summary).toBe(
      'Contacto no guardado 2 insiste.',
    );
  });
});

describe('times', () => {
  it('are on one clock without a window, the first that is not UTC', () => {
    const stamps = ['2026-06-15T21:05:00Z', '2026-06-15T18:10:00-03:00', '2026-06-15T23:15:00+02:00'];
    const request = day(
      stamps.map((timestamp) => ({ timestamp })),
      {},
      { metadata: undefined },
    );
    expect(rowsOf(request)).toMatchObject([{ 0: '1 18:05 A' }, { 0: '2 18:10 A' }, { 0: '3 18:15 A' }]);
  });

  it('that are impossible cost no message, and are reported with their likely cause', () => {
    const request = day([{ timestamp: '1970-01-21T14:52:37Z' }], { settings: { output_language: 'en' } });
    expect(envelopeOf(request).chats[0]?.messages).toEqual([{ day: 'unknown' }, ['1 ??:?? A', 'Hola']]);
    expect(reportOf(request)).toMatchObject({
      summary: expect.stringContaining('wrong clock or time unit') as string,
      coverage: { complete: false, messages_read: 1, messages_misdated: 1 },
    });
  });
});

describe('a link in a caption, and a file without its URL,', () => {
  const messages = [{ type: 'location', text: FILE }, { type: 'viewOnceMessage' }];
  const unopened = (rest?: Partial<FlowRunRequest>) =>
    prepare(aChat(messages, rest)).reading.unopenedMedia.map(({ media_type }) => media_type);

  it('are listed as unopened only where their type is enabled', () => {
    expect(unopened(ALL_MEDIA)).toEqual(['link', 'document']);
    expect(unopened({ ...ALL_MEDIA, settings: { media_policy: { link: false } } })).toEqual(['document']);
    expect(unopened()).toEqual([]);
  });
});

describe('message details', () => {
  it.each<[Partial<DetailedMessage>, object]>([
    [{ forwarded: true }, { forwarded: true }],
    [{ previous_text: 'Llamá al +54 9 11 5555-0134' }, { original: 'Llamá al [PHONE]' }],
    [{ reply_to: 'yesterday', quoted: { text: 'Ayer', sender: CHILD } }, { quoted: ['child', 'Ayer'] }],
    [{ poll: { question: '¿Vamos?', options: ['Sí'] } }, { poll: { question: '¿Vamos?', options: ['Sí'] } }],
    [
      { location: { name: 'Plaza', latitude: -34.9, longitude: -56.1, live: true } },
      { location: { name: 'Plaza', coordinates: '[COORDINATES]', live: true } },
    ],
    [{ call: { video: true, duration_seconds: 60 } }, { call: { video: true, duration_seconds: 60 } }],
    [
      { contact: { name: 'Leo', phones: ['5550134'] } },
      { contact: { name: 'Leo', phones: ['tel [PHONE]'] } },
    ],
    [{ view_once: true }, { view_once: true, unread: '[MEDIA_NOT_ANALYSED]' }],
  ])('%j reach the model only under their version', (details, shown) => {
    expect(rowsOf(detailed([details]))).toEqual([['1 18:05 A', 'Hola', shown]]);
    expect(rowsOf(day([{ ...details, reply_to: undefined }]))).toEqual([['1 18:05 A', 'Hola']]);
  });

  it('name who is mentioned, be it the child or someone who wrote nothing', () => {
    const request = detailed([
      {
        text: '@5491155550134 y los demás no vengan',
        mentions: ['5491155550134@s.whatsapp.net', '5491155550199@c.us'],
      },
      { sender: { ...CHILD, id: '5491155550134@c.us' } },
    ]);
    expect(rowsOf(request)?.[0]).toEqual(['1 18:05 A', '@child y los demás no vengan', { mentions: ['B'] }]);
  });

  it('list who is mentioned among the members, if another chat gives their name', () => {
    const request = detailed([{ mentions: ['p2', 'p3'] }]);
    request.payload.conversations?.push(
      aConversation('chat-2', [aMessage({ sender: contact('p2', 'Leo') })]),
    );
    expect(envelopeOf(request).chats[0]?.members).toEqual({ A: { names: ['Sofi'] }, B: { names: ['Leo'] } });
  });

  it('say that a message was edited only where its original does not', () => {
    const edited = { edited: true, previous_text: 'Antes' };
    expect(rowsOf(detailed([edited, { ...edited, deleted: true }]))).toEqual([
      ['1 18:05 A', 'Hola', { original: 'Antes' }],
      ['2 A', 'Hola', { original: 'Antes', edited: true, deleted: true }],
    ]);
  });

  it('leave out a quotation of what the model reads anyway', () => {
    expect(rowsOf(detailed([{}, { reply_to: 'm1', quoted: { text: 'Hola' } }]))?.[1]).toEqual([
      '2 A',
      'Hola',
      { reply_to: 1 },
    ]);
  });
});

describe('a day whose every message was skipped', () => {
  it('is not called a day without messages', () => {
    const request = day([{ timestamp: 1781557500 }], {
      settings: { invalid_messages: 'skip', output_language: 'en' },
    });
    expect(prepare(request).noActivityOutput()).toMatchObject({
      summary: expect.stringMatching(/\(messages not read: 1\)\. No readable message arrived\.$/) as string,
      coverage: {
        complete: false,
        messages_skipped: 1,
        skipped: [{ path: 'payload.conversations[0].messages[0].timestamp' }],
      },
    });
  });
});

describe('a phrase that is planted in a message', () => {
  const PLACES: ((phrase: string) => object)[] = [
    (text) => ({ text }),
    (file_name) => ({ file_name }),
    (name) => ({ sender: contact('p1', name) }),
    (previous_text) => ({ previous_text }),
    (text) => ({ quoted: { text } }),
    (text) => ({ quoted: { text }, reply_to: 'm1' }),
    (name) => ({ quoted: { sender: contact('p2', name) } }),
    (question) => ({ poll: { question } }),
    (option) => ({ poll: { question: '?', options: ['No', option] } }),
    (name) => ({ poll: { name } }),
    (name) => ({ location: { name } }),
    (address) => ({ location: { address } }),
    (name) => ({ contact: { name } }),
    (note) => ({ contact: { note } }),
    // The phrase is in the file or on the page, and only an item's result can hold it.
    () => ({ media_url: FILE }),
    () => ({ text: FILE }),
    () => ({ previous_text: FILE }),
    () => ({ media_url: FILE, text: FILE, twice: true }),
  ];
  const circumstances = fc.record({
    type: fc.constantFrom(
      'text',
      'chat',
      'ptt',
      'Image',
      'videoMessage',
      'sticker',
      'document',
      'poll',
      'nuevo',
    ),
    oddity: fc.constantFrom<object>(
      {},
      {},
      {},
      { timestamp: '1970-01-01T00:00:00Z' },
      { edited: 1 },
      { deleted: true },
      { id: 'm1' },
    ),
    readsMedia: fc.boolean(),
    phrase: fc.stringMatching(/^zq[a-z]{6} [a-zñá]{6}$/),
  });

  it.each(PLACES.map((place) => [JSON.stringify(place('…')), place] as const))(
    'as %s reaches the model, or the coverage is incomplete',
    async (_, place) => {
      const property = fc.property(circumstances, ({ type, oddity, readsMedia, phrase }) => {
        const planted = place(phrase);
        const settings = { invalid_messages: 'skip' } as const;
        const request = detailed([{}, { type, ...planted, ...oddity }], {
          ...(readsMedia && ALL_MEDIA),
          settings,
        });
        const isOutside = JSON.stringify(planted).includes(FILE) && !('twice' in planted);
        const media = [{ insight: { summary: isOutside ? phrase : 'Un gato' } }];
        const { prompt, reading } = prepare(request, { media });
        expect(prompt?.user.includes(phrase) === true || !reading.coverage.complete).toBe(true);
      });
      await fc.assert(property, { seed: 18, numRuns: 60 });
    },
  );
});
