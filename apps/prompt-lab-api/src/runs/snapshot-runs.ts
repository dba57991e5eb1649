import { refuseOn } from '@cis/contracts';
import type { ExperimentRun, RunOrder } from '@cis/prompt-lab-contract';
import { Injectable } from '@nestjs/common';
import { Snapshots } from '../snapshots/snapshots';
import { Batches, batchIdOf, type Caller } from './batches';
import { RunResults, unfinished } from './run-results';

const MAX_REPEATS = 10;

/** Serves the runs of one snapshot. */
@Injectable()
export class SnapshotRuns {
  constructor(
    private readonly snapshots: Snapshots,
    private readonly batches: Batches,
    private readonly results: RunResults,
  ) {}

  async start(snapshot_id: string, order: RunOrder, caller: Caller): Promise<ExperimentRun[]> {
    const { tenant } = caller;
    if (order.repeats < 1 || order.repeats > MAX_REPEATS)
      refuseOn([{ path: 'repeats', rule: `must be from 1 to ${MAX_REPEATS}` }], 'prompt_lab_input_invalid');
    await this.snapshots.content(snapshot_id, tenant);
    const versions = await this.batches.versionsOf(order.version_ids, tenant);
    const batch_id = batchIdOf(caller, { snapshot_id, ...order });
    const earlier = (await this.list(snapshot_id, tenant)).filter((run) => run.batch_id === batch_id);
    if (earlier.length > 0) return earlier;

    // Versions take turns, so that a provider's slow minute or warm cache favours none.
    const planned = Array.from({ length: order.repeats }, () => versions)
      .flat()
      .map(({ version_id }) => ({ snapshot_id, version_id }));
    const batch = await this.batches.start({ batch_id, tenant_id: tenant }, planned);
    return batch.runs.map((run) => unfinished({ ...run, batch, lease: 0 }));
  }

  async list(snapshotId: string, tenant: string | undefined): Promise<ExperimentRun[]> {
    await this.snapshots.find(snapshotId, tenant);
    // The queue is read first, so that a run which ends meanwhile is found among the results.
    const queued = (await this.batches.open())
      .flatMap((batch) => batch.unfinished)
      .filter(({ snapshot_id }) => snapshot_id === snapshotId)
      .map(unfinished);
    const runs = new Map(
      [...queued, ...(await this.results.list(snapshotId))].map((run) => [run.run_id, run]),
    );
    return [...runs.values()].sort((left, right) => left.run_id.localeCompare(right.run_id));
  }

  async stop(snapshotId: string, batchId: string | undefined, tenant: string | undefined): Promise<void> {
    await this.snapshots.find(snapshotId, tenant);
    await this.batches.stop(
      ({ snapshot_id, batch }) =>
        snapshot_id === snapshotId && (batchId ?? batch.batch_id) === batch.batch_id,
    );
  }
}
