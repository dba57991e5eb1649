import type { Sender } from '@cis/contracts';
import type { CisMessage } from '../types';
import { defined } from './fields';
import { partsOfId } from './ids';
import { type Entry, isUnreadContent } from './read-message';
import type { Change } from './read-record';

interface Held extends Entry {
  /** Every text that the message has had before its present one, the oldest first. */
  earlier: Set<string>;
}

const isUnread = ({ issues }: Entry) => issues.some(isUnreadContent);

const isSameAuthor = ({ message: { sender: one } }: Entry, { message: { sender: other } }: Entry) =>
  one.role === other.role && (one.role === 'monitored' || one.id === other.id);

/** One chat's messages, with the repeats, edits and deletions of each folded into it. */
export class ChatLog {
  private readonly byId = new Map<string, Held>();
  private readonly byKey = new Map<string, Held>();

  get entries(): Entry[] {
    return [...this.byId.values()];
  }

  /** WAHA sends a message as `message` and as `message.any`, and again once it has decrypted or downloaded it. */
  add(entry: Entry): Held {
    const { id, text, call } = entry.message;
    const held = this.byId.get(id);
    if (!held) {
      const added = { ...entry, earlier: new Set<string>() };
      const { key } = partsOfId(id);
      if (!this.byKey.has(key)) this.byKey.set(key, added);
      this.byId.set(id, added);
      return added;
    }
    const first = held.message;
    if (isUnread(held) && !isUnread(entry)) Object.assign(held, entry, { message: { ...entry.message } });
    if (call) {
      // NOWEB and GOWS may report the end of a call that was answered as a rejection.
      const missed = first.call?.missed === false ? false : (call.missed ?? first.call?.missed);
      held.message.call = defined({ video: first.call?.video ?? call.video, missed });
    }
    held.message.text = first.text;
    if (entry.message.deleted) held.message.deleted = true;
    if (text) this.rewrite(held, text);
    return held;
  }

  /** Only its author can edit a message. A group's admin can delete it too. */
  apply(change: Change): void {
    const { kind, key, textBefore, message } = change;
    const found = this.byKey.get(key);
    const fits = found && (kind === 'deletion' || (message.text && isSameAuthor(found, change)));
    // WEBJS gives a change the id of its message.
    const id = found && !fits ? `${kind}_${message.id}` : message.id;
    const held = fits ? found : this.add({ ...change, message: { ...message, id } });
    if (!found) this.byKey.set(key, held);
    if (textBefore) held.earlier.add(textBefore);
    if (kind === 'deletion') held.message.deleted = true;
    else if (message.text) this.rewrite(held, message.text);
  }

  /** `senderOf` tells who an account is, where the quoted message is not at hand. */
  messages(senderOf: (account: string) => Sender | undefined): CisMessage[] {
    return [...this.byId.values()].map(({ message, earlier, answers, issues }) => {
      const text = message.deleted ? undefined : (message.text ?? undefined);
      const before = [...earlier, message.text].filter((each) => each && each !== text);
      const target = answers?.key === undefined ? undefined : this.byKey.get(answers.key)?.message;
      const sender = target?.sender ?? (answers?.author === undefined ? undefined : senderOf(answers.author));
      if (answers?.hasFile && !target) issues.push({ reason: 'quoted_file_left_out' });
      return defined({
        ...message,
        text,
        previous_text: [...new Set(before)].join('\n') || undefined,
        reply_to: target?.id ?? answers?.key,
        quoted: (answers?.text ?? answers?.author) ? defined({ text: answers.text, sender }) : undefined,
      });
    });
  }

  private rewrite({ message, earlier }: Held, text: string): void {
    if (message.text && message.text !== text) {
      earlier.add(message.text);
      message.edited = true;
    }
    message.text = text;
  }
}
