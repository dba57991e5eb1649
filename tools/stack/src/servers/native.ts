import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ensureKafka, ensureProgram, ensureSeaweed } from '../install/programs';
import { startProcess, type ProcessOptions } from '../process/managed-process';
import { LOOPBACK, onFreePorts, retryIfPortTaken } from '../process/ports';
import * as configuration from './configuration';
import type { Server, ServerOptions, ServerRuntime } from './server';

const QUICK_SMALL_JVM = [
  '-Xms128m',
  '-Xmx768m',
  '-XX:+UseSerialGC',
  '-XX:TieredStopAtLevel=1',
  '-XX:-UsePerfData',
];

interface NativeServer extends Omit<ProcessOptions, 'logFile'> {
  address: string;
  /** Read from the server's own log, since a probe of the port could be answered by a stranger. */
  ready: RegExp;
  stopSignal: NodeJS.Signals;
}

async function run(server: NativeServer, { directory, durable }: ServerOptions): Promise<Server> {
  const launch = async () => {
    const started = startProcess({ ...server, logFile: join(directory, 'logs', `${server.name}.log`) });
    await started.waitUntil(() => server.ready.test(started.output()));
    return started;
  };
  let current = await launch();
  const stop = async () => {
    await current.stop(durable ? server.stopSignal : 'SIGKILL');
  };
  return {
    address: server.address,
    stop,
    close: stop,
    async start() {
      if (!current.running) current = await retryIfPortTaken(launch);
    },
  };
}

async function dataDirectory({ directory }: ServerOptions, name: string): Promise<string> {
  const path = join(directory, name);
  await mkdir(path, { recursive: true });
  return path;
}

async function kafka(options: ServerOptions): Promise<Server> {
  const [command, classPath] = await Promise.all([ensureProgram('java'), ensureKafka()]);
  const home = await dataDirectory(options, 'kafka');
  const propertiesFile = join(home, 'server.properties');
  const java = [...QUICK_SMALL_JVM, '-cp', classPath];

  return onFreePorts(2, async ([port, controllerPort]) => {
    const address = `${LOOPBACK}:${port}`;
    const properties = configuration.kafkaProperties(
      address,
      address,
      `${LOOPBACK}:${String(controllerPort)}`,
    );
    properties.push(['log.dirs', escapeProperty(join(home, 'data'))]);
    await writeFile(propertiesFile, properties.map((property) => property.join('=')).join('\n'));
    if (!existsSync(join(home, 'data', 'meta.properties'))) {
      const format = ['format', '--config', propertiesFile, '--cluster-id', configuration.KAFKA_CLUSTER_ID];
      const args = [...java, 'kafka.tools.StorageTool', ...format];
      const logFile = join(options.directory, 'logs', 'kafka.log');
      await startProcess({ name: 'kafka', command, args, logFile }).succeeded();
    }
    const args = [...java, 'kafka.Kafka', propertiesFile];
    return run(
      { name: 'kafka', command, args, address, ready: configuration.KAFKA_READY, stopSignal: 'SIGTERM' },
      options,
    );
  });
}

/** Java reads a properties file as Latin-1, which would garble a folder such as /home/josé. */
function escapeProperty(value: string): string {
  return value.replace(/[^\w/.-]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

async function temporal(options: ServerOptions): Promise<Server> {
  const command = await ensureProgram('temporal');
  const databaseFile = options.durable
    ? join(await dataDirectory(options, 'temporal'), 'temporal.db')
    : undefined;
  return onFreePorts(1, ([port]) =>
    run(
      {
        name: 'temporal',
        command,
        args: configuration.temporalArguments(LOOPBACK, port, databaseFile),
        address: `${LOOPBACK}:${port}`,
        ready: configuration.TEMPORAL_READY,
        // SQLite loses nothing to a kill, and a polite stop waits for every open long poll.
        stopSignal: 'SIGKILL',
      },
      options,
    ),
  );
}

async function s3(options: ServerOptions): Promise<Server> {
  const command = await ensureProgram('minio');
  const home = await dataDirectory(options, 'minio');
  return onFreePorts(1, ([port]) =>
    run(
      {
        name: 'minio',
        command,
        args: [
          'server',
          '--address',
          `${LOOPBACK}:${port}`,
          '--certs-dir',
          join(home, 'certs'),
          join(home, 'data'),
        ],
        env: {
          ...configuration.minioEnvironment(options.credentials),
          MINIO_CONFIG_DIR: join(home, 'config'),
        },
        address: `http://${LOOPBACK}:${port}`,
        ready: configuration.MINIO_READY,
        stopSignal: 'SIGTERM',
      },
      options,
    ),
  );
}

async function alternativeS3(options: ServerOptions): Promise<Server> {
  const command = await ensureSeaweed();
  const home = await dataDirectory(options, 'seaweedfs');
  const listeners = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [
    `${part}.port`,
    `${part}.port.grpc`,
  ]);
  return onFreePorts(listeners.length, (ports) =>
    run(
      {
        name: 'seaweedfs',
        command,
        args: [
          ...configuration.SEAWEED_ARGUMENTS,
          ...[`-dir=${home}`, `-ip=${LOOPBACK}`, `-ip.bind=${LOOPBACK}`],
          ...listeners.map((listener, index) => `-${listener}=${String(ports[index])}`),
        ],
        env: configuration.seaweedEnvironment(options.credentials),
        address: `http://${LOOPBACK}:${ports[0]}`,
        ready: configuration.SEAWEED_READY,
        stopSignal: 'SIGKILL',
      },
      options,
    ),
  );
}

/** The servers as child processes, installed under .cis/ on first use. */
export const nativeRuntime: ServerRuntime = { kafka, temporal, s3, alternativeS3 };
