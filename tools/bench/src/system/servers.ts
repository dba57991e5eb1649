import { nativeRuntime, randomCredentials, startServers, temporaryDirectory } from '@cis/stack';

/** Fresh servers like those of `npm run up`, on which every `startSystem` of this process then runs. */
export async function startBenchServers(): Promise<AsyncDisposable> {
  await using started = new AsyncDisposableStack();
  const directory = started.use(await temporaryDirectory('bench')).path;
  const credentials = randomCredentials();
  const { kafka, temporal, s3 } = started.use(
    await startServers(nativeRuntime, ['kafka', 'temporal', 's3'], { directory, credentials, durable: true }),
  );
  Object.assign(process.env, {
    CIS_TEST_KAFKA_BROKERS: kafka.address,
    CIS_TEST_TEMPORAL_ADDRESS: temporal.address,
    CIS_TEST_S3_ENDPOINT: s3.address,
    CIS_TEST_S3_ACCESS_KEY_ID: credentials.accessKeyId,
    CIS_TEST_S3_SECRET_ACCESS_KEY: credentials.secretAccessKey,
  });
  return started.move();
}
