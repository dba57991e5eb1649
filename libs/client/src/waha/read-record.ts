import { isRecord, memberAt } from '@cis/contracts/core';
import { defined, flagAt, lines, listAt, numberAt, textAt, textsIn } from './fields';
import { partsOfId } from './ids';
import { type Entry, isUnreadContent, readMessage } from './read-message';
import type { WahaOptions } from './waha.types';

/** An edit or a deletion. Its entry stands in where the message that it changes is not among the records. */
export interface Change extends Entry {
  kind: 'edit' | 'deletion';
  key: string;
  textBefore?: string;
}

const EVENTS = new Set([
  ...['message', 'message.any', 'message.waiting', 'message.reaction', 'message.edited', 'message.revoked'],
  ...['poll.vote', 'poll.vote.failed', 'call.received', 'call.accepted', 'call.rejected'],
]);
const MISSED = new Map([
  ['call.accepted', false],
  ['call.rejected', true],
]);

/** Gives the entry other content than its record seemed to have. */
function holding(entry: Entry, content: Omit<Entry['message'], 'id' | 'timestamp' | 'sender'>): Entry {
  const { id, timestamp, sender } = entry.message;
  const issues = entry.issues.filter((issue) => !isUnreadContent(issue));
  return { ...entry, issues, message: defined({ id, timestamp, sender, ...content }) };
}

type Read = (payload: unknown) => Entry;

function edit(payload: Record<string, unknown>, read: Read): Change {
  // WEBJS has the whole event in `_data`, and the message's own data below that.
  const entry = read({ ...payload, _data: memberAt(payload, '_data', 'message', '_data') ?? payload._data });
  const text = textAt(payload, 'body');
  const key = partsOfId(textAt(payload, 'editedMessageId') ?? entry.message.id).key;
  // An edit that the engine could not decrypt has no body.
  const edited = holding(entry, { type: text ? 'text' : 'unknown', text, edited: true });
  if (!text) edited.issues.push({ reason: 'content_unknown', name: 'message.edited' });
  return { ...edited, kind: 'edit', key, textBefore: textAt(payload, '_data', 'prevBody') };
}

function deletion(payload: Record<string, unknown>, read: Read): Change {
  const before = isRecord(payload.before) ? read(payload.before) : undefined;
  const entry = read(payload.after ?? payload.before);
  const key = partsOfId(textAt(payload, 'revokedMessageId') ?? (before ?? entry).message.id).key;
  const { id, timestamp, sender, text, ...content } = before?.message ?? entry.message;
  const deleted = holding(entry, { ...(before ? content : { type: 'text' }), deleted: true });
  if (before) deleted.issues = before.issues.filter(({ reason }) => reason !== 'time_missing');
  return { ...deleted, kind: 'deletion', key, textBefore: before && (text ?? undefined) };
}

/** WEBJS gives a vote its poll's id, so the voter and the time are added to tell votes apart. */
function vote(payload: Record<string, unknown>, hasFailed: boolean, read: Read): Entry {
  const entry = read(payload.vote);
  const { id, timestamp } = entry.message;
  const text = lines(...textsIn(listAt(payload, 'vote', 'selectedOptions')));
  const cast = hasFailed ? entry : holding(entry, { type: 'poll_vote', text });
  const poll = textAt(payload, 'poll', 'id');
  return {
    ...cast,
    message: { ...cast.message, id: ['vote', id, entry.author ?? '', timestamp].join('_') },
    answers: { key: poll && partsOfId(poll).key },
  };
}

function call(payload: Record<string, unknown>, missed: boolean | undefined, read: Read): Entry {
  const group = textAt(payload, '_data', 'groupJid') ?? textAt(payload, '_data', 'GroupJID');
  const { id, timestamp, from } = payload;
  const entry = read({ id, timestamp, from: group ?? from, participant: from });
  return holding(entry, { type: 'call', call: defined({ video: flagAt(payload, 'isVideo'), missed }) });
}

/** Takes a webhook's body or a bare payload. Gives undefined for an event that is about no message. */
export function readRecord(record: unknown, index: number, options: WahaOptions): Entry | Change | undefined {
  const event = textAt(record, 'event');
  if (event !== undefined && !EVENTS.has(event)) return undefined;
  const given = event === undefined ? record : memberAt(record, 'payload');
  const payload = isRecord(given) ? given : {};
  const sentAt = event === undefined ? undefined : numberAt(record, 'timestamp');
  const readAt = (time: (own?: number) => number | undefined) => (message: unknown) =>
    readMessage(
      { ...(isRecord(message) && message), timestamp: time(numberAt(message, 'timestamp')) },
      index,
      options,
    );
  const read = readAt((own) => own ?? sentAt);
  // WEBJS dates a change as the message that it changes, which may be of another day.
  const readChange = readAt((own) => sentAt ?? own);

  if (event === 'message.edited' || payload.editedMessageId) return edit(payload, readChange);
  if (event === 'message.revoked' || payload.after) return deletion(payload, readChange);
  if (payload.vote) return vote(payload, event === 'poll.vote.failed', read);
  if (event?.startsWith('call.') || 'isVideo' in payload) return call(payload, MISSED.get(event ?? ''), read);
  return read(payload);
}
