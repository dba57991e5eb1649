import { type LifecycleRule, PutBucketLifecycleConfigurationCommand } from '@aws-sdk/client-s3';
import { areaPrefix, TOMBSTONE_PREFIX } from './layout';
import { provisionBucket } from './provision-bucket';
import { openTestBucket, SERVERS, type TestBucket } from './testing/test-bucket';

describe.each(SERVERS)('provisionBucket on $name', ({ server }) => {
  let bucket: TestBucket;
  beforeEach(async () => (bucket = await openTestBucket(server, { versioned: true })));
  afterEach(() => bucket.close());

  async function replaceRulesWith(prefix: string, days: number): Promise<void> {
    const rule: LifecycleRule = {
      ID: 'foreign',
      Status: 'Enabled',
      Filter: { Prefix: prefix },
      Expiration: { Days: days },
      NoncurrentVersionExpiration: { NoncurrentDays: 1 },
    };
    await bucket.s3.send(
      new PutBucketLifecycleConfigurationCommand({
        Bucket: bucket.name,
        LifecycleConfiguration: { Rules: [rule] },
      }),
    );
  }

  it('expires each area as declared, keeps foreign rules and spares tombstones', async () => {
    await replaceRulesWith('logs/', 30);
    await provisionBucket(bucket.settings);
    const { settings } = bucket.with({ REPORT_SPLIT_ARTIFACT_RETENTION_DAYS: '9' });
    expect(await provisionBucket(settings)).toEqual({ warnings: [] });

    const areas = (['report_split', 'media_processed', 'flow_result_evidence'] as const).map(areaPrefix);
    const days = await Promise.all(
      [...areas, 'logs/', TOMBSTONE_PREFIX].map((prefix) => bucket.lifecycle.days(prefix)),
    );
    expect(days).toEqual([9, 7, 2, 30, undefined]);
  });

  it('warns of a foreign rule that removes tombstones', async () => {
    await replaceRulesWith('flow-artifacts/', 30);
    expect((await provisionBucket(bucket.settings)).warnings).toEqual([
      expect.stringContaining(TOMBSTONE_PREFIX),
    ]);
  });

  it('holds the real rules against the declared retention at start-up', async () => {
    const { lifecycle } = bucket;
    await expect(lifecycle.require('report_split', 86_400)).resolves.toBeUndefined();
    await replaceRulesWith(areaPrefix('report_split'), 9);
    await expect(lifecycle.require('report_split')).rejects.toThrow('within 8 days, and its rules take 9');
    await expect(lifecycle.require('media_processed')).rejects.toThrow('within 7 days, and no rule does');
    await replaceRulesWith(areaPrefix('report_split'), 1);
    await expect(lifecycle.require('report_split', 90_000)).rejects.toThrow('must keep');

    const attested = bucket.with({ FLOW_ARTIFACTS_LIFECYCLE_VERIFIED: 'true' });
    await expect(attested.lifecycle.require('media_processed')).resolves.toBeUndefined();
  });
});
