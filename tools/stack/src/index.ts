export { ensureCondaEnvironment, ensureFfmpeg } from './install/conda';
export { ensureInstalled } from './install/ensure-installed';
export { cisPath, workspacePath } from './paths';
export {
  killAllProcesses,
  lastLines,
  startProcess,
  type Exit,
  type ManagedProcess,
} from './process/managed-process';
export { LOOPBACK, onFreePorts } from './process/ports';
export { childrenOf, listProcesses } from './process/process-table';
export { temporaryDirectory, type TemporaryDirectory } from './process/temporary-directory';
export { Link } from './servers/link';
export { type KafkaCluster, type KafkaNode, startKafkaCluster } from './servers/kafka-cluster';
export { nativeRuntime } from './servers/native';
export { startOAuthKafka } from './servers/native-kafka';
export type { S3Credentials, Server, ServerKind, ServerRuntime } from './servers/server';
export { randomCredentials, startServers } from './servers/start-servers';
export { runtimeForTests } from './servers/test-runtime';
export { setVariables } from '@cis/runtime/variables';
