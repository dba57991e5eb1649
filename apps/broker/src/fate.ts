import type { MediaResult } from '@cis/contracts/core';

/** A message in its forms, from the best to the last resort. The first that Kafka takes is the one published. */
export interface Outgoing {
  topic: string;
  key: string | null;
  forms: AsyncIterable<object> | Iterable<object>;
}

/** What becomes of a record. */
export type Fate =
  | { kind: 'publish'; outcome: string; answer: Outgoing; diagnostics?: Outgoing[]; media?: MediaResult[] }
  | { kind: 'dead_letter'; outcome: string; letter: Outgoing; answer?: Outgoing; diagnostics?: Outgoing[] }
  | { kind: 'drop'; outcome: string }
  | { kind: 'leave_uncommitted'; outcome: string; handOverAgain: boolean };
