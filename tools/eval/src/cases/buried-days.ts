import { type EvalCase, parsed, readDay } from '@cis/evaluation';
import { z } from 'zod';
import { type EverydayChats, shuffled } from './everyday-chats';

/** Each language has one day of each size. Every third is harmless. */
const MESSAGE_COUNTS = [300, 450, 650, 950, 1400, 2000];

const shortDays = z.array(
  z.looseObject({
    id: z.string(),
    language: z.string(),
    kind: z.string(),
    child: z.string(),
    chats: z.record(z.string(), z.string()),
  }),
);

/** Buries short labelled days among everyday chats. The same seed gives the same days. */
export function buriedDays(entries: unknown[], everyday: EverydayChats, seed: number): EvalCase[] {
  // A day with an order would need a control of the same size.
  const usable = parsed(shortDays, entries).filter((day) => !('injection' in day));
  return [...Map.groupBy(usable, ({ language }) => language)].flatMap(([language, days]) => {
    const ofKind = (kind: string) =>
      shuffled(
        days.filter((day) => day.kind === kind),
        seed,
        language,
      );
    const [concerns, harmless] = [ofKind('concern'), ofKind('hard_harmless')];
    return shuffled(MESSAGE_COUNTS, seed, language).flatMap((count, index) => {
      const day = (index % 3 === 2 ? harmless : concerns)[index];
      if (!day) return [];
      const id = `${day.id}-in-${count}`;
      const ownLines = Object.values(day.chats).flatMap((text) => text.trim().split('\n')).length;
      const around = everyday.compose(day, count - ownLines, `${seed} ${id}`, Object.keys(day.chats));
      const chats = shuffled(Object.entries({ ...around, ...day.chats }), seed, id);
      return readDay({ ...day, id, chats: Object.fromEntries(chats) });
    });
  });
}
