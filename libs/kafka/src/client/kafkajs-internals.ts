// Every use of a part of kafkajs that its published types leave out is declared here, so that this is the one
// file to check when the pinned version changes.
import { randomInt } from 'node:crypto';
import { createRequire } from 'node:module';
import {
  type Broker,
  type Cluster,
  type GroupMember,
  type GroupMemberAssignment,
  type GroupState,
  type Kafka,
  PartitionAssigners,
} from 'kafkajs';
import { hedged } from './hedged';

const load = createRequire(__filename);

interface RequestQueue {
  pending: unknown[];
  push(request: object): void;
  maybeThrottle(delayMs: number): void;
  scheduleCheckPendingRequests: (this: RequestQueue) => void;
}

export const RequestQueue = load('kafkajs/src/network/requestQueue') as {
  new (options: object): RequestQueue;
  prototype: RequestQueue;
};

/** kafkajs re-arms a zero-delay timer on every connection for ever, although only a queued request needs one. */
export function stopIdleTimer(): void {
  const { prototype } = RequestQueue;
  const schedule = prototype.scheduleCheckPendingRequests;
  prototype.scheduleCheckPendingRequests = function () {
    if (this.pending.length > 0) schedule.call(this);
  };
}

interface Metadata {
  topicMetadata: { partitionMetadata: unknown[] }[];
}

const METADATA_VERSIONS = [0, 1, 2, 3, 4, 5, 6];

/** kafkajs rejects a whole answer for one partition without a leader. Afterwards that leader reads as -1. */
export function acceptLeaderlessPartitions(): void {
  for (const version of METADATA_VERSIONS) {
    const response = load(`kafkajs/src/protocol/requests/metadata/v${version}/response`) as {
      parse: (answer: Metadata) => Promise<Metadata>;
    };
    const { parse } = response;
    response.parse = async (answer) => {
      const topicMetadata = answer.topicMetadata.map((topic) => ({ ...topic, partitionMetadata: [] }));
      await parse({ topicMetadata });
      return answer;
    };
  }
}

type Node = Broker & { nodeId: string };

interface BrokerPool {
  getNodeIds(): string[];
  findBroker(node: { nodeId: string }): Promise<Node>;
  findConnectedBroker: (this: BrokerPool) => Promise<Node>;
  withBroker: (
    this: BrokerPool,
    ask: (node: { nodeId: string; broker: Node }) => Promise<unknown>,
  ) => unknown;
}

/** For metadata and the coordinator, kafkajs picks any node and waits out its timeout. This picks one that answers. */
export function askNodesThatAnswer(): void {
  const { prototype } = load('kafkajs/src/cluster/brokerPool') as { prototype: BrokerPool };
  const { findConnectedBroker, withBroker } = prototype;
  prototype.findConnectedBroker = function () {
    const ids = this.getNodeIds();
    if (ids.length < 2) return findConnectedBroker.call(this);
    // A node that is cut off from the others answers with old metadata, so none is always first.
    ids.push(...ids.splice(0, randomInt(ids.length)));
    return hedged(
      ids.map((nodeId) => async () => {
        const node = await this.findBroker({ nodeId });
        await node.apiVersions();
        return node;
      }),
    );
  };
  prototype.withBroker = async function (ask) {
    if (this.getNodeIds().length < 2) return withBroker.call(this, ask);
    const broker = await this.findConnectedBroker();
    return ask({ nodeId: broker.nodeId, broker });
  };
}

export interface Decoder {
  canReadBytes(length: number): boolean;
  readAll(): Buffer;
  readInt16(): number;
  readInt32(): number;
  readInt64(): { toString(): string };
  readString(): string;
  readBytes(): Buffer | null;
  readArray<Item>(read: (decoder: Decoder) => Item): Item[];
  readArrayAsync<Item>(read: (decoder: Decoder) => Promise<Item>): Promise<Item[]>;
  readVarInt(): number;
  readVarIntString(): string | null;
  readVarIntArray: (this: Decoder) => unknown[];
}

const Decoder = load('kafkajs/src/protocol/decoder') as {
  new (bytes: Buffer): Decoder;
  prototype: Decoder;
};

export const decoderOf = (bytes: Buffer): Decoder => new Decoder(bytes);

/**
 * kafkajs copies all of a record's headers once for each header. They end the record, and nothing else is read
 * by this method, so it is made to give them as a single header, `encoded`, that holds their bytes.
 */
export function leaveHeadersEncoded(): void {
  Decoder.prototype.readVarIntArray = function () {
    return [{ key: 'encoded', value: this.readAll() }];
  };
}

/** Fetch v11 is the newest that kafkajs speaks, and every Kafka since 2.3 answers it. */
export const fetchResponse = load('kafkajs/src/protocol/requests/fetch/v11/response') as {
  decode: (bytes: Buffer) => Promise<FetchResponse>;
};
const decodeBatch = load('kafkajs/src/protocol/recordBatch/v0/decoder') as (
  decoder: Decoder,
) => Promise<{ records: FetchedMessage[] }>;
const decodeMessageSet = load('kafkajs/src/protocol/messageSet/decoder') as (
  decoder: Decoder,
  size: number,
) => Promise<FetchedMessage[]>;

const MAGIC_BYTE_OFFSET = 16;
const RECORD_BATCH_MAGIC = 2;
const RECORD_BATCH_HEADER_BYTES = 49;

async function decodeMessages(bytes: Buffer | null): Promise<FetchedMessage[]> {
  if (!bytes?.length) return [];
  const decoder = decoderOf(bytes);
  if (bytes.readInt8(MAGIC_BYTE_OFFSET) !== RECORD_BATCH_MAGIC)
    return decodeMessageSet(decoder, bytes.length);
  const batches: FetchedMessage[][] = [];
  try {
    while (decoder.canReadBytes(RECORD_BATCH_HEADER_BYTES))
      batches.push((await decodeBatch(decoder)).records);
  } catch (error) {
    // A response may end inside a batch.
    if (!(error instanceof KafkaJSPartialMessageError)) throw error;
  }
  return batches.flat();
}

/** kafkajs passes a batch's records as arguments, so one of about 120,000 overflows the stack at every fetch. */
export function decodeBatchesOfAnyLength(): void {
  const offsetIn = (decoder: Decoder) => decoder.readInt64().toString();
  const partitionIn = async (decoder: Decoder) => ({
    partition: decoder.readInt32(),
    errorCode: decoder.readInt16(),
    highWatermark: offsetIn(decoder),
    lastStableOffset: offsetIn(decoder),
    lastStartOffset: offsetIn(decoder),
    abortedTransactions: decoder.readArray(() => ({
      producerId: offsetIn(decoder),
      firstOffset: offsetIn(decoder),
    })),
    preferredReadReplica: decoder.readInt32(),
    messages: await decodeMessages(decoder.readBytes()),
  });
  fetchResponse.decode = async (bytes) => {
    const decoder = decoderOf(bytes);
    return {
      throttleTime: 0,
      clientSideThrottleTime: decoder.readInt32(),
      errorCode: decoder.readInt16(),
      sessionId: decoder.readInt32(),
      responses: await decoder.readArrayAsync(async () => ({
        topicName: decoder.readString(),
        partitions: await decoder.readArrayAsync(partitionIn),
      })),
    };
  };
}

export const encodeRecord = load('kafkajs/src/protocol/recordBatch/record/v0') as (record: {
  offsetDelta: number;
  key: null;
  value: Buffer | null;
  headers: Record<string, string>;
}) => { buffer: Buffer };

/** kafkajs passes a codec a view into the batch, and the batch's record count lies just before that view. */
export const recordCountOf = (packed: Buffer): number =>
  new DataView(packed.buffer).getInt32(packed.byteOffset - 4);

/** When a codec throws this, kafkajs keeps the batches before the current one and leaves the rest unread. */
export const { KafkaJSPartialMessageError } = load('kafkajs/src/errors') as {
  KafkaJSPartialMessageError: new (message: string) => Error;
};

/** Tests build errors with these, to get the shapes that kafkajs itself throws. */
export const kafkajsErrors = load('kafkajs/src/errors') as Record<
  'KafkaJSConnectionError' | 'KafkaJSNonRetriableError' | 'KafkaJSRequestTimeoutError',
  new (...parameters: unknown[]) => Error
>;
export const { createErrorFromCode } = load('kafkajs/src/protocol/error') as {
  createErrorFromCode: (code: number) => Error;
};

/** kafkajs hands its protocol layer only to a partition assigner, so this makes a consumer that never joins. */
export function clusterOf(kafka: Kafka, metadataMaxAge: number): Promise<Cluster> {
  const handed = Promise.withResolvers<Cluster>();
  kafka.consumer({
    groupId: 'never-joined',
    metadataMaxAge,
    partitionAssigners: [
      (context) => {
        handed.resolve(context.cluster);
        return PartitionAssigners.roundRobin(context);
      },
    ],
  });
  return handed.promise;
}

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

export async function findCoordinator(cluster: Cluster, groupId: string): Promise<Coordinator> {
  return (await cluster.findGroupCoordinator({ groupId })) as unknown as Coordinator;
}

export interface FetchedMessage {
  offset: string;
  timestamp: string;
  key: Buffer | null;
  value: Buffer | null;
  /** See `leaveHeadersEncoded`. The message formats before Kafka 0.11 have none. */
  headers?: { encoded?: Buffer };
  isControlRecord: boolean;
  batchContext: { firstOffset: string; lastOffsetDelta: number; producerId: string; inTransaction: boolean };
}

export interface FetchedPartition {
  partition: number;
  lastStableOffset: string;
  abortedTransactions: { producerId: string; firstOffset: string }[];
  messages: FetchedMessage[];
}

interface FetchResponse {
  responses: { topicName: string; partitions: FetchedPartition[] }[];
}

export function fetchFrom(server: Broker, request: Parameters<Broker['fetch']>[0]): Promise<FetchResponse> {
  return server.fetch(request) as Promise<FetchResponse>;
}
