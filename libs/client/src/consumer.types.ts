import type { RequestAddress } from '@cis/contracts';
import type { CisError } from '@cis/contracts/core';
import type { Ticket } from './ticket';
import type { Place, VerifiedResult } from './types';

/** A record that no further try would verify. Its ids are only what it claims. */
export interface Rejection extends Place, Partial<RequestAddress> {
  error: CisError;
}

/** A record is committed once its callback has returned. If a callback throws, the record comes again later. */
export interface ResultConsumer {
  /** Replicas with the same group share the results. A new group starts at the oldest. */
  groupId: string;
  /** Looks up what was stored when the request was sent. */
  findTicket: (ids: RequestAddress) => Promise<Ticket | null | undefined> | Ticket | null | undefined;
  /** The signal aborts when the record's partition has gone to another replica. */
  onResult: (result: VerifiedResult, context: { ticket: Ticket; signal: AbortSignal }) => unknown;
  onRejected: (rejection: Rejection) => unknown;
  /** How many records are handled at once. The default is 10. */
  concurrency?: number;
  /** The numbers of the contract versions whose topics are read. The default is all. */
  versions?: readonly number[];
  /** Aborting lets the callbacks under way finish, commits, and leaves the group. */
  signal?: AbortSignal;
}
