import type { Health, Lifecycle } from '@cis/runtime';
import type { EventLog } from '@cis/runtime/core';
import type { KafkaRecord } from '../fetch/records';
import type { KafkaSettings } from '../kafka.settings';
import type { DefectStreak } from './defect-streak';

export interface InboundRecord extends KafkaRecord {
  /** The count starts at 1, and rises each time that this process hands the record over again. */
  attempt: number;
  /** This aborts when the partition is lost or the drain's time is spent. The handler must then stop at once. */
  signal: AbortSignal;
  /**
   * This aborts when shutdown or a quiesce begins. The handler should finish, or release a record that may
   * take long.
   */
  draining: AbortSignal;
  /**
   * A handler that will only wait from now on calls this, so that another record can start in its place. It
   * returns false while BROKER_KAFKA_MAX_WAITING_RECORDS have done so.
   */
  freeSlot?: () => boolean;
  /** A handler that only waits and keeps its slot calls this. Only a record that overtakes a flood may use it. */
  lendSlot?: () => void;
  /**
   * The process has ended again and again on this record, so the handler must not work on it. If even that ends
   * the process, the record comes `unread`.
   */
  poison?: boolean;
  /** Runs a wait that may be long. An end of the process during it is not counted against the record. */
  whileWaiting?: <Result>(wait: () => Promise<Result>) => Promise<Result>;
  /**
   * A handler asks this before it sets a record aside for a defect. False means that the release seems to be at
   * fault: the consumer has halted, and the handler answers `retry`.
   */
  maySetAside?: (sender: string | undefined) => boolean;
  /** A handler calls this when a record has gone through all of its steps, which shows that the release works. */
  noteSuccess?: (sender: string) => void;
}

/**
 * - `commit`: the record is finished.
 * - `retry`: it backs off alone and is handed over again. During a drain it is released.
 * - `release`: it stays uncommitted, and is not handed over again before the next rebalance or restart.
 */
export type Disposition = 'commit' | 'retry' | 'release';

export type RecordHandler = (record: InboundRecord) => Promise<Disposition>;

export interface KafkaConsumerOptions {
  groupId: string;
  topics: readonly string[];
  /** The default is BROKER_KAFKA_MAX_POLL_RECORDS. */
  maxInFlight?: number;
  drainTimeoutMs: number;
  /** This event is logged for each finished record whose partition was lost before its commit. */
  commitLostEvent?: string;
  /** When this is true, the quiesce marker drains the consumer and keeps it from starting again. */
  honourQuiesce?: boolean;
  /** When this is true, records that end the process are looked for. The handler must heed `poison`. */
  findPoison?: boolean;
  /** Counts of crashes and defects hold for one build, named by a word. The default is the main script's digest. */
  build?: string;
  /** Such a record does not wait behind a backlog. This is asked of every record, so it must be quick and not throw. */
  isUrgent?: (record: KafkaRecord) => boolean;
  /** With this, a sender's flood does not hold up the others. Like `isUrgent`, it must be quick and not throw. */
  senderOf?: (record: KafkaRecord) => string | undefined;
}

type WithoutDefault = 'isUrgent' | 'senderOf';

export interface ConsumerContext {
  options: Required<Omit<KafkaConsumerOptions, WithoutDefault>> & Pick<KafkaConsumerOptions, WithoutDefault>;
  settings: KafkaSettings;
  logger: EventLog;
  lifecycle: Pick<Lifecycle, 'stopping' | 'fail'>;
  health: Pick<Health, 'watch' | 'failing'>;
  streak: DefectStreak;
  handle: RecordHandler;
}
