import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { startScriptedProvider } from '@cis/scripted-provider';
import {
  randomCredentials,
  runtimeForTests,
  startKafkaCluster,
  startServers,
  temporaryDirectory,
} from '@cis/stack';
import {
  addressesOf,
  attachmentSettings,
  generateSecrets,
  localSettings,
  provision,
  scriptedProviderSettings,
  serverSettings,
  type ServerAddresses,
  type Settings,
} from '@cis/stack/system';
import { TestSystem, type OwnServers } from './test-system';

/** A killed consumer holds its partitions until its session ends, and a retry waits for its backoff. */
const QUICK_RECOVERY: Settings = {
  BROKER_KAFKA_SESSION_TIMEOUT_MS: '6000',
  BROKER_KAFKA_HEARTBEAT_INTERVAL_MS: '500',
  BROKER_KAFKA_CONSUMER_RESTART_MAX_BACKOFF_SECONDS: '2',
  OPENROUTER_RETRY_BACKOFF_MS: '10',
  GROQ_RETRY_BACKOFF_MS: '10',
  TEMPORAL_THROTTLED_RETRY_DELAY_SECONDS: '1',
};

export interface SystemOptions {
  apps: string[];
  /** Laid over the settings of `npm run up`, less the safety net. An undefined value unsets the variable. */
  env?: NodeJS.ProcessEnv;
  /** Further settings by app. */
  appEnv?: Record<string, NodeJS.ProcessEnv>;
  /** Starts servers for this system alone, which the test may then stop. */
  ownServers?: boolean;
  /** With `ownServers`, 3 makes `servers.kafka` a `KafkaCluster`, with a replica of each topic on each node. */
  kafkaNodes?: 1 | 3;
  partitions?: number;
}

function required(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: run this test in Jest's e2e project.`);
  return value;
}

function runServerAddresses(): ServerAddresses {
  return {
    kafka: required('CIS_TEST_KAFKA_BROKERS'),
    temporal: required('CIS_TEST_TEMPORAL_ADDRESS'),
    s3: required('CIS_TEST_S3_ENDPOINT'),
    credentials: {
      accessKeyId: required('CIS_TEST_S3_ACCESS_KEY_ID'),
      secretAccessKey: required('CIS_TEST_S3_SECRET_ACCESS_KEY'),
    },
  };
}

function withoutUnset(variables: NodeJS.ProcessEnv): Settings {
  return Object.fromEntries(
    Object.entries(variables).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
}

/** Runs built apps on topics, a group, a namespace, a bucket and a scripted provider of their own. */
export async function startSystem({
  apps,
  env,
  appEnv = {},
  ownServers,
  kafkaNodes = 1,
  partitions = 1,
}: SystemOptions): Promise<TestSystem> {
  await using started = new AsyncDisposableStack();
  const directory = started.use(await temporaryDirectory('e2e')).path;
  const provider = started.adopt(await startScriptedProvider(), (running) => running.close());

  let servers: OwnServers | undefined;
  let addresses: ServerAddresses;
  if (ownServers) {
    const credentials = randomCredentials();
    const options = { directory, credentials, durable: true };
    const runtime = { ...(await runtimeForTests()), ...(kafkaNodes > 1 && { kafka: startKafkaCluster }) };
    servers = started.use(await startServers(runtime, ['kafka', 'temporal', 's3'], options));
    addresses = addressesOf(servers, credentials);
  } else {
    addresses = runServerAddresses();
  }

  const local = {
    ...localSettings(directory, `e2e-${randomBytes(4).toString('hex')}-`),
    ...serverSettings(addresses),
  };
  const settings = withoutUnset({
    ...generateSecrets(),
    ...local,
    ...attachmentSettings(local),
    ...scriptedProviderSettings(provider.url),
    ...QUICK_RECOVERY,
    // Most tests script a fault and expect the failure, which the safety net would wait out.
    REPORT_SAFETY_NET: 'false',
    MEDIA_TEMP_DIRECTORY: join(directory, 'tmp'),
    ...env,
  });
  await provision(settings, { partitions, replicationFactor: kafkaNodes, topicRetentionDays: 7 });

  const system = new TestSystem({
    settings,
    appEnv,
    directory,
    servers,
    providerUrl: provider.url,
    started: started.move(),
  });
  const starts = await Promise.allSettled(apps.map((name) => system.startApp(name)));
  const failure = starts.find((start) => start.status === 'rejected');
  if (failure) {
    await system.stop();
    throw failure.reason;
  }
  return system;
}
