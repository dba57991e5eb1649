import { startScriptedProvider } from '@cis/scripted-provider';
import {
  ensureFfmpeg,
  randomCredentials,
  runtimeForTests,
  startServers,
  temporaryDirectory,
  type ServerKind,
} from '@cis/stack';

const ADDRESS_VARIABLES: Record<ServerKind, string> = {
  kafka: 'CIS_TEST_KAFKA_BROKERS',
  temporal: 'CIS_TEST_TEMPORAL_ADDRESS',
  s3: 'CIS_TEST_S3_ENDPOINT',
  alternativeS3: 'CIS_TEST_S3_ALT_ENDPOINT',
};
const CREDENTIAL_PREFIXES: Partial<Record<ServerKind, string>> = {
  s3: 'CIS_TEST_S3',
  alternativeS3: 'CIS_TEST_S3_ALT',
};

/** Starts, for one Jest run, each server that the environment does not name yet, and names it there. */
export async function startRunServers(): Promise<AsyncDisposable> {
  const started = new AsyncDisposableStack();
  Object.assign(process.env, await ensureFfmpeg());
  const provider = started.adopt(await startScriptedProvider(), (running) => running.close());
  process.env.CIS_TEST_PROVIDER_URL = provider.url;

  const kinds = Object.keys(ADDRESS_VARIABLES) as ServerKind[];
  const missing = kinds.filter((kind) => !process.env[ADDRESS_VARIABLES[kind]]);
  if (missing.length === 0) return started;

  const directory = started.use(await temporaryDirectory('test-servers')).path;
  const credentials = randomCredentials();
  const servers = started.use(
    await startServers(await runtimeForTests(), missing, { directory, credentials, durable: false }),
  );
  for (const kind of missing) {
    process.env[ADDRESS_VARIABLES[kind]] = servers[kind].address;
    const prefix = CREDENTIAL_PREFIXES[kind];
    if (!prefix) continue;
    process.env[`${prefix}_ACCESS_KEY_ID`] = credentials.accessKeyId;
    process.env[`${prefix}_SECRET_ACCESS_KEY`] = credentials.secretAccessKey;
  }
  return started;
}
