import type { Poll } from '@cis/contracts';
import { isAttachmentType, isRecord, knownTypeOf, memberAt } from '@cis/contracts/core';
import { flagAt, lines, listAt, numberAt, textAt, textsIn } from './fields';

/** What only a message's `_data` tells, in the same terms for every engine. */
export interface EngineFacts {
  /** Ours, or a label. It is `unknown` for content that nothing here can read. */
  type?: string;
  /** The engine's name for the type. */
  engineType?: string;
  /** Words that `body` lacks. */
  text?: string;
  /** WEBJS puts a thumbnail or a card into `body` for some types. */
  bodyIsNoText?: boolean;
  isNotice?: boolean;
  author?: string;
  authorName?: string;
  mimeType?: string;
  fileName?: string;
  forwarded?: true;
  viewOnce?: true;
  edited?: true;
  mentions?: string[];
  poll?: Poll;
  /** These two have the shapes of WAHA's own fields, which older releases do not fill. */
  location?: object;
  vCards?: string[];
  quote?: { id?: string; participant?: string; facts: EngineFacts };
}

const MAX_WRAPPERS = 8;
/** These travel beside a message's content. */
const NO_CONTENT = new Set(['messageContextInfo', 'senderKeyDistributionMessage']);

/** Types that are no file and no plain text, and whose whole content is carried over. */
const LABELS = new Map([
  ['locationMessage', 'location'],
  ['liveLocationMessage', 'location'],
  ['location', 'location'],
  ['contactMessage', 'contact'],
  ['contactsArrayMessage', 'contact'],
  ['vcard', 'contact'],
  ['multi_vcard', 'contact'],
  ['reactionMessage', 'reaction'],
  ['eventMessage', 'event'],
  ['groupInviteMessage', 'group_invite'],
  ['groups_v4_invite', 'group_invite'],
  // An album's pictures come as messages of their own.
  ['albumMessage', 'album'],
  ['album', 'album'],
  ['call_log', 'call'],
  ['revoked', 'revoked'],
]);
const WEB_NOTICES = new Set(['e2e_notification', 'notification', 'notification_template', 'gp2']);

function typeOf(engineType: string, isGif: boolean | undefined, poll: Poll | undefined): string {
  if (poll) return 'poll';
  const known = knownTypeOf(engineType);
  return known === 'video' && isGif ? 'gif' : (known ?? LABELS.get(engineType) ?? 'unknown');
}

function pollOf(question: string | undefined, options: string[]): Poll | undefined {
  return question === undefined ? undefined : { question, options };
}

/** Disappearing and view-once messages, among others, wrap the real one in a member named `message`. */
function unwrap(message: unknown): { name?: string; content?: unknown; viewOnce?: true } {
  let viewOnce: true | undefined;
  for (let depth = 0; depth < MAX_WRAPPERS && isRecord(message); depth++) {
    const found = Object.entries(message).find(([name, value]) => value && !NO_CONTENT.has(name));
    const [name, content] = found ?? [];
    if (name?.startsWith('viewOnce')) viewOnce = true;
    message = memberAt(content, 'message');
    if (!isRecord(message)) return { name, content, viewOnce };
  }
  return { viewOnce };
}

/** NOWEB and GOWS pass on WhatsApp's own message. They differ only in the case of `Id` and `Jid`. */
function protocolFacts(message: unknown, isQuote = false): EngineFacts {
  const { name, content, viewOnce } = unwrap(message);
  if (name === undefined) return { viewOnce };
  const text = (...path: string[]) => textAt(content, ...path);
  const context = memberAt(content, 'contextInfo');
  const quoted = isQuote ? undefined : memberAt(context, 'quotedMessage');
  const poll = name.startsWith('pollCreation')
    ? pollOf(text('name'), textsIn(listAt(content, 'options'), 'optionName'))
    : undefined;
  const type = typeOf(name, flagAt(content, 'gifPlayback'), poll);
  const about =
    type === 'event' || type === 'unknown' ? [text('name'), text('title'), text('description')] : [];
  const place = [text('location', 'name'), text('location', 'address'), text('joinLink')];
  return {
    type,
    engineType: name,
    text: lines(text(), text('text'), text('caption'), text('groupName'), ...about, ...place),
    mimeType: text('mimetype'),
    fileName: text('fileName'),
    forwarded: flagAt(context, 'isForwarded'),
    viewOnce: viewOnce ?? flagAt(content, 'viewOnce'),
    mentions: textsIn([...listAt(context, 'mentionedJid'), ...listAt(context, 'mentionedJID')]),
    poll,
    location:
      type === 'location'
        ? {
            latitude: numberAt(content, 'degreesLatitude'),
            longitude: numberAt(content, 'degreesLongitude'),
            name: text('name'),
            address: text('address'),
            url: text('url') ?? text('URL'),
            description: text('comment'),
            live: name === 'liveLocationMessage',
          }
        : undefined,
    vCards: textsIn([content, ...listAt(content, 'contacts')], 'vcard'),
    quote: isRecord(quoted)
      ? {
          id: textAt(context, 'stanzaId') ?? textAt(context, 'stanzaID'),
          participant: textAt(context, 'participant'),
          facts: protocolFacts(quoted, true),
        }
      : undefined,
  };
}

/** WEBJS passes on WhatsApp Web's model of the message. */
function webFacts(data: unknown, isQuote = false): EngineFacts {
  const text = (...path: string[]) => textAt(data, ...path);
  const engineType = text('type');
  if (engineType === undefined) return {};
  const poll = pollOf(text('pollName'), textsIn(listAt(data, 'pollOptions'), 'name'));
  const isNotice = WEB_NOTICES.has(engineType);
  const type = isNotice ? engineType : typeOf(engineType, flagAt(data, 'isGif'), poll);
  const quoted = isQuote ? undefined : memberAt(data, 'quotedMsg');
  return {
    type,
    engineType,
    text: lines(type === 'text' ? text('body') : text('caption'), text('inviteGrpName')),
    bodyIsNoText: type === 'location' || type === 'contact' || (isAttachmentType(type) && !!text('body')),
    isNotice,
    author: text('author'),
    authorName: text('notifyName'),
    mimeType: text('mimetype'),
    fileName: text('filename'),
    forwarded: flagAt(data, 'isForwarded'),
    viewOnce: flagAt(data, 'isViewOnce'),
    edited: numberAt(data, 'latestEditSenderTimestampMs') ? true : undefined,
    mentions: textsIn(listAt(data, 'mentionedJidList')),
    poll,
    vCards: engineType === 'vcard' ? textsIn([data], 'body') : textsIn(listAt(data, 'vcardList'), 'vcard'),
    quote: isRecord(quoted)
      ? { id: text('quotedStanzaID'), participant: text('quotedParticipant'), facts: webFacts(quoted, true) }
      : undefined,
  };
}

export function engineFacts(data: unknown): EngineFacts {
  if (isRecord(memberAt(data, 'Info'))) {
    const facts = protocolFacts(memberAt(data, 'Message'));
    return {
      ...facts,
      viewOnce: facts.viewOnce ?? flagAt(data, 'IsViewOnce'),
      author: textAt(data, 'Info', 'Sender'),
      authorName: textAt(data, 'Info', 'PushName'),
    };
  }
  if (!isRecord(memberAt(data, 'key'))) return webFacts(data);
  const facts = protocolFacts(memberAt(data, 'message'));
  return {
    ...facts,
    viewOnce: facts.viewOnce ?? flagAt(data, 'key', 'isViewOnce'),
    author: textAt(data, 'key', 'participant') ?? textAt(data, 'participant'),
    authorName: textAt(data, 'pushName'),
  };
}
