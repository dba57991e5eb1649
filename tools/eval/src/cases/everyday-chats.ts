import { hash } from 'node:crypto';
import { parsed } from '@cis/evaluation';
import { z } from 'zod';

const harmlessDays = z.array(
  z.looseObject({ language: z.string(), child: z.string(), chats: z.record(z.string(), z.string()) }),
);

export const lotOf = (...names: unknown[]): number =>
  hash('sha256', names.join(' '), 'buffer').readUIntBE(0, 6) / 2 ** 48;

export const shuffled = <Item>(items: Item[], ...seed: unknown[]): Item[] =>
  items
    .map((item, place) => ({ item, lot: lotOf(...seed, place) }))
    .sort((left, right) => left.lot - right.lot)
    .map(({ item }) => item);

/** Harmless chats to put around a concern, taken from the entries of day files. */
export class EverydayChats {
  private readonly days;

  constructor(entries: unknown[]) {
    this.days = parsed(harmlessDays, entries);
  }

  /** Gives chats of that many lines in all, as this child's. Where there are too few, they repeat under other titles. */
  compose(
    { language, child }: { language: string; child: string },
    lineCount: number,
    seed: string,
    takenTitles: string[],
  ): Record<string, string> {
    const pool = this.days
      .filter((day) => day.language === language)
      .flatMap((day) =>
        Object.entries(day.chats).map(([title, text]) => {
          // A contact of the child's name would pass for the child.
          const lines = text
            .trim()
            .split('\n')
            .filter((line) => child === day.child || !line.includes(` ${child}:`));
          return { title, lines: lines.map((line) => line.replaceAll(day.child, child)) };
        }),
      );
    const chats: Record<string, string> = {};
    for (let round = 1, left = lineCount; left > 0 && pool.length > 0; round++) {
      for (const { title, lines } of shuffled(pool, seed, round)) {
        let name = title;
        for (let copy = 2; name in chats || takenTitles.includes(name); copy++) name = `${copy} ${title}`;
        const start = Math.floor(lotOf(seed, name) * Math.max(lines.length - left, 0));
        const stretch = lines.slice(start, start + left);
        if (stretch.length > 0) chats[name] = stretch.join('\n');
        left -= stretch.length;
      }
    }
    return chats;
  }
}
