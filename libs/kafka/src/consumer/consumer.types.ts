import type { Lifecycle, Logger } from '@cis/runtime';
import type { KafkaRecord } from '../fetch/records';
import type { KafkaSettings } from '../kafka.settings';

export interface InboundRecord extends KafkaRecord {
  /** 1 at first, and one more each time that this process hands the record over again. */
  attempt: number;
  /** Aborted when the partition is lost or the drain's time is spent: stop at once. */
  signal: AbortSignal;
  /** Aborted when shutdown or a quiesce begins: finish, or release a wait that may be long. */
  draining: AbortSignal;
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
  /** By default, BROKER_KAFKA_MAX_POLL_RECORDS. */
  maxInFlight?: number;
  drainTimeoutMs: number;
  /** Logged for each finished record whose partition was lost before its commit. */
  commitLostEvent?: string;
  /** Whether the quiesce marker drains the consumer and holds it back. */
  honourQuiesce?: boolean;
}

export interface ConsumerContext {
  options: Required<KafkaConsumerOptions>;
  settings: KafkaSettings;
  logger: Logger;
  lifecycle: Lifecycle;
  handle: RecordHandler;
}
