import {
  type BucketLocationConstraint,
  CreateBucketCommand,
  HeadBucketCommand,
  PutBucketLifecycleConfigurationCommand,
} from '@aws-sdk/client-s3';
import type { ArtifactSettings } from './artifact.settings';
import { Bucket, isS3Error } from './bucket';
import { BucketLifecycle } from './bucket-lifecycle';
import { TOMBSTONE_PREFIX } from './layout';
import { expiryDays, isOwnRule, ownRules, withFilter } from './lifecycle-rules';

async function ensureExists(bucket: Bucket, region: string): Promise<void> {
  const create = new CreateBucketCommand({
    Bucket: bucket.name,
    // S3 refuses to be told its default region.
    CreateBucketConfiguration:
      region === 'us-east-1' ? undefined : { LocationConstraint: region as BucketLocationConstraint },
  });
  // Asks first, since credentials for an existing bucket are seldom allowed to create one.
  await bucket.call(async (client, request) => {
    try {
      await client.send(new HeadBucketCommand({ Bucket: bucket.name }), request);
    } catch (error) {
      if (!isS3Error(error, 'NotFound')) throw error;
      await client.send(create, request);
    }
  });
}

/** Creates the bucket if need be and sets CIS's lifecycle rules, keeping all others. Safe to repeat. */
export async function provisionBucket(settings: ArtifactSettings): Promise<{ warnings: string[] }> {
  const bucket = new Bucket(settings);
  try {
    await ensureExists(bucket, settings.FLOW_ARTIFACTS_REGION);
    if (settings.FLOW_ARTIFACTS_LIFECYCLE_VERIFIED) {
      return {
        warnings: ['FLOW_ARTIFACTS_LIFECYCLE_VERIFIED is set, so the lifecycle rules were left alone.'],
      };
    }
    const { Rules = [], TransitionDefaultMinimumObjectSize } = await new BucketLifecycle(
      bucket,
      settings,
    ).configuration();
    const foreignRules = Rules.filter((rule) => !isOwnRule(rule));
    const command = new PutBucketLifecycleConfigurationCommand({
      Bucket: bucket.name,
      // Left out, this would go back to S3's default, and change what the other rules move.
      TransitionDefaultMinimumObjectSize,
      LifecycleConfiguration: { Rules: [...foreignRules.map(withFilter), ...ownRules(settings)] },
    });
    await bucket.call((client, request) => client.send(command, request));

    const days = expiryDays(foreignRules, TOMBSTONE_PREFIX, false);
    const warning = `Another lifecycle rule removes ${TOMBSTONE_PREFIX} after ${days ?? 0} days, and CIS then forgets that those runs were cancelled.`;
    return { warnings: days === undefined ? [] : [warning] };
  } finally {
    bucket.close();
  }
}
