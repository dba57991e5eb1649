import { CisError } from '@cis/contracts/core';
import { Lifecycle, Logger, pause } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { PromptVersions } from '../experiments/prompt-versions';
import { Purges } from '../repository/purges';
import { Recoveries } from '../repository/recoveries';
import { SnapshotRepository } from '../repository/snapshot-repository';
import { Batches } from '../runs/batches';
import { DaySets } from '../sets/day-sets';
import { Snapshots } from '../snapshots/snapshots';

/** A cancelled workflow closes within seconds if a worker is there. */
const PATIENCE_MS = 10_000;
const POLL_INTERVAL_MS = 500;
const PARALLEL_PURGES = 8;

@Injectable()
export class TenantEraser {
  constructor(
    private readonly snapshots: Snapshots,
    private readonly repository: SnapshotRepository,
    private readonly recoveries: Recoveries,
    private readonly purges: Purges,
    private readonly versions: PromptVersions,
    private readonly batches: Batches,
    private readonly sets: DaySets,
    private readonly lifecycle: Lifecycle,
    private readonly logger: Logger,
  ) {}

  /** Returns the number of snapshots that it erased, and only once a fresh look finds nothing of the tenant. */
  async erase(tenantId: string): Promise<number> {
    const erased = new Set<string>();
    await this.batches.erase(tenantId);
    await this.purges.scheduleLeftovers();
    let untilMs = Infinity;
    for (;;) {
      const { own, purging, damaged } = await this.remainsOf(tenantId);
      if (own.length + purging.length === 0) {
        await this.sets.erase(tenantId);
        await this.versions.erase(tenantId);
        if (damaged) throw new CisError('prompt_lab_erasure_unfinished', { qualifier: 'damaged_snapshot' });
        this.logger.info('prompt_lab_tenant_erased', { snapshots: erased.size });
        return erased.size;
      }
      if (Date.now() > untilMs || this.lifecycle.stopping.aborted)
        throw new CisError('prompt_lab_erasure_unfinished', { qualifier: 'still_ending' });
      const finished = await pLimit(PARALLEL_PURGES).map(new Set([...own, ...purging]), (id) =>
        this.snapshots.erase(id, own.includes(id) ? tenantId : undefined),
      );
      for (const id of own) erased.add(id);
      untilMs = Math.min(untilMs, Date.now() + PATIENCE_MS);
      if (finished.includes(false)) await pause(POLL_INTERVAL_MS, this.lifecycle.stopping);
    }
  }

  /** A snapshot moves from a descriptor to a summary to a purge's mark. Looking in that order misses none. */
  private async remainsOf(tenantId: string) {
    const submitted = await Promise.all(
      (await this.recoveries.ids()).map((id) => this.recoveries.descriptor(id)),
    );
    const owners = await this.repository.owners();
    for (const descriptor of submitted)
      if (descriptor) owners.set(descriptor.snapshot_id, descriptor.tenant_id);
    const ownedBy = (tenant: string | undefined) =>
      [...owners.keys()].filter((id) => owners.get(id) === tenant);
    const purging = await this.purges.unfinishedOf(tenantId);
    // A summary also has no owner if it was purged between the listing and the reading.
    const purged = await Promise.all(ownedBy(undefined).map((id) => this.purges.isPurged(id)));
    return { own: ownedBy(tenantId), purging, damaged: purged.includes(false) };
  }
}
