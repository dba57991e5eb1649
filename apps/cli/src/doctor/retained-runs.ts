import type { Client } from '@temporalio/client';
import type { temporal } from '@temporalio/proto';
import pLimit from 'p-limit';
import { isNotFound } from '@cis/launcher';

export type HistoryEvent = temporal.api.history.v1.IHistoryEvent;
type Execution = temporal.api.common.v1.IWorkflowExecution;

const PAGE_SIZE = 50;
const PERIODS = 30;
const HISTORIES_AT_ONCE = 8;

/** Divides all start times into periods. The first and the last are open-ended. */
function periodQueries(retentionMs: number): string[] {
  const now = Date.now();
  const bound = (index: number) => new Date(now - retentionMs * (1 - index / PERIODS)).toISOString();
  return Array.from({ length: PERIODS }, (_, index) =>
    [
      ...(index > 0 ? [`StartTime >= '${bound(index)}'`] : []),
      ...(index < PERIODS - 1 ? [`StartTime < '${bound(index + 1)}'`] : []),
    ].join(' AND '),
  );
}

/** Reads the histories of all the workflows that a namespace retains. It opens no payload. */
export class RetainedRuns {
  constructor(private readonly client: Client) {}

  async count(): Promise<number> {
    return (await this.client.workflow.count()).count;
  }

  /**
   * A key is in use for a stretch of time, and a large namespace cannot be read whole. So this takes a page
   * of each period in turn, and what it has visited when the signal stops it is spread over all of them.
   */
  async visit(
    count: number,
    signal: AbortSignal,
    onHistory: (events: HistoryEvent[]) => Promise<void>,
  ): Promise<{ complete: boolean }> {
    const { workflowService: service, options } = this.client;
    const { namespace } = options;
    const { config } = await service.describeNamespace({ namespace });
    const retentionMs = Number(config?.workflowExecutionRetentionTtl?.seconds) * 1000;
    const queries = count > PAGE_SIZE ? periodQueries(retentionMs) : [''];
    let cursors = queries.map((query): { query: string; nextPageToken?: Uint8Array } => ({ query }));
    const limit = pLimit(HISTORIES_AT_ONCE);
    while (cursors.length > 0 && !signal.aborted) {
      const pages = await limit.map(cursors, async (cursor) => {
        const page = await service.listWorkflowExecutions({ namespace, pageSize: PAGE_SIZE, ...cursor });
        return { query: cursor.query, executions: page.executions, nextPageToken: page.nextPageToken };
      });
      const inTurn = Array.from({
        length: Math.max(...pages.map(({ executions }) => executions.length)),
      }).flatMap((_, index) => pages.flatMap(({ executions }) => executions[index]?.execution ?? []));
      await limit.map(inTurn, async (execution) => {
        if (!signal.aborted) await onHistory(await this.history(execution));
      });
      cursors = pages.flatMap(({ query, nextPageToken }) =>
        nextPageToken.length > 0 ? { query, nextPageToken } : [],
      );
    }
    return { complete: !signal.aborted };
  }

  /** A workflow may leave the namespace between the listing and this call. */
  private async history({ workflowId, runId }: Execution): Promise<HistoryEvent[]> {
    try {
      return (
        (await this.client.workflow.getHandle(workflowId ?? '', runId ?? undefined).fetchHistory()).events ??
        []
      );
    } catch (error) {
      if (isNotFound(error)) return [];
      throw error;
    }
  }
}
