import {
  GetBucketLifecycleConfigurationCommand,
  GetBucketVersioningCommand,
  type LifecycleRule,
} from '@aws-sdk/client-s3';
import { CisError } from '@cis/contracts/core';
import { SettingsError } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { ArtifactSettings, DAY_SECONDS } from './artifact.settings';
import { Bucket, isS3Error } from './bucket';
import { type ArtifactArea, areaPrefix } from './layout';
import { expiryDays } from './lifecycle-rules';

/** What the bucket really does about retention, as against what the settings declare. */
@Injectable()
export class BucketLifecycle {
  constructor(
    private readonly bucket: Bucket,
    private readonly settings: ArtifactSettings,
  ) {}

  rules(): Promise<LifecycleRule[]> {
    const command = new GetBucketLifecycleConfigurationCommand({ Bucket: this.bucket.name });
    return this.bucket.call(async (client, request) => {
      try {
        return (await client.send(command, request)).Rules ?? [];
      } catch (error) {
        if (isS3Error(error, 'NoSuchLifecycleConfiguration')) return [];
        throw error;
      }
    });
  }

  /** The days after which every object below the prefix is removed. Undefined if some may stay. */
  async days(prefix: string): Promise<number | undefined> {
    const command = new GetBucketVersioningCommand({ Bucket: this.bucket.name });
    const { Status } = await this.bucket.call((client, request) => client.send(command, request));
    // A bucket whose versioning is suspended still holds its old versions.
    return expiryDays(await this.rules(), prefix, Boolean(Status));
  }

  /** A start-up guardrail: the area expires within its declared retention, and no sooner than it is needed. */
  async require(area: ArtifactArea, neededSeconds = 0): Promise<void> {
    if (this.settings.FLOW_ARTIFACTS_LIFECYCLE_VERIFIED) return;
    const prefix = areaPrefix(area);
    const declaredDays = this.settings.retentionDays(area);
    const days = await this.days(prefix).catch((error: unknown) => {
      const cause = error instanceof CisError ? error.cause : undefined;
      if (!isS3Error(cause, 'AccessDenied', 'NotImplemented', 'MethodNotAllowed', 'NoSuchBucket'))
        throw error;
      throw new SettingsError([
        isS3Error(cause, 'NoSuchBucket')
          ? 'FLOW_ARTIFACTS_BUCKET must exist: provision it first'
          : `FLOW_ARTIFACTS_BUCKET does not show its lifecycle rules: allow reading them and its versioning, or check that ${prefix} expires within ${declaredDays} days and set FLOW_ARTIFACTS_LIFECYCLE_VERIFIED`,
      ]);
    });
    if (days === undefined || days > declaredDays) {
      const found = days === undefined ? 'no rule does' : `its rules take ${days}`;
      throw new SettingsError([
        `FLOW_ARTIFACTS_BUCKET must expire all of ${prefix}, old versions included, within ${declaredDays} days, and ${found}: provision the bucket`,
      ]);
    }
    if (days * DAY_SECONDS < neededSeconds) {
      throw new SettingsError([
        `FLOW_ARTIFACTS_BUCKET must keep ${prefix} for the ${neededSeconds} s that a run may need it, and its rules expire it after ${days * DAY_SECONDS} s`,
      ]);
    }
  }
}
