import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ensureKafka, ensureProgram } from '../install/programs';
import { startProcess } from '../process/managed-process';
import { LOOPBACK, onFreePorts } from '../process/ports';
import { KAFKA_CLUSTER_ID, KAFKA_READY, kafkaProperties } from './configuration';
import { dataDirectory, run, type ServerProcess } from './native-server';
import type { Server, ServerOptions } from './server';

const QUICK_SMALL_JVM = [
  '-Xms128m',
  '-Xmx768m',
  '-XX:+UseSerialGC',
  '-XX:TieredStopAtLevel=1',
  '-XX:-UsePerfData',
];

/** Java reads a properties file as Latin-1, which would garble a folder such as /home/josé. */
function escapeProperty(value: string): string {
  return value.replace(/[^\w/.-]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export async function startKafkaNode(
  node: { name: string; address: string; properties: [string, string][] },
  options: ServerOptions,
): Promise<ServerProcess> {
  const { name, address } = node;
  const [command, classPath] = await Promise.all([ensureProgram('java'), ensureKafka()]);
  const home = await dataDirectory(options, name);
  const propertiesFile = join(home, 'server.properties');
  const java = [...QUICK_SMALL_JVM, '-cp', classPath];

  const properties = [...node.properties, ['log.dirs', escapeProperty(join(home, 'data'))]];
  await writeFile(propertiesFile, properties.map((property) => property.join('=')).join('\n'));
  if (!existsSync(join(home, 'data', 'meta.properties'))) {
    const format = ['format', '--config', propertiesFile, '--cluster-id', KAFKA_CLUSTER_ID];
    const args = [...java, 'kafka.tools.StorageTool', ...format];
    const logFile = join(options.directory, 'logs', `${name}.log`);
    await startProcess({ name, command, args, logFile }).succeeded();
  }
  const args = [...java, 'kafka.Kafka', propertiesFile];
  return run({ name, command, args, address, ready: KAFKA_READY, stopSignal: 'SIGTERM' }, options);
}

export function kafka(options: ServerOptions): Promise<Server> {
  return onFreePorts(2, ([port, controllerPort]) => {
    const address = `${LOOPBACK}:${port}`;
    const properties = kafkaProperties(address, address, `${LOOPBACK}:${String(controllerPort)}`);
    return startKafkaNode({ name: 'kafka', address, properties }, options);
  });
}

/** Starts a Kafka whose clients log in by OAUTHBEARER, with an unsigned JWT that has this scope. */
export function startOAuthKafka(scope: string, options: ServerOptions): Promise<Server> {
  return onFreePorts(3, (ports) => {
    const [address = '', internal = '', controller = ''] = ports.map((port) => `${LOOPBACK}:${port}`);
    const module = 'org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule';
    const properties = Object.entries({
      ...Object.fromEntries(kafkaProperties(address, address, controller)),
      listeners: `CLIENTS://${address},PLAINTEXT://${internal},CONTROLLER://${controller}`,
      'advertised.listeners': `CLIENTS://${address},PLAINTEXT://${internal}`,
      'listener.security.protocol.map': 'CLIENTS:SASL_PLAINTEXT,PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT',
      'sasl.enabled.mechanisms': 'OAUTHBEARER',
      'listener.name.clients.oauthbearer.sasl.jaas.config': `${module} required unsecuredLoginStringClaim_sub="kafka" unsecuredValidatorRequiredScope="${scope}";`,
      // With any limit here, a session ends when its token does.
      'connections.max.reauth.ms': '3600000',
    });
    return startKafkaNode({ name: 'kafka', address, properties }, options);
  });
}
