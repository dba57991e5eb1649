import { randomBytes } from 'node:crypto';
import { tmpdir } from 'node:os';
import { GetBucketLifecycleConfigurationCommand, S3Client } from '@aws-sdk/client-s3';
import { endOffsets, ensureTopics, KafkaSettings, PlainProducer } from '@cis/kafka';
import { waitFor } from '@cis/kafka/testing';
import { provision, readChatRetention } from '@cis/provisioning';
import { settingsFrom, TopicSettings } from '@cis/runtime';
import { generateSecrets, localSettings, serverSettings } from './local-settings';

const { env } = process;
const servers = {
  kafka: String(env.CIS_TEST_KAFKA_BROKERS),
  temporal: String(env.CIS_TEST_TEMPORAL_ADDRESS),
  s3: String(env.CIS_TEST_S3_ENDPOINT),
  credentials: {
    accessKeyId: String(env.CIS_TEST_S3_ACCESS_KEY_ID),
    secretAccessKey: String(env.CIS_TEST_S3_SECRET_ACCESS_KEY),
  },
};

describe('provision', () => {
  const prefix = `provision-${randomBytes(4).toString('hex')}-`;
  const settings = { ...localSettings(tmpdir(), prefix), ...generateSecrets(), ...serverSettings(servers) };
  const kafka = settingsFrom(KafkaSettings, settings);
  const topic = `${prefix}content-intelligence.flow-runs.v5`;

  it('creates everything, and a second run changes and loses nothing', async () => {
    const first = await provision(settings, { partitions: 2, retentionDays: 10 });
    expect(first.topics.map((name) => name.replace(`${prefix}content-intelligence.`, ''))).toEqual([
      ...[1, 2, 3, 4, 5].map((version) => `flow-runs.v${version}`),
      ...[1, 2, 3, 4, 5].map((version) => `flow-results.v${version}`),
      'flow-diagnostics.v1',
      'flow-runs.dlq.v1',
      'prompt-lab-results.v1',
      'flow-cancellations.v1',
      'flow-cancellation-receipts.v1',
    ]);
    // Above Kafka's default limit, and within the broker's.
    const producer = new PlainProducer(kafka);
    await producer.send({ topic, partition: 1, value: randomBytes(2_000_000) });
    producer.close();

    expect(await provision(settings, { partitions: 5, retentionDays: 10 })).toEqual(first);
    expect(await endOffsets(kafka, topic)).toEqual([
      { partition: 0, offset: 0 },
      { partition: 1, offset: 1 },
    ]);
    const s3 = new S3Client({
      endpoint: servers.s3,
      credentials: servers.credentials,
      region: 'us-east-1',
      forcePathStyle: true,
    });
    const { Rules = [] } = await s3.send(
      new GetBucketLifecycleConfigurationCommand({ Bucket: String(first.bucket) }),
    );
    s3.destroy();
    const mediaRules = Rules.filter(({ Filter }) => Filter?.Prefix === 'flow-artifacts/media_processed/');
    expect(mediaRules.map(({ Expiration }) => Expiration?.Days)).toEqual([7]);
  });

  it('raises the retention, and never lowers it', async () => {
    await provision(settings, { partitions: 1, retentionDays: 10 });
    expect(await provision(settings, { partitions: 1 })).toMatchObject({ retention_days: 30 });
    expect(await provision(settings, { partitions: 1, retentionDays: 8 })).toMatchObject({
      retention_days: 30,
    });
  });

  it('sets a retention on the topics that carry chats, and tells when their records are gone', async () => {
    const [hour, day] = [3_600_000, 86_400_000];
    const retention = async () => {
      const found = await readChatRetention(kafka, settingsFrom(TopicSettings, settings));
      return Object.fromEntries(
        found.map(({ topic: name, ...rest }) => [name.replace(`${prefix}content-intelligence.`, ''), rest]),
      );
    };
    await provision(settings, { partitions: 1 });
    await ensureTopics(kafka, [{ name: topic, partitions: 1, config: { 'retention.ms': '-1' } }]);
    await waitFor(async () => (await retention())['flow-runs.v5']?.retention_ms === null);
    expect(await retention()).toMatchObject({
      'flow-runs.v1': { inherited: true },
      'flow-runs.v5': { expires_within_ms: null },
    });

    await provision(settings, { partitions: 1, topicRetentionDays: 3 });
    await provision(settings, { partitions: 1 });
    const threeDays = { retention_ms: 3 * day, expires_within_ms: 4 * day, inherited: false };
    const versioned = [1, 2, 3, 4, 5].flatMap((version) => [
      `flow-runs.v${version}`,
      `flow-results.v${version}`,
    ]);
    expect(await retention()).toEqual({
      ...Object.fromEntries(
        [...versioned, 'flow-diagnostics.v1', 'flow-runs.dlq.v1'].map((name) => [name, threeDays]),
      ),
      'prompt-lab-results.v1': { retention_ms: hour, expires_within_ms: 2 * hour, inherited: false },
    });

    await ensureTopics(kafka, [{ name: topic, partitions: 1, config: { 'cleanup.policy': 'compact' } }]);
    await waitFor(async () => (await retention())['flow-runs.v5']?.expires_within_ms === null);
  });

  it('names the part that failed', async () => {
    const wrongSecret = { ...settings, FLOW_ARTIFACTS_SECRET_ACCESS_KEY: 'not-the-secret' };
    await expect(provision(wrongSecret, { partitions: 1 })).rejects.toThrow(
      /^Could not provision the bucket: .*HTTP 403/,
    );
  });
});
