import { errorFields, Lifecycle, Logger, pause } from '@cis/runtime';
import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { LabSettings } from '../lab.settings';
import { SnapshotRepository } from '../repository/snapshot-repository';
import { SnapshotSummaries } from '../snapshots/snapshot-summaries';
import { Snapshots } from '../snapshots/snapshots';

const IDLE_MS = 60_000;

/** Purges the snapshots that have outlived CIS_PROMPT_LAB_SNAPSHOT_LIFETIME_DAYS. */
@Injectable()
export class SnapshotExpiry implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private running: Promise<void> | undefined;

  constructor(
    private readonly snapshots: Snapshots,
    private readonly repository: SnapshotRepository,
    private readonly summaries: SnapshotSummaries,
    private readonly settings: LabSettings,
    private readonly lifecycle: Lifecycle,
    private readonly logger: Logger,
  ) {}

  onApplicationBootstrap(): void {
    if (this.settings.CIS_PROMPT_LAB_SNAPSHOT_LIFETIME_DAYS !== undefined) this.running = this.run();
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.running;
  }

  private async run(): Promise<void> {
    const { stopping } = this.lifecycle;
    while (!stopping.aborted) {
      await this.sweep().catch((error: unknown) => this.report(error));
      await pause(IDLE_MS, stopping);
    }
  }

  private async sweep(): Promise<void> {
    for (const snapshot of await this.repository.list()) {
      const { snapshot_id, tenant_id } = snapshot;
      const expiryMs = this.summaries.expiryOf(snapshot)?.getTime() ?? Infinity;
      if (expiryMs > Date.now() || this.lifecycle.stopping.aborted) continue;
      this.logger.info('prompt_lab_snapshot_expired', { snapshot_id });
      await this.snapshots.erase(snapshot_id, tenant_id).catch((error: unknown) => this.report(error));
    }
  }

  private report(error: unknown): void {
    this.logger.error('prompt_lab_expiry_failed', errorFields(error));
  }
}
