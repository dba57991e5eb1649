import { canonicalJson, DEFAULT_RUN_ID_NAMESPACE } from '@cis/canonicalization';
import { refuseOn } from '@cis/contracts';
import { CisError } from '@cis/contracts/core';
import type { PromptVersion } from '@cis/prompt-lab-contract';
import { Quiesce } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { v5 as uuid5, v7 as timeOrderedId } from 'uuid';
import { PromptVersions } from '../experiments/prompt-versions';
import {
  type Batch,
  type OpenBatch,
  type PlannedRun,
  type QueuedRun,
  RunQueue,
} from '../repository/run-queue';
import { failed, RunResults, unfinished } from './run-results';
import { RunWorker } from './run-worker';

const MAX_VERSIONS = 10;
const MAX_UNFINISHED = { onSnapshots: 200, overSets: 5000 };
const PARALLEL_WRITES = 16;

export interface Caller {
  tenant: string | undefined;
  idempotencyKey?: string;
}

/** The same caller, key and order give the same id. */
export const batchIdOf = ({ tenant, idempotencyKey }: Caller, order: object): string =>
  idempotencyKey === undefined
    ? timeOrderedId()
    : uuid5(
        canonicalJson(['prompt-lab-batch', tenant ?? null, idempotencyKey, order]),
        DEFAULT_RUN_ID_NAMESPACE,
      );

/** Starts and stops runs, whether on one snapshot or over a set. Any replica may carry them out. */
@Injectable()
export class Batches {
  constructor(
    private readonly queue: RunQueue,
    private readonly results: RunResults,
    private readonly worker: RunWorker,
    private readonly versions: PromptVersions,
    private readonly quiesce: Quiesce,
  ) {}

  async open(): Promise<OpenBatch[]> {
    return (await this.queue.read()).batches;
  }

  /** Finds the versions that an order names. */
  versionsOf(ids: readonly string[], tenant: string | undefined): Promise<PromptVersion[]> {
    if (ids.length < 1 || ids.length > MAX_VERSIONS)
      refuseOn(
        [{ path: 'version_ids', rule: `must name 1 to ${MAX_VERSIONS} versions` }],
        'prompt_lab_input_invalid',
      );
    return this.versions.find([...new Set(ids)], tenant);
  }

  async start(
    order: Pick<Batch, 'batch_id' | 'tenant_id' | 'set_id'>,
    planned: Omit<PlannedRun, 'run_id'>[],
  ): Promise<Batch> {
    if (this.quiesce.active) throw new CisError('service_quiesced');
    const alike = (await this.open()).filter(({ set_id }) => !set_id === !order.set_id);
    const limit = order.set_id ? MAX_UNFINISHED.overSets : MAX_UNFINISHED.onSnapshots;
    if (alike.flatMap((batch) => batch.unfinished).length + planned.length > limit)
      throw new CisError('prompt_lab_too_many_runs');
    await this.versions.keepBuiltIn(planned.map(({ version_id }) => version_id));
    const runs = planned.map((run) => ({ ...run, run_id: timeOrderedId() }));
    const batch = await this.queue.add({ ...order, created_at: new Date().toISOString(), runs });
    this.worker.wake();
    return batch;
  }

  /** Whichever replica holds a run drops it when it sees that the run has ended. */
  async stop(isMeant: (run: QueuedRun) => boolean): Promise<void> {
    const runs = (await this.open()).flatMap((batch) => batch.unfinished).filter(isMeant);
    // Waiting runs end first. Otherwise they would take the places that the others leave.
    for (const begun of [false, true]) {
      await pLimit(PARALLEL_WRITES).map(
        runs.filter(({ lease }) => lease > 0 === begun),
        (run) => this.results.end(run, failed(unfinished(run), new CisError('prompt_lab_run_stopped'))),
      );
    }
    this.worker.wake();
  }

  /** Drops the orders that were given for the tenant. */
  async erase(tenantId: string): Promise<void> {
    const { batches, spent } = await this.queue.read();
    const own = batches.filter(({ tenant_id }) => tenant_id === tenantId).map(({ batch_id }) => batch_id);
    for (const id of [...own, ...spent]) await this.queue.remove(id);
    this.worker.wake();
  }
}
