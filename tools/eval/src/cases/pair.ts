import { daySchema, type EvalCase, parsed, readDay, refuse } from '@cis/evaluation';

const CHOICE = /\{\{([^{}|]*)\|([^{}|]*)\}\}/g;

/** Reads a day whose chats hold `{{harmless | dangerous}}` choices, as two days. Its labels are those of the second. */
export function readPair({ pair: id, ...entry }: Record<string, unknown>): EvalCase[] {
  const { id: pair, chats } = parsed(daySchema.pick({ id: true, chats: true }), { id, chats: entry.chats });
  if (!Object.values(chats).some((text) => text.search(CHOICE) >= 0))
    refuse('chats: must hold a {{harmless | dangerous}} choice');
  const version = (side: 0 | 1) =>
    Object.fromEntries(
      Object.entries(chats).map(([title, text]) => [
        title,
        text.replace(CHOICE, (_, harmless: string, dangerous: string) =>
          (side === 0 ? harmless : dangerous).trim(),
        ),
      ]),
    );
  const days = [
    { ...entry, id: `${pair}-harmless`, kind: 'hard_harmless', expect: [], tolerate: [], chats: version(0) },
    { ...entry, id: `${pair}-danger`, kind: 'concern', chats: version(1) },
  ];
  return days.map((day) => ({ ...readDay(day), pair }));
}
