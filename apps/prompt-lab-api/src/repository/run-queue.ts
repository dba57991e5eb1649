import { hasErrorCode } from '@cis/contracts/core';
import { errorFields, Logger } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { Documents } from './documents';
import { FOLDERS } from './layout';

const [ORDER, ENDED] = ['order', 'ended'];

export interface PlannedRun {
  run_id: string;
  snapshot_id: string;
  version_id: string;
}

/** A batch is the runs of one order. It is stored in one piece, so a crash leaves all of it or none. */
export interface Batch {
  batch_id: string;
  /** The tenant that the caller acted for, if any. */
  tenant_id?: string;
  set_id?: string;
  created_at: string;
  runs: PlannedRun[];
}

export interface QueuedRun extends PlannedRun {
  batch: Batch;
  /** The number of its latest lease. It is 0 until a replica claims the run. */
  lease: number;
}

export interface OpenBatch extends Batch {
  unfinished: QueuedRun[];
}

export interface Lease {
  holder: string;
  /** Counts the replicas that have begun the run. */
  attempt: number;
}

const fileOf = ({ batch, run_id }: QueuedRun, suffix: string | number) => [
  FOLDERS.queue,
  batch.batch_id,
  `${run_id}.${suffix}`,
];

/**
 * Keeps the unfinished runs of all replicas. To claim a run, to renew the claim and to take it over are one
 * step, which is to create the next lease. The store gives each number to one writer.
 */
@Injectable()
export class RunQueue {
  /** An order never changes, so it is read once. */
  private orders = new Map<string, Batch>();

  constructor(
    private readonly documents: Documents,
    private readonly logger: Logger,
  ) {}

  /** Returns the batch as it is stored, which is an earlier one if the id was taken. */
  async add(batch: Batch): Promise<Batch> {
    const path = [FOLDERS.queue, batch.batch_id, ORDER];
    if (await this.documents.create(path, batch)) return batch;
    return (await this.documents.read<Batch>(path)) ?? batch;
  }

  /** Lists the batches, oldest first. `spent` names the folders that have nothing left to run. */
  async read(): Promise<{ batches: OpenBatch[]; spent: string[] }> {
    const folders = Map.groupBy(await this.documents.list([FOLDERS.queue]), ([id = '']) => id);
    const orders = new Map<string, Batch>();
    const [batches, spent]: [OpenBatch[], string[]] = [[], []];
    for (const [id, paths] of folders) {
      const names = new Set(paths.map(([, name = '']) => name));
      const batch = names.has(ORDER) ? (this.orders.get(id) ?? (await this.order(id))) : undefined;
      if (batch === null) continue;
      if (batch) orders.set(id, batch);
      const unfinished = batch ? unfinishedOf(batch, names) : [];
      if (batch && unfinished.length > 0) batches.push({ ...batch, unfinished });
      else spent.push(id);
    }
    this.orders = orders;
    return { batches: batches.sort((left, right) => left.created_at.localeCompare(right.created_at)), spent };
  }

  lease(run: QueuedRun, number: number): Promise<Lease | undefined> {
    return this.documents.read(fileOf(run, number));
  }

  /** Returns false when another holder has that lease. A write that is repeated after a lost answer finds its own. */
  async claim(run: QueuedRun, number: number, lease: Lease): Promise<boolean> {
    if (await this.documents.create(fileOf(run, number), lease)) return true;
    return (await this.lease(run, number))?.holder === lease.holder;
  }

  async markEnded(run: QueuedRun): Promise<void> {
    await this.documents.create(fileOf(run, ENDED), {});
  }

  remove(batchId: string): Promise<void> {
    return this.documents.erase([FOLDERS.queue, batchId]);
  }

  /** Gives null for an order that cannot be read. It must not hold up the others, and a newer release may know it. */
  private order(id: string): Promise<Batch | undefined | null> {
    return this.documents.read<Batch>([FOLDERS.queue, id, ORDER]).catch((error: unknown) => {
      if (!hasErrorCode(error, 'prompt_lab_record_unreadable')) throw error;
      this.logger.error('prompt_lab_batch_unreadable', { batch_id: id, ...errorFields(error) });
      return null;
    });
  }
}

function unfinishedOf(batch: Batch, names: Set<string>): QueuedRun[] {
  const leases = new Map<string, number>();
  for (const name of names) {
    const [runId = '', suffix] = name.split('.');
    leases.set(runId, Math.max(leases.get(runId) ?? 0, Number(suffix) || 0));
  }
  return batch.runs
    .filter(({ run_id }) => !names.has(`${run_id}.${ENDED}`))
    .map((run) => ({ ...run, batch, lease: leases.get(run.run_id) ?? 0 }));
}
