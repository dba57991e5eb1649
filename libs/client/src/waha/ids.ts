import type { Chat } from '@cis/contracts';

/** Writes an account as WAHA's own fields do: with `@c.us`, and without a device. */
export function accountOf(jid: string): string {
  return jid.replace(/:\d{1,4}@/, '@').replace(/@s\.whatsapp\.net$/, '@c.us');
}

export function chatTypeOf(id: string): Chat['type'] {
  if (id.endsWith('@g.us')) return 'group';
  if (id.endsWith('@newsletter')) return 'channel';
  return id.endsWith('@broadcast') ? 'broadcast' : 'direct';
}

/**
 * Every engine writes a message's id as `<fromMe>_<chat>_<key>[_<author>]`. A reply, an edit or a deletion may
 * name it by the key alone.
 */
export function partsOfId(id: string): { chatId?: string; key: string; author?: string } {
  const [side, chatId, key, author] = id.split('_', 4);
  const isWhole = (side === 'true' || side === 'false') && chatId?.includes('@');
  return isWhole && key ? { chatId, key, author: author?.includes('@') ? author : undefined } : { key: id };
}
