import { randomUUID } from 'node:crypto';
import { CisError } from '@cis/contracts/core';
import type { ExperimentRun } from '@cis/prompt-lab-contract';
import { errorFields, Lifecycle, Logger, pause } from '@cis/runtime';
import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { ExperimentSettings } from '../experiments/experiment.settings';
import { PromptVersions } from '../experiments/prompt-versions';
import { VersionRunner } from '../experiments/version-runner';
import { Purges } from '../repository/purges';
import { type Lease, type QueuedRun, RunQueue } from '../repository/run-queue';
import { Snapshots } from '../snapshots/snapshots';
import { failed, RunResults, unfinished } from './run-results';

const POLL_MS = 1000;
const RENEWALS_A_LEASE = 4;
/** A run that takes its process down must not do so for ever. */
const MAX_ATTEMPTS = 3;

interface Job {
  run: QueuedRun;
  /** Aborts the model's call. The run has ended elsewhere, or is another replica's now. */
  dropped: AbortController;
  done: Promise<void>;
}

/** Takes runs from the queue, and holds a lease on each while its model is called. */
@Injectable()
export class RunWorker implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private readonly jobs = new Map<string, Job>();
  /** When each lease was first seen here. Only this process's own clock is read, so replicas need not agree on the time. */
  private leasesSeenAtMs = new Map<string, number>();
  private alarm = new AbortController();
  private running: Promise<void> | undefined;

  constructor(
    private readonly queue: RunQueue,
    private readonly results: RunResults,
    private readonly snapshots: Snapshots,
    private readonly purges: Purges,
    private readonly versions: PromptVersions,
    private readonly runner: VersionRunner,
    private readonly settings: ExperimentSettings,
    private readonly lifecycle: Lifecycle,
    private readonly logger: Logger,
  ) {}

  onApplicationBootstrap(): void {
    this.running = this.loop();
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.running;
    await Promise.all([...this.jobs.values()].map(({ done }) => done));
  }

  /** Has the queue read now, and not at the next poll. */
  wake(): void {
    this.alarm.abort();
  }

  private get leaseMs(): number {
    return this.settings.CIS_PROMPT_LAB_RUN_LEASE_SECONDS * 1000;
  }

  private async loop(): Promise<void> {
    const { stopping } = this.lifecycle;
    stopping.addEventListener('abort', () => this.wake());
    while (!stopping.aborted) {
      this.alarm = new AbortController();
      await this.scan().catch((error: unknown) =>
        this.logger.warn('prompt_lab_queue_failed', errorFields(error)),
      );
      await pause(POLL_MS, this.alarm.signal);
    }
  }

  private async scan(): Promise<void> {
    const { batches, spent } = await this.queue.read();
    // Small orders go first, so that a trial on one day does not wait for a whole set.
    const runs = batches
      .toSorted((left, right) => left.runs.length - right.runs.length)
      .flatMap((batch) => batch.unfinished);
    const wanted = new Set(runs.map(({ run_id }) => run_id));
    for (const [id, { run, dropped }] of this.jobs)
      if (!wanted.has(id) || (await this.purges.isPurged(run.snapshot_id))) dropped.abort();

    for (const run of this.unheld(runs)) {
      if (this.jobs.size >= this.settings.CIS_PROMPT_LAB_RUN_CONCURRENCY || this.lifecycle.stopping.aborted)
        break;
      await this.begin(run);
    }
    for (const id of spent) await this.queue.remove(id);
  }

  /** Gives the runs that nobody has claimed, or whose lease nobody has renewed in time. */
  private unheld(runs: QueuedRun[]): QueuedRun[] {
    const keyOf = ({ run_id, lease }: QueuedRun) => `${run_id}.${lease}`;
    const nowMs = performance.now();
    const seenAtMs = (run: QueuedRun) => this.leasesSeenAtMs.get(keyOf(run)) ?? nowMs;
    this.leasesSeenAtMs = new Map(
      runs.filter(({ lease }) => lease > 0).map((run) => [keyOf(run), seenAtMs(run)]),
    );
    return runs.filter(
      (run) => !this.jobs.has(run.run_id) && (run.lease === 0 || nowMs - seenAtMs(run) > this.leaseMs),
    );
  }

  private async begin(run: QueuedRun): Promise<void> {
    const earlier = run.lease > 0 ? await this.queue.lease(run, run.lease) : undefined;
    const lease = { holder: randomUUID(), attempt: (earlier?.attempt ?? 0) + 1 };
    if (!(await this.queue.claim(run, run.lease + 1, lease))) return;
    const dropped = new AbortController();
    const renewing = this.renew(run, lease, dropped);
    const done = this.finish(run, lease, dropped.signal)
      .catch((error: unknown) =>
        this.logger.error('prompt_lab_run_not_stored', { run_id: run.run_id, ...errorFields(error) }),
      )
      .finally(async () => {
        dropped.abort();
        await renewing;
        this.jobs.delete(run.run_id);
        this.wake();
      });
    this.jobs.set(run.run_id, { run, dropped, done });
  }

  private async renew(run: QueuedRun, lease: Lease, dropped: AbortController): Promise<void> {
    for (let next = run.lease + 2; ;) {
      await pause(this.leaseMs / RENEWALS_A_LEASE, dropped.signal);
      if (dropped.signal.aborted) return;
      // While the store is away, no other replica can take the run over either.
      const held = await this.queue.claim(run, next, lease).catch(() => undefined);
      if (held) next++;
      else if (held === false) dropped.abort();
    }
  }

  private async finish(run: QueuedRun, { attempt }: Lease, dropped: AbortSignal): Promise<void> {
    const signal = AbortSignal.any([dropped, this.lifecycle.stopping]);
    // An earlier holder may have died between storing the ending and marking it.
    const ending =
      (await this.results.find(run.snapshot_id, run.run_id)) ?? (await this.attempt(run, attempt, signal));
    if (!ending) return;
    // The answer is paid for, so it waits out an outage of the store.
    for (;;) {
      try {
        await this.results.end(run, ending);
        return;
      } catch (error) {
        if (signal.aborted || !(error instanceof CisError && error.transient)) throw error;
        await pause(POLL_MS, signal);
      }
    }
  }

  /** Gives undefined if the run is left to another replica, or to the next start. */
  private async attempt(
    queued: QueuedRun,
    attempt: number,
    signal: AbortSignal,
  ): Promise<ExperimentRun | undefined> {
    const run = unfinished(queued);
    if (attempt > MAX_ATTEMPTS) return failed(run, new CisError('prompt_lab_run_interrupted'));
    try {
      const version = await this.versions.get(run.version_id);
      // The content is read only now, so that nothing of a snapshot that was purged meanwhile reaches a model.
      const content = await this.snapshots.content(queued.snapshot_id, undefined);
      signal.throwIfAborted();
      return {
        ...run,
        ...(await this.runner.run(run.run_id, content, version, signal)),
        status: 'completed',
      };
    } catch (error) {
      if (signal.aborted)
        return (await this.purges.isPurged(queued.snapshot_id))
          ? failed(run, new CisError('prompt_lab_run_stopped'))
          : undefined;
      if (!(error instanceof CisError)) this.logger.error('prompt_lab_run_crashed', errorFields(error));
      return failed(run, CisError.from(error));
    }
  }
}
