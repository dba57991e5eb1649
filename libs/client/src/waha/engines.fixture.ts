// Invented messages, in the shapes that WAHA's three engines give them.
export const CHILD = '5491155550100@c.us';
export const SOFI = '5491155550101@c.us';
export const GROUP = '120363000000000001@g.us';
/** 18:05 in Buenos Aires on 15 June 2026. */
export const SENT_AT = 1_781_557_500;

export interface Sample {
  key?: string;
  fromMe?: boolean;
  chat?: string;
  /** WAHA's own fields, which are the same for every engine. */
  fields?: object;
  /** WhatsApp's message, for NOWEB and GOWS. */
  content?: object;
  /** WhatsApp Web's model, for WEBJS. */
  model?: object;
}

const jid = (id: string) => id.replace('@c.us', ':3@s.whatsapp.net');

function common({ key = 'K1', fromMe = false, chat = SOFI }: Sample) {
  const author = fromMe ? CHILD : SOFI;
  const participant = chat === SOFI ? undefined : author;
  const id = [fromMe, chat, key, participant].filter((part) => part !== undefined).join('_');
  return {
    key,
    chat,
    author,
    own: { id, timestamp: SENT_AT, fromMe, participant, hasMedia: false, media: null },
  };
}

export const ENGINES = {
  WEBJS: (sample: Sample) => {
    const { key, chat, own } = common(sample);
    const [from, to] = own.fromMe ? [CHILD, chat] : [chat, CHILD];
    const _data = {
      id: { id: key },
      type: 'chat',
      notifyName: 'Sofi',
      author: own.participant,
      ...sample.model,
    };
    return { ...own, from, to, body: '', vCards: [], _data, ...sample.fields };
  },
  NOWEB: (sample: Sample) => {
    const { key, chat, own } = common(sample);
    const _data = {
      key: {
        remoteJid: chat,
        fromMe: own.fromMe,
        id: key,
        participant: own.participant && jid(own.participant),
      },
      pushName: 'Sofi',
      message: sample.content && { messageContextInfo: { messageSecret: 'AA==' }, ...sample.content },
    };
    return { ...own, from: chat, to: own.participant && chat, body: null, _data, ...sample.fields };
  },
  GOWS: (sample: Sample) => {
    const { key, chat, author, own } = common(sample);
    const Message: unknown = JSON.parse(
      JSON.stringify(sample.content ?? null)
        .replaceAll('stanzaId', 'stanzaID')
        .replaceAll('mentionedJid', 'mentionedJID'),
    );
    const _data = { Info: { Chat: chat, Sender: jid(author), ID: key, PushName: 'Sofi' }, Message };
    return {
      ...own,
      from: chat,
      to: own.participant ?? null,
      body: null,
      location: null,
      _data,
      ...sample.fields,
    };
  },
};

export const said = (body: string, sample: Sample = {}): Sample => ({
  content: { conversation: body },
  model: { body },
  ...sample,
  fields: { body, ...sample.fields },
});

export const hook = (event: string, payload: object, secondsLater = 0) => ({
  event,
  session: 'default',
  timestamp: (SENT_AT + secondsLater) * 1000,
  me: { id: CHILD, pushName: 'Felipe' },
  payload,
});
