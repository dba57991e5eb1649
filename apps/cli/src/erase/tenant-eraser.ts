import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { runPrefix, runPrefixes } from '@cis/artifact-store';
import type { ErasedCounts } from '@cis/contracts';
import { type Execution, executionOf, isNotFound, RUN_WORKFLOWS } from '@cis/launcher';
import { PARTITION_WORKFLOW, SPLIT_WORKFLOW } from '@cis/workflows';
import { CommandError, EXIT } from '../exit';
import type { RunServices } from '../servers/run-services';
import type { Traces } from './traces';

const PARALLEL_RUNS = 8;
/** A run shows in Temporal's visibility store a moment after it began, so an empty search is made twice. */
const VISIBILITY_LAG_MS = 3000;
const POLL_MS = 500;

type History = Pick<Execution, 'workflowId' | 'executionId'>;

const inParallel = <Item>(items: Iterable<Item>, work: (item: Item) => Promise<unknown>) =>
  pLimit(PARALLEL_RUNS).map(items, work);

/**
 * Stops a tenant's runs, and erases their objects and histories. It keeps no state between calls: a history
 * goes last, so whatever an interruption leaves is found again.
 */
export class TenantEraser {
  private readonly erasedRuns = new Set<string>();
  private readonly erasedHistories = new Set<string>();
  private erasedObjects = 0;

  constructor(
    private readonly services: RunServices,
    private readonly traces: Traces,
    private readonly signal: AbortSignal,
  ) {}

  get counts(): ErasedCounts {
    return { runs: this.erasedRuns.size, histories: this.erasedHistories.size, objects: this.erasedObjects };
  }

  /** Returns once two searches in a row have found nothing. */
  async eraseAll(): Promise<void> {
    for (let emptySearches = 0; ;) {
      const executions = await this.search();
      const traced = [...this.traces.runIds].filter((runId) => !this.erasedRuns.has(runId));
      emptySearches = executions.length + traced.length === 0 ? emptySearches + 1 : 0;
      if (emptySearches === 2) return;
      const news = executions.filter(({ executionId }) => !this.erasedHistories.has(executionId));
      await this.erase(traced, news);
      await sleep(emptySearches > 0 ? VISIBILITY_LAG_MS : POLL_MS, undefined, { signal: this.signal });
    }
  }

  private async search(): Promise<Execution[]> {
    const search = { workflowTypes: [...RUN_WORKFLOWS, PARTITION_WORKFLOW], tenant: this.traces.tenant };
    const executions = await Array.fromAsync(this.services.visibility.all(search));
    const unreadable = executions.filter(({ isUnreadable }) => isUnreadable).length;
    if (unreadable === 0) return executions;
    const message = `${unreadable} runs may be this tenant's, and TEMPORAL_PAYLOAD_KEYS cannot open their memos. Add the missing key.`;
    throw new CommandError(EXIT.settings, 'payload_key_missing', message);
  }

  private async erase(traced: string[], listed: Execution[]): Promise<void> {
    const { cancellation, tombstones, store } = this.services;
    const { signal } = this;
    const runs = listed.filter(({ workflowType }) => workflowType !== PARTITION_WORKFLOW);
    const runIds = new Set([...traced, ...runs.map(({ workflowId }) => workflowId)]);

    // The order is that of a cancellation: nothing is published, then nothing is written, and then all goes.
    const tombstone = { canceled_at: new Date().toISOString() };
    if (store.settings.configured)
      await inParallel(runIds, (runId) => tombstones.write(runId, tombstone, signal));
    const executions = new Map(listed.map((execution) => [execution.executionId, execution]));
    await inParallel(runIds, async (runId) => {
      await cancellation.closeIdUnnamed(runId, signal);
      const latest = await this.latestOf(runId);
      if (latest.memo.requestId) executions.set(latest.executionId, latest);
    });
    for (const { memo } of executions.values()) this.traces.addInput(memo.delivery?.stored?.object_key);
    if (store.settings.configured) await this.eraseObjects(runIds);

    const splits = [...executions.values()].filter(({ workflowType }) => workflowType === SPLIT_WORKFLOW);
    for (const split of splits) await this.deleteHistories(await this.partitionsOf(split));
    await this.deleteHistories([...executions.values()]);
    // Deleting a history frees its id, which a record that is delivered again must not find free.
    await inParallel(runIds, (runId) => cancellation.closeIdUnnamed(runId, signal));
    for (const runId of runIds) this.erasedRuns.add(runId);
  }

  private async latestOf(runId: string): Promise<Execution> {
    const { gateway } = this.services.temporal;
    return executionOf(gateway, (await gateway.describeUndecoded(runId))?.workflowExecutionInfo ?? {});
  }

  private async eraseObjects(runIds: Set<string>): Promise<void> {
    const { eraser } = this.services;
    const { signal } = this;
    await inParallel(runIds, async (runId) => {
      const prefixes = [...runPrefixes(runId), runPrefix('prompt_lab_preview', runId)];
      const { deleted, complete } = await eraser.eraseBelow(prefixes, signal);
      this.erasedObjects += deleted;
      if (complete) return;
      const message = `The store keeps objects of the run ${runId}. Check that these credentials may delete every version.`;
      throw new CommandError(EXIT.partial, 'erasure_incomplete', message);
    });
    await inParallel([...this.traces.inputKeys], async (key) => {
      const deleted = await eraser.erasePrefix(key, { keep: (other) => other !== key, signal });
      this.erasedObjects += deleted;
      this.traces.inputKeys.delete(key);
    });
  }

  /** A partition that began before an upgrade has no memo, so only its parent tells whose it is. */
  private async partitionsOf({ workflowId, executionId }: History): Promise<History[]> {
    const history = await this.services.temporal.gateway
      .call(({ workflow }) => workflow.getHandle(workflowId, executionId).fetchHistory())
      .catch((error: unknown) => {
        if (!isNotFound(error)) throw error;
      });
    return (history?.events ?? []).flatMap(({ childWorkflowExecutionStartedEventAttributes: started }) => {
      const { workflowId: childId, runId } = started?.workflowExecution ?? {};
      return childId && runId ? { workflowId: childId, executionId: runId } : [];
    });
  }

  /** Temporal deletes in the background, so all are asked for before any is waited for. */
  private async deleteHistories(histories: History[]): Promise<void> {
    const { gateway } = this.services.temporal;
    await inParallel(histories, ({ workflowId, executionId }) =>
      gateway.deleteHistory(workflowId, executionId),
    );
    for (const { workflowId, executionId } of histories) {
      while (await gateway.describeUndecoded(workflowId, executionId))
        await sleep(POLL_MS, undefined, { signal: this.signal });
      this.erasedHistories.add(executionId);
    }
  }
}
