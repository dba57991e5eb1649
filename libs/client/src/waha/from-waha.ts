import { MESSAGE_DETAILS_V1, type Sender } from '@cis/contracts';
import { CisError } from '@cis/contracts/core';
import type { CisConversation } from '../types';
import { ChatLog } from './chat-log';
import { defined, textAt, textsIn } from './fields';
import { accountOf, chatTypeOf } from './ids';
import type { Entry } from './read-message';
import { type Change, readRecord } from './read-record';
import type { WahaConversion, WahaIssue, WahaOptions } from './waha.types';

const MACHINE_NAME = /^[\w.]{1,64}$/;

const isChange = (entry: Entry): entry is Change => 'kind' in entry;
const suffixOf = (account: string) => account.slice(account.indexOf('@'));
const timeOf = ({ timestamp }: { timestamp: string }) => Date.parse(timestamp);

/** Two accounts' records in one request would put one child's chats into another's report. */
function ownAccounts(records: unknown[], entries: Entry[], { ownIds = [] }: WahaOptions): Set<string> {
  const [phones = [], hidden = []] = ['id', 'lid'].map((name) => textsIn(records, 'me', name).map(accountOf));
  if (new Set(phones).size > 1) throw new CisError('waha_accounts_mixed');
  const authors = entries.flatMap(
    ({ message, author }) => (message.sender.role === 'monitored' && author) || [],
  );
  return new Set([...ownIds.map(accountOf), ...phones, ...hidden, ...authors]);
}

/** The child has a phone number and a hidden id. Where only one is known, an account of the other kind may be theirs. */
function senderOf(account: string, chatId: string, own: Set<string>): Sender | undefined {
  if (own.has(account)) return { role: 'monitored', id: account };
  const isOther = account === chatId || [...own].some((id) => suffixOf(id) === suffixOf(account));
  return isOther ? { role: 'contact', id: account } : undefined;
}

function conversationOf(id: string, log: ChatLog, own: Set<string>, options: WahaOptions): CisConversation {
  const type = chatTypeOf(id);
  const messages = log
    .messages((account) => senderOf(account, id, own))
    .sort((a, b) => timeOf(a) - timeOf(b));
  const chosen = type === 'direct' ? messages.findLast(({ sender }) => sender.name)?.sender.name : undefined;
  return { chat: defined({ id, type, name: options.chatName?.(id) ?? chosen }), messages };
}

/**
 * Turns one account's records into conversations. A record is a webhook's body, or a message of WAHA's API, from
 * any of its engines. Each becomes a message, changes one, or is named among the issues.
 */
export function fromWaha(input: Iterable<unknown>, options: WahaOptions = {}): WahaConversion {
  const records = [...input];
  const leftOut: WahaIssue[] = [];
  const entries = records.flatMap((record, index) => {
    const entry = readRecord(record, index, options);
    if (!entry) leftOut.push({ index, reason: 'event_left_out', name: textAt(record, 'event') });
    return entry ?? [];
  });
  const own = ownAccounts(records, entries, options);

  const logs = [...Map.groupBy(entries, ({ chatId }) => chatId)].map(([id, ofChat]) => {
    const log = new ChatLog();
    for (const entry of ofChat) if (!isChange(entry)) log.add(entry);
    // Webhooks arrive in any order.
    const changes = ofChat.filter(isChange).sort((a, b) => timeOf(a.message) - timeOf(b.message));
    for (const change of changes) log.apply(change);
    return { id, log };
  });
  const conversations = logs.map(({ id, log }) => conversationOf(id, log, own, options));
  const issues = logs
    .flatMap(({ log }) => log.entries)
    .flatMap(({ index, issues }) => issues.map((issue): WahaIssue => ({ index, ...issue })))
    .concat(leftOut)
    .map(({ name, ...issue }) =>
      defined({ ...issue, name: name && MACHINE_NAME.test(name) ? name : undefined }),
    )
    .sort((a, b) => a.index - b.index);
  return { chats: { message_details_version: MESSAGE_DETAILS_V1, conversations }, issues };
}
