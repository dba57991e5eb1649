import { CisError, hasErrorCode } from '@cis/contracts/core';
import type { ExperimentRun } from '@cis/prompt-lab-contract';
import { Logger } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { Records } from '../repository/records';
import { type QueuedRun, RunQueue } from '../repository/run-queue';

const runsOf = (snapshotId: string) => ({ name: 'runs', snapshotId });
const isFinal = ({ status }: ExperimentRun) => status === 'completed' || status === 'failed';

export function unfinished({ run_id, version_id, batch, lease }: QueuedRun): ExperimentRun {
  const { batch_id, set_id, created_at } = batch;
  return { run_id, version_id, batch_id, set_id, status: lease > 0 ? 'running' : 'queued', created_at };
}

export function failed(run: ExperimentRun, { wireCode, definition, details }: CisError): ExperimentRun {
  return { ...run, status: 'failed', error: { code: wireCode, detail: definition.meaning, details } };
}

/** Stores how each run ended, with its snapshot. The first ending that is written stands. */
@Injectable()
export class RunResults {
  constructor(
    private readonly records: Records,
    private readonly queue: RunQueue,
    private readonly logger: Logger,
  ) {}

  find(snapshotId: string, runId: string): Promise<ExperimentRun | undefined> {
    return this.records.read(runsOf(snapshotId), `${runId}.end`);
  }

  /** Lists them oldest first. An earlier release also stored a run's start, and lost the run if it died before the end. */
  async list(snapshotId: string): Promise<ExperimentRun[]> {
    const stored = await this.records.list<ExperimentRun>(runsOf(snapshotId));
    const runs = new Map([...stored, ...stored.filter(isFinal)].map((run) => [run.run_id, run]));
    return [...runs.values()].map((run) =>
      isFinal(run) ? run : failed(run, new CisError('prompt_lab_run_interrupted')),
    );
  }

  /** Stores the ending, and only then takes the run off the queue. */
  async end(queued: QueuedRun, run: ExperimentRun): Promise<void> {
    const { run_id, status, error } = run;
    await this.records.append(runsOf(queued.snapshot_id), `${run_id}.end`, run).catch((cause: unknown) => {
      const purged = hasErrorCode(cause, 'not_found');
      if (!purged) throw cause;
    });
    await this.queue.markEnded(queued);
    this.logger.info('prompt_lab_run_ended', { run_id, status, error_code: error?.code });
  }
}
