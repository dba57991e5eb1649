import { readFileSync } from 'node:fs';
import { connect, isIP, type Socket } from 'node:net';
import { type ConnectionOptions, connect as connectTls } from 'node:tls';
import {
  type Admin,
  type Cluster,
  type ISocketFactoryArgs,
  Kafka,
  logLevel,
  PartitionAssigners,
  Partitioners,
  type Producer,
  type SASLOptions,
} from 'kafkajs';
import { registerCodecs } from '../fetch/compression';
import type { KafkaSettings } from '../kafka.settings';
import { DeadlineError } from './failures';
import { stopIdleTimer } from './kafkajs-internals';

stopIdleTimer();
registerCodecs();

const CONNECT_TIMEOUT_MS = 10_000;
const KEEP_ALIVE_MS = 60_000;

/** Read for each client, so that a renewed certificate needs no restart. */
function tlsOptions(settings: KafkaSettings): ConnectionOptions | undefined {
  if (!settings.KAFKA_TLS_ENABLED) return undefined;
  const read = (path?: string) => (path === undefined ? undefined : readFileSync(path));
  return {
    ca: read(settings.KAFKA_TLS_CA_FILE),
    cert: read(settings.KAFKA_TLS_CERT_FILE),
    key: read(settings.KAFKA_TLS_KEY_FILE),
  };
}

function saslOptions(settings: KafkaSettings): SASLOptions | undefined {
  const {
    KAFKA_SASL_MECHANISM: mechanism,
    KAFKA_SASL_USERNAME: username,
    KAFKA_SASL_PASSWORD: password,
  } = settings;
  return mechanism && username && password ? { mechanism, username, password } : undefined;
}

/** A set of connections to Kafka. After a failure it is closed and replaced, never repaired. */
export class KafkaClient {
  private readonly kafka: Kafka;
  private readonly sockets = new Set<Socket>();
  private closed = false;

  constructor(
    private readonly settings: KafkaSettings,
    requestTimeoutMs = 30_000,
  ) {
    const brokers = settings.KAFKA_BOOTSTRAP_SERVERS;
    this.kafka = new Kafka({
      clientId: 'wardian-cis',
      brokers,
      ssl: tlsOptions(settings),
      sasl: saslOptions(settings),
      connectionTimeout: CONNECT_TIMEOUT_MS,
      requestTimeout: requestTimeoutMs,
      // Enough to try every bootstrap server. Longer outages are the caller's to wait out.
      retry: { retries: Math.max(brokers.length, 4), initialRetryTime: 50, maxRetryTime: 400 },
      // Its lines quote servers' messages and payloads. Failures are logged where they are caught.
      logLevel: logLevel.NOTHING,
      socketFactory: (target) => this.openSocket(target),
    });
  }

  async admin(): Promise<Admin> {
    const admin = this.kafka.admin();
    await admin.connect();
    return admin;
  }

  /** Not idempotent: after a failed send, kafkajs reuses the sequence number, and Kafka may drop the next record. */
  async producer(): Promise<Producer> {
    const producer = this.kafka.producer({
      createPartitioner: Partitioners.DefaultPartitioner,
      metadataMaxAge: this.settings.BROKER_KAFKA_METADATA_MAX_AGE_MS,
      retry: { retries: 0 },
    });
    await producer.connect();
    return producer;
  }

  /** kafkajs's protocol layer, with the topics' metadata loaded. Only an assigner is ever handed it. */
  async cluster(topics: readonly string[]): Promise<Cluster> {
    const handed = Promise.withResolvers<Cluster>();
    this.kafka.consumer({
      groupId: 'never-joined',
      metadataMaxAge: this.settings.BROKER_KAFKA_METADATA_MAX_AGE_MS,
      partitionAssigners: [
        (context) => {
          handed.resolve(context.cluster);
          return PartitionAssigners.roundRobin(context);
        },
      ],
    });
    const cluster = await handed.promise;
    await cluster.connect();
    await cluster.addMultipleTargetTopics([...topics]);
    return cluster;
  }

  /** Fails the requests under way at once, where kafkajs's `disconnect` would wait for their answers. */
  close(): void {
    this.closed = true;
    for (const socket of this.sockets) socket.destroy(new Error('The Kafka client was closed'));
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
