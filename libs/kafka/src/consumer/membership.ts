import { pause } from '@cis/runtime/core';
import type { Cluster } from 'kafkajs';
import type { Changes } from '../client/changes';
import { isFailure, SessionExpiredError } from '../client/failures';
import { withDeadline } from '../client/kafka-client';
import { type Coordinator, findCoordinator } from '../client/kafkajs-internals';
import { partitionsOf } from '../client/partitions';
import type { ConsumerContext } from './consumer.types';
import { assignGroup, decodeAssignment, encodeSubscription } from './group-protocol';
import type { AssignedPartitions } from './assigned-partitions';

/** The records that finish within this time share one commit. */
const COMMIT_SPACING_MS = 25;
/** A session timer that fires later than this was held up by the process itself, perhaps by a record. */
const FROZEN_AFTER_MS = 1000;
/** A link that has just cost one session is likely to cost the next. */
const UNSTEADY_FOR_MS = 5 * 60_000;
const REBALANCING = ['REBALANCE_IN_PROGRESS', 'ILLEGAL_GENERATION'];

/**
 * Keeps this process in the consumer group. One loop joins, heartbeats and commits, so a commit never races a
 * rebalance. Membership outlives a connection: it is lost only when the session times out, or Kafka says so.
 */
export class Membership {
  /** This is true once the coordinator has accepted a heartbeat on the present connection. */
  connected = false;

  private memberId = '';
  /** Clearing the generation makes the loop join the group again. */
  private generation?: number;
  private joining = false;
  private rebalanceStartedAt?: number;
  /** Only the leader keeps this count, because it has to notice new partitions for the group. */
  private assignedPartitionCount?: number;
  private sessionEndsAt = 0;
  private unsteadyUntil = 0;
  private sessionTimer?: NodeJS.Timeout;
  private onSessionExpired?: (error: Error) => void;

  constructor(
    private readonly context: ConsumerContext,
    private readonly assignment: AssignedPartitions,
    private readonly changes: Changes,
  ) {}

  /**
   * Tells whether this member surely still owns its partitions. It checks the clock too, since a process that
   * was frozen resumes before its timers fire.
   */
  get settled(): boolean {
    return this.connected && this.generation !== undefined && performance.now() < this.sessionEndsAt;
  }

  /** Tells whether this member has lately lost its session while the process was responsive. */
  get unsteady(): boolean {
    return performance.now() < this.unsteadyUntil;
  }

  /** Without its id a member cannot leave, and if it stopped now the group would wait a whole session for it. */
  get awaitsMemberId(): boolean {
    return this.joining && this.memberId === '';
  }

  /** Runs until the signal aborts or the connection fails. */
  async attend(
    cluster: Cluster,
    signal: AbortSignal,
    onSessionExpired: (error: Error) => void,
  ): Promise<void> {
    this.onSessionExpired = onSessionExpired;
    const coordinator = await findCoordinator(cluster, this.context.options.groupId);
    let heartbeatAt = 0;
    while (!signal.aborted) {
      try {
        if (this.generation === undefined) {
          await this.join(cluster, coordinator);
          heartbeatAt = 0;
        } else if (performance.now() >= heartbeatAt) {
          heartbeatAt = performance.now() + this.context.settings.BROKER_KAFKA_HEARTBEAT_INTERVAL_MS;
          await this.beat(cluster, coordinator, this.generation);
        } else if (this.assignment.needCommit) {
          await this.assignment.commit(coordinator, this.memberId, this.generation);
          await pause(COMMIT_SPACING_MS, signal);
        } else {
          await this.changes.next(signal, Math.ceil(heartbeatAt - performance.now()));
        }
      } catch (error) {
        await this.recover(error, coordinator);
      }
    }
  }

  /** Gives up the partitions. With `leave`, the group hands them on at once. */
  resign(): void {
    clearTimeout(this.sessionTimer);
    this.revoke('leaving');
    this.assignment.dropAll();
  }

  async leave(connect: () => Promise<Cluster>): Promise<void> {
    if (this.memberId === '') return;
    const { groupId } = this.context.options;
    const coordinator = await findCoordinator(await connect(), groupId);
    await coordinator.leaveGroup({ groupId, memberId: this.memberId });
  }

  private async recover(error: unknown, coordinator: Coordinator): Promise<void> {
    const { generation } = this;
    if (isFailure(error, 'UNKNOWN_MEMBER_ID')) {
      this.memberId = '';
      this.expireSession();
      // This error is expected at the first join after an outage, so it causes no further back-off.
      if (generation === undefined) return;
    }
    if (!isFailure(error, ...REBALANCING)) throw error;
    this.revoke('rebalance');
    if (generation === undefined) return;
    // A suspect that goes to another member in mid-work has not ended this process.
    for (const { history } of this.assignment.partitions) history.withdraw();
    // Kafka takes commits until all have rejoined. What it refuses stays pending, or is reported as lost.
    await this.assignment.commit(coordinator, this.memberId, generation).catch(() => undefined);
  }

  private async beat(cluster: Cluster, coordinator: Coordinator, groupGenerationId: number): Promise<void> {
    const { groupId, topics } = this.context.options;
    const sentAt = performance.now();
    await coordinator.heartbeat({ groupId, groupGenerationId, memberId: this.memberId });
    this.renewSession(sentAt);
    this.watchSession();
    this.connected = true;
    this.changes.notify();

    await cluster.refreshMetadataIfNecessary();
    if (partitionsOf(cluster, topics).length > (this.assignedPartitionCount ?? Infinity))
      this.revoke('new_partitions');
  }

  private async join(cluster: Cluster, coordinator: Coordinator): Promise<void> {
    const { settings, options } = this.context;
    const { groupId, topics } = options;
    const sessionTimeout = settings.BROKER_KAFKA_SESSION_TIMEOUT_MS;
    // Kafka does not expire a member while it keeps that member's join waiting.
    clearTimeout(this.sessionTimer);
    this.joining = true;
    try {
      // The others rejoin within a heartbeat or expire within a session, so a longer silence is a dead link.
      const { generationId, memberId, leaderId, members } = await withDeadline(
        Math.min(sessionTimeout + settings.BROKER_KAFKA_CONSUMER_REQUEST_TIMEOUT_MS, 2 ** 31 - 1),
        coordinator.joinGroup({
          groupId,
          memberId: this.memberId,
          sessionTimeout,
          rebalanceTimeout: settings.BROKER_KAFKA_MAX_POLL_INTERVAL_MS,
          groupProtocols: [encodeSubscription(topics, this.assignment.names)],
        }),
      );
      this.memberId = memberId;
      this.renewSession(performance.now());
      await cluster.refreshMetadata();
      const leads = memberId === leaderId;
      const groupAssignment = leads ? await assignGroup(cluster, members) : [];
      this.assignedPartitionCount = leads ? partitionsOf(cluster, topics).length : undefined;
      const { memberAssignment } = await coordinator.syncGroup({
        groupId,
        generationId,
        memberId,
        groupAssignment,
      });
      this.renewSession(performance.now());
      const lost = await this.assignment.assign(decodeAssignment(memberAssignment), coordinator);
      this.generation = generationId;
      this.logJoin(lost);
    } finally {
      this.joining = false;
      if (this.memberId !== '') this.watchSession();
      this.changes.notify();
    }
  }

  private logJoin(lost: string[]): void {
    const { logger } = this.context;
    const fields = { generation: this.generation, partitions: this.assignment.names };
    if (this.rebalanceStartedAt === undefined) {
      logger.info('kafka_consumer_group_joined', fields);
      return;
    }
    logger.info('kafka_consumer_group_rejoined', {
      ...fields,
      lost_partitions: lost,
      rebalance_duration_ms: Math.round(performance.now() - this.rebalanceStartedAt),
    });
  }

  private revoke(reason: 'rebalance' | 'new_partitions' | 'session_expired' | 'leaving'): void {
    if (this.generation === undefined) return;
    this.generation = undefined;
    this.rebalanceStartedAt = performance.now();
    this.context.logger.info('kafka_consumer_partitions_revoked', {
      reason,
      partitions: this.assignment.names,
    });
  }

  private renewSession(from: number): void {
    this.sessionEndsAt = from + this.context.settings.BROKER_KAFKA_SESSION_TIMEOUT_MS;
  }

  private watchSession(): void {
    clearTimeout(this.sessionTimer);
    const expire = () => {
      this.expireSession();
      this.onSessionExpired?.(new SessionExpiredError());
    };
    this.sessionTimer = setTimeout(expire, Math.max(0, this.sessionEndsAt - performance.now()));
  }

  private expireSession(): void {
    clearTimeout(this.sessionTimer);
    const now = performance.now();
    if (now < this.sessionEndsAt + FROZEN_AFTER_MS) this.unsteadyUntil = now + UNSTEADY_FOR_MS;
    this.revoke('session_expired');
    this.assignment.dropAll();
  }
}
