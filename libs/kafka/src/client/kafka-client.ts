import { readFileSync } from 'node:fs';
import { connect, isIP, type Socket } from 'node:net';
import { type ConnectionOptions, connect as connectTls } from 'node:tls';
import {
  type Admin,
  type Cluster,
  type ISocketFactoryArgs,
  Kafka,
  type KafkaConfig,
  logLevel,
  Partitioners,
  type PartitionMetadata,
  type Producer,
} from 'kafkajs';
import { registerCodecs } from '../fetch/compression';
import type { KafkaSettings } from '../kafka.settings';
import { DeadlineError } from './failures';
import { hedged } from './hedged';
import {
  acceptLeaderlessPartitions,
  askNodesThatAnswer,
  clusterOf,
  decodeBatchesOfAnyLength,
  leaveHeadersEncoded,
  stopIdleTimer,
} from './kafkajs-internals';
import { saslOptions } from './sasl';

export { fetchResponse } from './kafkajs-internals';

stopIdleTimer();
leaveHeadersEncoded();
decodeBatchesOfAnyLength();
acceptLeaderlessPartitions();
askNodesThatAnswer();
registerCodecs();

const CONNECT_TIMEOUT_MS = 10_000;
const KEEP_ALIVE_MS = 60_000;

/** The files are read again for each client, so that a renewed certificate needs no restart. */
function tlsOptions(settings: KafkaSettings): ConnectionOptions | undefined {
  if (!settings.KAFKA_TLS_ENABLED) return undefined;
  const read = (path?: string) => (path === undefined ? undefined : readFileSync(path));
  return {
    ca: read(settings.KAFKA_TLS_CA_FILE),
    cert: read(settings.KAFKA_TLS_CERT_FILE),
    key: read(settings.KAFKA_TLS_KEY_FILE),
  };
}

/** Holds a set of connections to Kafka. After a failure it is closed and replaced, never repaired. */
export class KafkaClient {
  private readonly config: Omit<KafkaConfig, 'brokers'>;
  private readonly sockets = new Set<Socket>();
  private closed = false;

  constructor(
    private readonly settings: KafkaSettings,
    requestTimeoutMs = 30_000,
  ) {
    const brokers = settings.KAFKA_BOOTSTRAP_SERVERS;
    this.config = {
      clientId: 'wardian-cis',
      ssl: tlsOptions(settings),
      sasl: saslOptions(settings),
      connectionTimeout: CONNECT_TIMEOUT_MS,
      requestTimeout: requestTimeoutMs,
      // These retries are enough to try every bootstrap server. The caller waits out a longer outage.
      retry: { retries: Math.max(brokers.length, 4), initialRetryTime: 50, maxRetryTime: 400 },
      // kafkajs's log lines quote servers' messages and payloads. Failures are logged where they are caught.
      logLevel: logLevel.NOTHING,
      socketFactory: (target) => this.openSocket(target),
    };
  }

  admin(): Promise<Admin> {
    return this.connect((kafka) => kafka.admin());
  }

  /**
   * The producer is not idempotent, because after a failed send kafkajs reuses the sequence number, and Kafka
   * may drop the next record. `onPartitions` hears of the topic's partitions at each send.
   */
  producer(onPartitions?: (partitions: PartitionMetadata[]) => void): Promise<Producer> {
    const partitioner = Partitioners.DefaultPartitioner();
    return this.connect((kafka) =>
      kafka.producer({
        createPartitioner: () => (sent) => {
          onPartitions?.(sent.partitionMetadata);
          return partitioner(sent);
        },
        metadataMaxAge: this.settings.BROKER_KAFKA_METADATA_MAX_AGE_MS,
        retry: { retries: 0 },
      }),
    );
  }

  /** Returns kafkajs's protocol layer, with the topics' metadata loaded. */
  async cluster(topics: readonly string[]): Promise<Cluster> {
    const cluster = await this.connect((kafka) =>
      clusterOf(kafka, this.settings.BROKER_KAFKA_METADATA_MAX_AGE_MS),
    );
    await cluster.addMultipleTargetTopics([...topics]);
    return cluster;
  }

  /** Fails the requests under way at once, where kafkajs's `disconnect` would wait for their answers. */
  close(): void {
    this.closed = true;
    for (const socket of this.sockets) socket.destroy(new Error('The Kafka client was closed'));
  }

  /** kafkajs always begins with the first bootstrap server, and stays with it if it is silent. */
  private connect<Client extends { connect(): Promise<void> }>(
    create: (kafka: Kafka) => Client | Promise<Client>,
  ): Promise<Client> {
    const servers = this.settings.KAFKA_BOOTSTRAP_SERVERS;
    return hedged(
      servers.map((_server, first) => async () => {
        const brokers = [...servers.slice(first), ...servers.slice(0, first)];
        const client = await create(new Kafka({ ...this.config, brokers }));
        await client.connect();
        return client;
      }),
    );
  }

  private openSocket({ host, port, ssl, onConnect }: ISocketFactoryArgs): Socket {
    if (this.closed) throw new Error('The Kafka client was closed');
    const socket = this.settings.KAFKA_TLS_ENABLED
      ? connectTls({ host, port, servername: isIP(host) ? undefined : host, ...ssl }, onConnect)
      : connect({ host, port }, onConnect);
    this.sockets.add(socket);
    return socket
      .setNoDelay()
      .setKeepAlive(true, KEEP_ALIVE_MS)
      .once('close', () => this.sockets.delete(socket));
  }
}

export async function withDeadline<Result>(timeoutMs: number, work: Promise<Result>): Promise<Result> {
  const expired = Promise.withResolvers<never>();
  const timer = setTimeout(() => expired.reject(new DeadlineError()), timeoutMs);
  try {
    return await Promise.race([work, expired.promise]);
  } finally {
    clearTimeout(timer);
  }
}
