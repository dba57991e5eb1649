import type { Sender, SharedLocation } from '@cis/contracts';
import { isAttachmentType, isRecord, memberAt, typeOfFile } from '@cis/contracts/core';
import type { CisMessage } from '../types';
import { type EngineFacts, engineFacts } from './engine-data';
import { defined, flagAt, lines, listAt, numberAt, textAt, textsIn } from './fields';
import { accountOf, chatTypeOf, partsOfId } from './ids';
import { contactIn } from './vcards';
import type { WahaIssue, WahaOptions } from './waha.types';

/** One of WAHA's records as a message, before it is related to the others. */
export interface Entry {
  index: number;
  chatId: string;
  message: CisMessage;
  /** The author's account, also where that is the child. */
  author?: string;
  answers?: { key?: string; author?: string; text?: string; hasFile?: boolean };
  issues: Omit<WahaIssue, 'index'>[];
}

export const isUnreadContent = ({ reason }: Pick<WahaIssue, 'reason'>): boolean =>
  reason === 'content_unknown' || reason === 'file_missing';

const UNKNOWN_CHAT = 'unknown';
/** CIS reads a message of 1970 as one of the period, and counts it as misdated. */
const UNKNOWN_TIME = new Date(0).toISOString();
/** As seconds this is the year 5138, and as milliseconds 1973. */
const FIRST_MILLISECOND = 1e11;
const LAST_MILLISECOND = Date.UTC(9999, 0);
const REMOTE_URL = /^https?:\/\/[^\s/?#\\]/i;

/** Messages count in seconds, and webhooks and some votes in milliseconds. */
function timestampOf(time: number | undefined): string | undefined {
  if (time === undefined || time <= 0 || time > LAST_MILLISECOND) return undefined;
  return new Date(Math.round(time < FIRST_MILLISECOND ? time * 1000 : time)).toISOString();
}

/** In the child's own message WEBJS has the chat in `to`. The other engines always have it in `from`. */
function chatIdOf(payload: unknown): string | undefined {
  const [from, to] = [textAt(payload, 'from'), textAt(payload, 'to')];
  const shared = [from, to].find((id) => id !== undefined && chatTypeOf(id) !== 'direct');
  const id = partsOfId(textAt(payload, 'id') ?? '').chatId ?? shared;
  return id ?? (flagAt(payload, 'fromMe') ? (to ?? from) : from);
}

function authorOf(payload: unknown, chatId: string, facts: EngineFacts): string | undefined {
  const isDirect = chatTypeOf(chatId) === 'direct';
  if (isDirect && !isFromChild(payload)) return chatId === UNKNOWN_CHAT ? undefined : chatId;
  const named = [
    textAt(payload, 'participant'),
    textAt(payload, 'author'),
    partsOfId(textAt(payload, 'id') ?? '').author,
    facts.author,
    textAt(payload, 'from'),
  ].flatMap((id) => (id?.includes('@') ? [accountOf(id)] : []));
  return named.find((id) => id !== chatId) ?? (chatTypeOf(chatId) === 'channel' ? chatId : undefined);
}

function isFromChild(payload: unknown): boolean {
  return (memberAt(payload, 'fromMe') ?? textAt(payload, 'id')?.startsWith('true_')) === true;
}

function locationOf(place: unknown): SharedLocation | undefined {
  if (!isRecord(place)) return undefined;
  return defined({
    name: textAt(place, 'name'),
    address: textAt(place, 'address'),
    latitude: numberAt(place, 'latitude'),
    longitude: numberAt(place, 'longitude'),
    live: flagAt(place, 'live'),
  });
}

function answered(payload: unknown, { quote }: EngineFacts): Entry['answers'] {
  const reply = memberAt(payload, 'replyTo');
  const id = textAt(reply, 'id') ?? quote?.id ?? textAt(payload, 'reaction', 'messageId');
  if (!isRecord(reply) && !quote && id === undefined) return undefined;
  const author = textAt(reply, 'participant') ?? quote?.participant;
  const { type = '', text, poll } = quote?.facts ?? {};
  // For a quoted picture without a caption, WEBJS gives its thumbnail as the body.
  const body = quote && type !== 'unknown' ? undefined : textAt(reply, 'body');
  return {
    key: id && partsOfId(id).key,
    author: author && accountOf(author),
    text: text ?? poll?.question ?? body,
    hasFile: isAttachmentType(type) || flagAt(reply, 'hasMedia'),
  };
}

function contentOf(payload: unknown, facts: EngineFacts, options: WahaOptions) {
  const given = textAt(payload, 'media', 'url') ?? textAt(payload, 'mediaUrl');
  const mime_type = textAt(payload, 'media', 'mimetype') ?? facts.mimeType;
  const hasFile = Boolean(flagAt(payload, 'hasMedia') ?? given) || isAttachmentType(facts.type ?? '');
  const url = hasFile && options.mediaUrl ? options.mediaUrl(textAt(payload, 'id') ?? '', given) : given;
  const place = memberAt(payload, 'location') ?? facts.location;
  const location = locationOf(place);
  const cards = textsIn(listAt(payload, 'vCards'));
  const contact = contactIn(cards.length > 0 ? cards : (facts.vCards ?? []));
  const reaction = memberAt(payload, 'reaction');
  const body = facts.bodyIsNoText ? undefined : textAt(payload, 'body');
  const words = body?.includes(facts.text ?? '') ? body : lines(body, facts.text);
  const text = lines(words, textAt(reaction, 'text'), textAt(place, 'description'), textAt(place, 'url'));

  const shown = { reaction: isRecord(reaction), location, contact, text };
  const apparent = hasFile ? typeOfFile({ mime_type }) : Object.entries(shown).find(([, is]) => is)?.[0];
  const type = facts.type ?? apparent ?? 'unknown';
  const fields = {
    type: type === 'revoked' ? 'text' : type,
    text: text === facts.poll?.question ? undefined : text,
    deleted: type === 'revoked' || (type === 'reaction' && !text) || undefined,
    edited: facts.edited,
    media_url: url && REMOTE_URL.test(url) ? url : undefined,
    mime_type: hasFile ? mime_type : undefined,
    file_name: textAt(payload, 'media', 'filename') ?? facts.fileName,
    forwarded: facts.forwarded,
    view_once: facts.viewOnce,
    mentions: facts.mentions?.length ? facts.mentions.map(accountOf) : undefined,
    poll: facts.poll,
    location,
    contact,
  };
  return { fields, hasFile };
}

/** Never fails. What a record lacks is filled in so that CIS still reads the rest, and is named as an issue. */
export function readMessage(payload: unknown, index: number, options: WahaOptions): Entry {
  const facts = engineFacts(memberAt(payload, '_data'));
  const [id, chat, timestamp] = [
    textAt(payload, 'id'),
    chatIdOf(payload),
    timestampOf(numberAt(payload, 'timestamp')),
  ];
  const chatId = accountOf(chat ?? UNKNOWN_CHAT);
  const author = authorOf(payload, chatId, facts);
  const role = isFromChild(payload) ? 'monitored' : 'contact';
  const sender: Sender = facts.isNotice
    ? { role: 'system' }
    : defined({ role, id: author, name: role === 'contact' ? facts.authorName : undefined });
  const { fields, hasFile } = contentOf(payload, facts, options);

  const lacks = {
    id_missing: !id,
    chat_missing: !chat,
    time_missing: !timestamp,
    file_missing: hasFile && !fields.media_url,
  };
  const issues = Object.entries(lacks).flatMap(([reason, is]) => (is ? [{ reason }] : [])) as Entry['issues'];
  if (fields.type === 'unknown') issues.push({ reason: 'content_unknown', name: facts.engineType });
  return {
    index,
    chatId,
    author,
    message: defined({
      id: id ?? `record-${index}`,
      timestamp: timestamp ?? UNKNOWN_TIME,
      sender,
      ...fields,
    }),
    answers: answered(payload, facts),
    issues,
  };
}
