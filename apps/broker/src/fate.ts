import type { MediaResult } from '@cis/contracts/core';

/** A message in its forms, from the best to the last resort. The first that Kafka takes is the one published. */
export interface Outgoing {
  topic: string;
  key: string | null;
  forms: AsyncIterable<object> | Iterable<object>;
}

interface Publication {
  kind: 'publish';
  outcome: string;
  answer: Outgoing;
  diagnostics?: Outgoing[];
  /** Sent as well if a report goes out as its last resort, which is a failure. */
  lastResortDiagnostics?: Outgoing[];
  media?: MediaResult[];
}

/** What becomes of a record. */
export type Fate =
  | Publication
  | { kind: 'dead_letter'; outcome: string; letter: Outgoing; answer?: Outgoing; diagnostics?: Outgoing[] }
  | { kind: 'drop'; outcome: string }
  | { kind: 'leave_uncommitted'; outcome: string; handOverAgain: boolean };
