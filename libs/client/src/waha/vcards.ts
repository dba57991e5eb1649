import type { SharedContact } from '@cis/contracts';
import { defined, lines } from './fields';

/** These frame the card, repeat its name, or hold a picture. */
const WITHOUT_WORDS = new Set(['BEGIN', 'END', 'VERSION', 'PRODID', 'PHOTO', 'X-ABLABEL']);

function propertiesOf(card: string): { name: string; value: string }[] {
  return card
    .replace(/\r?\n[ \t]/g, '')
    .split(/\r?\n/)
    .map((line) => {
      const colon = line.indexOf(':');
      const name = line.slice(0, Math.max(colon, 0)).split(';', 1)[0]?.split('.').at(-1) ?? '';
      const value = line
        .slice(colon + 1)
        .replace(/\\(.)/g, (_, next: string) => (/n/i.test(next) ? '\n' : next));
      return { name: name.toUpperCase(), value: value.trim() };
    })
    .filter(({ name, value }) => value !== '' && !WITHOUT_WORDS.has(name));
}

/** A message has room for one contact, so several cards become one that has all their names and numbers. */
export function contactIn(cards: string[]): SharedContact | undefined {
  if (cards.length === 0) return undefined;
  const properties = cards.flatMap((card) => {
    const own = propertiesOf(card);
    return own.some(({ name }) => name === 'FN') ? own.filter(({ name }) => name !== 'N') : own;
  });
  const valuesOf = (wanted: (name: string) => boolean) =>
    properties.filter(({ name }) => wanted(name)).map(({ value }) => value);
  return defined({
    name: valuesOf((name) => name === 'FN').join(', ') || undefined,
    phones: valuesOf((name) => name === 'TEL'),
    note: lines(valuesOf((name) => name !== 'FN' && name !== 'TEL').join('\n')),
  });
}
