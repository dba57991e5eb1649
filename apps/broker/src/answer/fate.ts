import type { ArtifactKind, ReportNotice } from '@cis/contracts';
import type { CisError, FlowArtifactRef, MediaResult } from '@cis/contracts/core';
import type { AddressedRecord } from '../intake/parsed-record';

export interface Message {
  topic: string;
  key: string | null;
  value: object;
}

/** A report or a preview may not fit a Kafka record, so it comes with the forms that can stand in for it. */
export interface LargeAnswer {
  /** The answer is stored under this record's run, and erased with it. */
  record: AddressedRecord;
  inline: Message;
  /** Past the inline limit this answer goes by reference or fails, even if Kafka would take it. */
  inlineLimitBinds?: boolean;
  /** This part is uploaded when the answer goes by reference. */
  stored: { kind: ArtifactKind; body: object };
  byReference: (ref: FlowArtifactRef) => Message;
  /** Builds the failure that is published when Kafka takes neither form. */
  tooLarge: (error: CisError) => { answer: Message; diagnostics?: Message[] };
}

/** Says what is to become of a record. The `outcome` names the reason in logs and metrics. */
export type Fate =
  | {
      kind: 'publish';
      outcome: string;
      answer: Message | LargeAnswer;
      diagnostics?: Message[];
      media?: MediaResult[];
      notices?: ReportNotice[];
    }
  | { kind: 'dead_letter'; outcome: string; error: CisError; answer?: Message; diagnostics?: Message[] }
  | { kind: 'drop'; outcome: string }
  | { kind: 'leave_uncommitted'; outcome: string; handOverAgain: boolean };
