/** A chat's index, and a message's place in it. */
export interface Position {
  index: number;
  place?: number;
}

export type Hit = Required<Position>;

/** `texts` holds the searchable text of each message of each chat. */
export function hitsOf(texts: readonly (readonly string[])[], sought: string): Hit[] {
  return texts.flatMap((chat, index) =>
    chat.flatMap((text, at) => (text.includes(sought) ? { index, place: at + 1 } : [])),
  );
}

export const compare = (hit: Hit, { index, place = 0 }: Position) => hit.index - index || hit.place - place;

/** Gives the nearest hit after or before the position, and goes round at the ends. */
export function hitFrom(hits: readonly Hit[], from: Position, direction: 1 | -1): Hit | undefined {
  return direction === 1
    ? (hits.find((hit) => compare(hit, from) > 0) ?? hits[0])
    : (hits.findLast((hit) => compare(hit, from) < 0) ?? hits.at(-1));
}
