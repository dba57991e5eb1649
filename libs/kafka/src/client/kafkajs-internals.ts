// The parts of kafkajs that its published types leave out. The version is pinned.
import { createRequire } from 'node:module';
import type { Broker, GroupMember, GroupMemberAssignment, GroupState } from 'kafkajs';

const load = createRequire(__filename);

interface RequestQueue {
  pending: unknown[];
  scheduleCheckPendingRequests: (this: RequestQueue) => void;
}

/** kafkajs re-arms a zero-delay timer on every connection for ever, although only a queued request needs one. */
export function stopIdleTimer(): void {
  const { prototype } = load('kafkajs/src/network/requestQueue') as { prototype: RequestQueue };
  const schedule = prototype.scheduleCheckPendingRequests;
  prototype.scheduleCheckPendingRequests = function () {
    if (this.pending.length > 0) schedule.call(this);
  };
}

export const encodeRecord = load('kafkajs/src/protocol/recordBatch/record/v0') as (record: {
  offsetDelta: number;
  key: null;
  value: null;
  headers: Record<string, string>;
}) => { buffer: Buffer };

/** Thrown by a codec, it makes kafkajs keep the batches before this one and leave the rest unread. */
export const { KafkaJSPartialMessageError } = load('kafkajs/src/errors') as {
  KafkaJSPartialMessageError: new (message: string) => Error;
};

interface Member {
  groupId: string;
  memberId: string;
}

export interface Coordinator extends Pick<Broker, 'offsetCommit'> {
  joinGroup(
    request: Member & { sessionTimeout: number; rebalanceTimeout: number; groupProtocols: GroupState[] },
  ): Promise<{ generationId: number; leaderId: string; memberId: string; members: GroupMember[] }>;
  syncGroup(
    request: Member & { generationId: number; groupAssignment: GroupMemberAssignment[] },
  ): Promise<{ memberAssignment: Buffer }>;
  heartbeat(request: Member & { groupGenerationId: number }): Promise<unknown>;
  leaveGroup(request: Member): Promise<unknown>;
  offsetFetch(request: {
    groupId: string;
    topics: { topic: string; partitions: { partition: number }[] }[];
  }): Promise<{
    responses: {
      topic: string;
      partitions: { partition: number; offset: string; metadata: string | null }[];
    }[];
  }>;
}

export interface FetchedMessage {
  offset: string;
  timestamp: string;
  key: Buffer | null;
  value: Buffer | null;
  headers: Record<string, Buffer | null | (Buffer | null)[]>;
  isControlRecord: boolean;
  batchContext: { firstOffset: string; lastOffsetDelta: number; producerId: string; inTransaction: boolean };
}

export interface FetchedPartition {
  partition: number;
  lastStableOffset: string;
  abortedTransactions: { producerId: string; firstOffset: string }[];
  messages: FetchedMessage[];
}

export interface FetchResponse {
  responses: { topicName: string; partitions: FetchedPartition[] }[];
}
