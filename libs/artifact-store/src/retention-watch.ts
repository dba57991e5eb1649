import { hasErrorCode } from '@cis/contracts/core';
import { errorFields, Health, Lifecycle, Logger, pause, SettingsError } from '@cis/runtime';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { BucketLifecycle } from './bucket-lifecycle';

const RECHECK_DELAY_MS = 2000;

/** Where the store was away at start-up, the app stays up and unready until its retention check has passed. */
@Injectable()
export class RetentionWatch implements OnApplicationBootstrap {
  constructor(
    private readonly rules: BucketLifecycle,
    private readonly lifecycle: Lifecycle,
    private readonly logger: Logger,
    health: Health,
  ) {
    health.watch('bucket_lifecycle', { ready: () => rules.confirmed });
  }

  onApplicationBootstrap(): void {
    this.untilConfirmed().catch((error: unknown) => {
      if (this.lifecycle.stopping.aborted) return;
      if (error instanceof SettingsError) this.logger.error('settings_invalid', { problems: error.problems });
      this.lifecycle.fail('bucket_lifecycle_refused', error);
    });
  }

  private async untilConfirmed(): Promise<void> {
    const signal = this.lifecycle.stopping;
    while (!this.rules.confirmed) {
      try {
        await this.rules.confirm({ signal });
      } catch (error) {
        if (!hasErrorCode(error, 'artifact_store_unavailable')) throw error;
        this.logger.warn('bucket_lifecycle_unconfirmed', errorFields(error));
        await pause(RECHECK_DELAY_MS, signal);
      }
    }
  }
}
