import {
  GetBucketLifecycleConfigurationCommand,
  type GetBucketLifecycleConfigurationOutput,
  GetBucketVersioningCommand,
  type LifecycleRule,
} from '@aws-sdk/client-s3';
import { CisError, hasErrorCode } from '@cis/contracts/core';
import { SettingsError } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { ArtifactSettings, DAY_SECONDS } from './artifact.settings';
import { Bucket, type CallOptions, isS3Error } from './bucket';
import { type ArtifactArea, areaPrefix } from './layout';
import { expiryDays } from './lifecycle-rules';

/** No probe is answered before start-up ends, so a silent store may hold it up only this long. */
const START_UP_PATIENCE_MS = 10_000;

/** Checks the bucket's real retention rules against what the settings declare. */
@Injectable()
export class BucketLifecycle {
  /** These areas have not been checked yet. Each maps to the seconds for which its objects are needed. */
  private readonly unconfirmed = new Map<ArtifactArea, number>();

  constructor(
    private readonly bucket: Bucket,
    private readonly settings: ArtifactSettings,
  ) {}

  get confirmed(): boolean {
    return this.unconfirmed.size === 0;
  }

  /** Works like `require`, except that an outage leaves the area unconfirmed instead of ending the start-up. */
  async requireOnceReachable(area: ArtifactArea, neededSeconds = 0): Promise<void> {
    this.unconfirmed.set(area, neededSeconds);
    const signal = AbortSignal.timeout(START_UP_PATIENCE_MS);
    await this.confirm({ signal }).catch((error: unknown) => {
      if (!signal.aborted && !hasErrorCode(error, 'artifact_store_unavailable')) throw error;
    });
  }

  /** Checks the areas that are still unconfirmed. */
  async confirm(options: CallOptions): Promise<void> {
    for (const [area, neededSeconds] of this.unconfirmed) {
      await this.require(area, neededSeconds, options);
      this.unconfirmed.delete(area);
    }
  }

  /** Call this before a write, since an area that is not known to expire may keep a chat for ever. */
  assertConfirmed(area: ArtifactArea): void {
    if (this.unconfirmed.has(area)) throw new CisError('artifact_store_unavailable');
  }

  async rules(options?: CallOptions): Promise<LifecycleRule[]> {
    return (await this.configuration(options)).Rules ?? [];
  }

  configuration(options?: CallOptions): Promise<GetBucketLifecycleConfigurationOutput> {
    const command = new GetBucketLifecycleConfigurationCommand({ Bucket: this.bucket.name });
    return this.bucket.call(async (client, request) => {
      try {
        return await client.send(command, request);
      } catch (error) {
        if (isS3Error(error, 'NoSuchLifecycleConfiguration')) return {};
        throw error;
      }
    }, options);
  }

  /** Returns the days after which every object below the prefix is removed, or undefined if some may stay. */
  async days(prefix: string, options?: CallOptions): Promise<number | undefined> {
    const command = new GetBucketVersioningCommand({ Bucket: this.bucket.name });
    const { Status } = await this.bucket.call((client, request) => client.send(command, request), options);
    // A bucket whose versioning is suspended still holds its old versions.
    return expiryDays(await this.rules(options), prefix, Boolean(Status));
  }

  /** Checks at start-up that the area expires within its declared retention, and no sooner than it is needed. */
  async require(area: ArtifactArea, neededSeconds = 0, options?: CallOptions): Promise<void> {
    if (this.settings.FLOW_ARTIFACTS_LIFECYCLE_VERIFIED) return;
    const prefix = areaPrefix(area);
    const declaredDays = this.settings.retentionDays(area);
    const days = await this.days(prefix, options).catch((error: unknown) => {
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
