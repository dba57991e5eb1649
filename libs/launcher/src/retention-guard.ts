import { CisError } from '@cis/contracts/core';
import { errorFields, Health, Lifecycle, Logger } from '@cis/runtime';
import { TemporalSettings } from '@cis/temporal-connection';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { TemporalGateway } from './temporal-gateway';

const PROBE_TIMEOUT_MS = 2000;

/** Temporal refuses a duplicate id only while it retains the closed run, so too short a retention ends the app. */
@Injectable()
export class RetentionGuard implements OnApplicationBootstrap {
  private isVerified = false;

  constructor(
    private readonly temporal: TemporalGateway,
    private readonly settings: TemporalSettings,
    private readonly lifecycle: Lifecycle,
    private readonly logger: Logger,
    health: Health,
  ) {
    health.watch('temporal', { ready: () => this.verify(PROBE_TIMEOUT_MS).then(() => true) });
  }

  onApplicationBootstrap(): void {
    // With Temporal away the process stays up, and the check is made before its first start call.
    this.verify().catch((error: unknown) =>
      this.logger.warn('temporal_connection_failed', errorFields(error)),
    );
  }

  async require(): Promise<void> {
    if (!this.isVerified) await this.verify();
  }

  private async verify(timeoutMs?: number): Promise<void> {
    const horizonDays = this.settings.FLOW_IDEMPOTENCY_HORIZON_DAYS;
    const retentionDays = await this.temporal.retentionDays(timeoutMs);
    this.isVerified = retentionDays >= horizonDays;
    if (this.isVerified) return;
    const problem = `FLOW_IDEMPOTENCY_HORIZON_DAYS is ${horizonDays}, but the namespace keeps closed runs for ${retentionDays} days`;
    this.logger.error('settings_invalid', { problems: [problem] });
    this.lifecycle.fail('temporal_retention_too_short');
    throw new CisError('temporal_unavailable');
  }
}
