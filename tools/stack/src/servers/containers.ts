import { GenericContainer, getContainerRuntimeClient, Wait } from 'testcontainers';
import { KAFKA_VERSION } from '../install/programs';
import { LOOPBACK, onFreePorts } from '../process/ports';
import * as configuration from './configuration';
import type { Server, ServerRuntime } from './server';

const IMAGES = {
  kafka: `apache/kafka:${KAFKA_VERSION}`,
  temporal: 'temporalio/temporal:1.7.0',
  // MinIO has withdrawn its own images; this one is an archived build of the same server.
  minio: 'bitnamilegacy/minio:2025.7.23-debian-12-r5',
  seaweed: 'chrislusf/seaweedfs:4.18',
};
const ANY_ADDRESS = '0.0.0.0';
const STARTUP_TIMEOUT_MS = 180_000;

class LoopbackContainer extends GenericContainer {
  /** A host port of our own choice survives a restart, which one of the engine's choice does not. */
  publishedAt(port: number): this {
    this.withExposedPorts({ container: port, host: port });
    this.hostConfig.PortBindings = { [`${port}/tcp`]: [{ HostIp: LOOPBACK, HostPort: String(port) }] };
    return this;
  }
}

interface ContainerServer {
  image: string;
  ready: RegExp;
  scheme?: 'http://';
  /** The server listens on `port` inside its container too. */
  configure(container: GenericContainer, port: number): GenericContainer;
}

function run(server: ContainerServer): Promise<Server> {
  return onFreePorts(1, async ([port]) => {
    const engine = await getContainerRuntimeClient();
    const container = await server
      .configure(new LoopbackContainer(server.image).publishedAt(port), port)
      .withWaitStrategy(Wait.forLogMessage(server.ready))
      .withStartupTimeout(STARTUP_TIMEOUT_MS)
      .start();
    return {
      address: `${server.scheme ?? ''}${LOOPBACK}:${port}`,
      stop: () => engine.container.stop(engine.container.getById(container.getId()), { timeout: 10_000 }),
      start: () => container.restart(),
      async close() {
        await container.stop();
      },
    };
  });
}

function kafkaEnvironment(port: number): Record<string, string> {
  const properties = configuration.kafkaProperties(
    `${ANY_ADDRESS}:${port}`,
    `${LOOPBACK}:${port}`,
    `${LOOPBACK}:9093`,
  );
  const variables = properties.map(
    ([key, value]) => [`KAFKA_${key.toUpperCase().replaceAll('.', '_')}`, value] as const,
  );
  return { ...Object.fromEntries(variables), CLUSTER_ID: configuration.KAFKA_CLUSTER_ID };
}

/** The servers as containers. Data and logs stay inside each container. */
export const containerRuntime: ServerRuntime = {
  kafka: () =>
    run({
      image: IMAGES.kafka,
      ready: configuration.KAFKA_READY,
      configure: (container, port) => container.withEnvironment(kafkaEnvironment(port)),
    }),
  temporal: ({ durable }) =>
    run({
      image: IMAGES.temporal,
      ready: configuration.TEMPORAL_READY,
      configure: (container, port) =>
        container.withCommand(
          configuration.temporalArguments(ANY_ADDRESS, port, durable ? '/tmp/temporal.db' : undefined),
        ),
    }),
  s3: ({ credentials }) =>
    run({
      image: IMAGES.minio,
      ready: configuration.MINIO_READY,
      scheme: 'http://',
      configure: (container, port) =>
        container
          .withEntrypoint(['minio'])
          .withCommand(['server', '--address', `:${port}`, '--certs-dir', '/tmp/certs', '/tmp/data'])
          .withEnvironment(configuration.minioEnvironment(credentials)),
    }),
  alternativeS3: ({ credentials }) =>
    run({
      image: IMAGES.seaweed,
      ready: configuration.SEAWEED_READY,
      scheme: 'http://',
      configure: (container, port) =>
        container
          .withCommand([...configuration.SEAWEED_ARGUMENTS, `-ip.bind=${ANY_ADDRESS}`, `-s3.port=${port}`])
          .withEnvironment(configuration.seaweedEnvironment(credentials)),
    }),
};

/** A remote engine will not do: the ports are published on its own loopback. */
export async function localEngineAnswers(): Promise<boolean> {
  const engine = await getContainerRuntimeClient().catch(() => undefined);
  return ['localhost', LOOPBACK].includes(engine?.info.containerRuntime.host ?? '');
}
