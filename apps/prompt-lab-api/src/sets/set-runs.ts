import type {
  PromptVersion,
  SetBatch,
  SetEstimate,
  SetProgress,
  SetRunOrder,
  SetScorecard,
} from '@cis/prompt-lab-contract';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import type { Batch, OpenBatch } from '../repository/run-queue';
import { Batches, batchIdOf, type Caller } from '../runs/batches';
import { RunResults } from '../runs/run-results';
import { type DayWithRuns, isAnswer } from './answers';
import { CostEstimates } from './cost-estimates';
import { DaySets } from './day-sets';
import { scorecardOf } from './scorecard';

const PARALLEL_DAYS = 8;

type Tenant = string | undefined;

function progressOf({ batch_id, created_at, runs }: Batch, unfinished: number): SetBatch {
  const version_ids = [...new Set(runs.map(({ version_id }) => version_id))];
  return { batch_id, version_ids, created_at, runs: runs.length, ended: runs.length - unfinished };
}

const progressOfOpen = (batch: OpenBatch) => progressOf(batch, batch.unfinished.length);

/** Runs versions over a set. An answer is stored with its day, so it serves every set and scorecard that has the day. */
@Injectable()
export class SetRuns {
  constructor(
    private readonly sets: DaySets,
    private readonly batches: Batches,
    private readonly results: RunResults,
    private readonly estimates: CostEstimates,
  ) {}

  async estimate(
    setId: string,
    order: SetRunOrder,
    tenant: Tenant,
    signal: AbortSignal,
  ): Promise<SetEstimate> {
    const { days, versions, isDue } = await this.plan(setId, order, tenant);
    return this.estimates.of(versions, days, isDue, signal);
  }

  async start(set_id: string, order: SetRunOrder, caller: Caller): Promise<SetProgress> {
    const { open, days, versions, isDue } = await this.plan(set_id, order, caller.tenant);
    const batch_id = batchIdOf(caller, { set_id, ...order });
    const earlier = open.filter((batch) => batch.batch_id === batch_id);
    if (earlier.length > 0 || days.some(({ runs }) => runs.some((run) => run.batch_id === batch_id)))
      return { batches: earlier.map(progressOfOpen) };

    // Each day gets all of its versions before the next does, so that a stopped order leaves days to compare.
    const planned = days.flatMap((day) =>
      versions
        .filter((version) => isDue(version, day))
        .map(({ version_id }) => ({ snapshot_id: day.snapshot.snapshot_id, version_id })),
    );
    if (planned.length === 0) return { batches: [] };
    const batch = await this.batches.start({ batch_id, set_id, tenant_id: caller.tenant }, planned);
    return { batches: [progressOf(batch, batch.runs.length)] };
  }

  async progress(setId: string, tenant: Tenant): Promise<SetProgress> {
    await this.sets.find(setId, tenant);
    return {
      batches: (await this.batches.open()).filter(({ set_id }) => set_id === setId).map(progressOfOpen),
    };
  }

  async stop(setId: string, batchId: string | undefined, tenant: Tenant): Promise<void> {
    await this.sets.find(setId, tenant);
    await this.batches.stop(
      ({ batch }) => batch.set_id === setId && (batchId ?? batch.batch_id) === batch.batch_id,
    );
  }

  async scorecard(setId: string, versionIds: string[], tenant: Tenant): Promise<SetScorecard> {
    const days = await this.daysWithRuns(setId, tenant);
    return scorecardOf(await this.batches.versionsOf(versionIds, tenant), days);
  }

  private async plan(setId: string, { version_ids, again }: SetRunOrder, tenant: Tenant) {
    // The queue is read first, so that a run which ends meanwhile is found among the results.
    const open = (await this.batches.open()).filter(({ set_id }) => set_id);
    const days = await this.daysWithRuns(setId, tenant);
    const versions = await this.batches.versionsOf(version_ids, tenant);
    const queued = new Set(
      open.flatMap(({ unfinished }) => unfinished.map((run) => run.version_id + run.snapshot_id)),
    );
    const isDue = ({ version_id }: PromptVersion, { snapshot, runs }: DayWithRuns) =>
      !queued.has(version_id + snapshot.snapshot_id) &&
      (again === true || !runs.some((run) => run.version_id === version_id && isAnswer(run)));
    return { open, days, versions, isDue };
  }

  private async daysWithRuns(setId: string, tenant: Tenant): Promise<DayWithRuns[]> {
    return pLimit(PARALLEL_DAYS).map(await this.sets.days(setId, tenant), async (day) => ({
      ...day,
      runs: (await this.results.list(day.snapshot.snapshot_id)).filter(({ set_id }) => set_id),
    }));
  }
}
