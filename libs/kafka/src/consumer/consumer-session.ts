import { setMaxListeners } from 'node:events';
import { pause } from '@cis/runtime/core';
import type { Cluster } from 'kafkajs';
import { Changes } from '../client/changes';
import { kafkaFailureClassOf, failureFields } from '../client/failures';
import { KafkaClient, withDeadline } from '../client/kafka-client';
import { logOffsets, partitionName } from '../client/partitions';
import { Fetcher } from '../fetch/fetcher';
import type { ConsumerContext } from './consumer.types';
import { Dispatcher } from './dispatcher';
import { AssignedPartitions } from './assigned-partitions';
import { Isolation } from './isolation';
import { LookAhead } from './look-ahead';
import { Membership } from './membership';
import type { OwnedPartition } from './owned-partition';

type Target = OwnedPartition | LookAhead;

/** Each of a drain's last two steps, the final commit and leaving the group, may take this long. */
const CLOSING_STEP_MS = 5000;
const LAG_REFRESH_MS = 10_000;

/** A session lasts from joining the consumer group, through any reconnections, to the end of a drain. */
export class ConsumerSession {
  /** The names of the partitions that cannot be fetched, while others may be. */
  unreachable: string[] = [];

  private readonly changes = new Changes();
  private readonly draining = new AbortController();
  private readonly assignment: AssignedPartitions;
  private readonly membership: Membership;
  private readonly dispatcher: Dispatcher;

  constructor(
    private readonly context: ConsumerContext,
    private readonly onRestart: (failureClass: string) => void,
    onOffsetReset: () => void,
  ) {
    setMaxListeners(0, this.draining.signal);
    this.assignment = new AssignedPartitions(context, this.changes, onOffsetReset);
    this.membership = new Membership(context, this.assignment, this.changes);
    const isolation = new Isolation(context, this.changes, this.draining.signal, this.membership);
    this.dispatcher = new Dispatcher(context, this.assignment, this.changes, this.draining.signal, isolation);
  }

  get ready(): boolean {
    return this.membership.connected && !this.draining.signal.aborted;
  }

  get inFlight(): number {
    return this.dispatcher.inFlight;
  }

  get lag(): number {
    return this.assignment.partitions.reduce((sum, { lag }) => sum + lag, 0);
  }

  get oldestWaitingTimestampMs(): number {
    return Math.min(...this.assignment.partitions.map((partition) => partition.oldestWaitingTimestampMs));
  }

  beginDrain(): void {
    this.draining.abort();
  }

  /**
   * Resolves when a drain has ended. `mustDrain` is asked before each record, so none starts after a quiesce
   * begins.
   */
  async run(mustDrain: () => boolean): Promise<void> {
    const ended = new AbortController();
    const connected = this.stayConnected(ended.signal);
    try {
      await this.dispatcher.run(() => {
        if (mustDrain()) this.beginDrain();
        return this.membership.settled && !this.draining.signal.aborted;
      });
      await this.drain();
    } finally {
      ended.abort();
      await connected;
      await this.leave();
    }
  }

  private async drain(): Promise<void> {
    const { logger, options } = this.context;
    logger.info('kafka_consumer_draining', { in_flight: this.inFlight });
    const done = () => this.inFlight === 0 && !this.assignment.needCommit;
    await this.changes.until(done, AbortSignal.timeout(options.drainTimeoutMs));
    if (this.inFlight > 0) logger.warn('kafka_consumer_drain_timed_out', { in_flight: this.inFlight });
    for (const partition of this.assignment.partitions) {
      partition.abortWork();
      partition.history.clearStarts();
    }
    this.changes.notify();
    await this.changes.until(
      () => done() && !this.membership.awaitsMemberId,
      AbortSignal.timeout(CLOSING_STEP_MS),
    );
  }

  private async leave(): Promise<void> {
    const { logger, settings } = this.context;
    this.membership.resign();
    // Leaving uses a new connection, because the old one may have been stuck behind a join.
    const client = new KafkaClient(settings);
    try {
      await withDeadline(
        CLOSING_STEP_MS,
        this.membership.leave(() => client.cluster(this.context.options.topics)),
      );
    } catch (error) {
      logger.warn('kafka_consumer_leave_failed', failureFields(error));
    } finally {
      client.close();
    }
    logger.info('kafka_consumer_stopped');
  }

  private async stayConnected(ended: AbortSignal): Promise<void> {
    const { logger, settings } = this.context;
    for (let attempt = 1; !ended.aborted; attempt++) {
      const startedAt = performance.now();
      const failure = await this.connectOnce(ended);
      if (!failure) return;
      const lasted = performance.now() - startedAt > settings.BROKER_KAFKA_HEARTBEAT_INTERVAL_MS;
      if (failure.wasConnected && lasted) attempt = 1;

      const failureClass = kafkaFailureClassOf(failure.error);
      const delayMs = settings.backoffMs(attempt);
      logger.warn(failureClass, failureFields(failure.error));
      logger.warn('kafka_consumer_restart_scheduled', { reason: failureClass, attempt, delay_ms: delayMs });
      this.onRestart(failureClass);
      await pause(delayMs, ended);
    }
  }

  /** Works on one set of connections until the session ends, or until the first failure, which it returns. */
  private async connectOnce(
    ended: AbortSignal,
  ): Promise<{ error: unknown; wasConnected: boolean } | undefined> {
    const { settings, options } = this.context;
    const over = new AbortController();
    const outcome = Promise.withResolvers<undefined>();
    ended.addEventListener('abort', () => outcome.resolve(undefined), { signal: over.signal });
    let client: KafkaClient | undefined;
    let attending: Promise<void> | undefined;
    try {
      client = new KafkaClient(settings, settings.BROKER_KAFKA_CONSUMER_REQUEST_TIMEOUT_MS);
      const cluster = await Promise.race([client.cluster(options.topics), outcome.promise]);
      if (!cluster) return undefined;
      attending = this.membership.attend(cluster, over.signal, outcome.reject);
      const fetching = this.fetcher(cluster).run(over.signal);
      await Promise.race([outcome.promise, attending, fetching, this.trackLag(cluster, over.signal)]);
      return undefined;
    } catch (error) {
      return { error, wasConnected: this.membership.connected };
    } finally {
      over.abort();
      client?.close();
      // Closing the client fails the membership loop's request. That loop has to end before another one starts.
      await attending?.catch(() => undefined);
      this.membership.connected = false;
    }
  }

  private fetcher(cluster: Cluster): Fetcher<Target> {
    const source = {
      targets: () =>
        this.membership.settled && !this.draining.signal.aborted
          ? this.assignment.partitions.map(({ fetchTarget }) => fetchTarget)
          : [],
      outOfRange: (target: Target, startOffset: number) =>
        target instanceof LookAhead ? target.giveUp() : this.assignment.outOfRange(target, startOffset),
      unreachable: (partitions: Target[]) => this.noteUnreachable(partitions.map(partitionName)),
    };
    return new Fetcher(cluster, source, this.changes, this.context.settings);
  }

  private noteUnreachable(partitions: string[]): void {
    if (partitions.some((name) => !this.unreachable.includes(name)))
      this.context.logger.warn('kafka_partitions_unreachable', { partitions });
    this.unreachable = partitions;
  }

  /** A paused partition is not fetched, so nothing else would tell how far behind it falls. */
  private async trackLag(cluster: Cluster, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      const paused = this.assignment.partitions.filter((partition) => partition.paused);
      // A figure that is out of date is no reason to give up the connections to the other leaders.
      const logEnd = await logOffsets(cluster, paused, 'end').catch(() => undefined);
      if (logEnd) for (const partition of paused) partition.endOffset = logEnd(partition);
      await pause(LAG_REFRESH_MS, signal);
    }
  }
}
