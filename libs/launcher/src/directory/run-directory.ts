import { SplitObjects } from '@cis/artifact-store';
import { type ListedRun, type RunList, type RunStatus, SCREEN_MODEL } from '@cis/contracts';
import { isErrorCode } from '@cis/contracts/core';
import { CANCELED_PLACEHOLDER_WORKFLOW, CHUNK_WORKFLOW, SPLIT_WORKFLOW } from '@cis/workflows';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { type Execution, executionOf } from '../execution';
import { RunCancellation } from '../run-cancellation';
import { TemporalGateway } from '../temporal-gateway';
import { TemporalRuns } from '../temporal-runs';
import { cursorOf, placeOf } from './cursor';
import { summaryOf } from './summaries';
import { Visibility } from './visibility';

export const RUN_WORKFLOWS = [CHUNK_WORKFLOW, SPLIT_WORKFLOW, CANCELED_PLACEHOLDER_WORKFLOW];
const PARALLEL_LOOKUPS = 16;
/** A filter that matches little must not hold one call for as long as the whole namespace takes to read. */
const MAX_PAGES_PER_CALL = 25;

export interface RunFilter {
  tenant?: string;
  /** This is in epoch milliseconds. */
  since?: number;
  status?: RunStatus;
  /** A failed run's code, with or without its qualifier, or the code of a notice. */
  error?: string;
  retryable?: true;
}

export const ERROR_FILTER_RULE =
  'must be a code from the error catalogue, such as provider_5xx or report_withheld';

/** A mistyped code would otherwise look like good news. */
export const isErrorFilter = (text: string): boolean => isErrorCode(text.split(':', 1)[0] ?? '');

export interface FoundRun extends ListedRun {
  execution: Execution;
}

export interface RunPage extends RunList {
  runs: FoundRun[];
  /** So many runs were left out because their memos cannot be opened. */
  unreadable: number;
}

/** Says whether the family is still without a model's report that it may be shown. */
export function isRetryable({ status, error, notices, model }: ListedRun): boolean {
  if (status === 'failed') return error !== 'workflow_canceled';
  const isByScreen = model === SCREEN_MODEL || notices.includes('report_by_screen');
  return status === 'completed' && (isByScreen || notices.includes('report_withheld'));
}

function matches(run: ListedRun, { status, error, retryable }: RunFilter): boolean {
  const hasCode = (code?: string) => `${String(code)}:`.startsWith(`${String(error)}:`);
  return (
    (status === undefined || run.status === status) &&
    (error === undefined || [run.error, ...run.notices].some(hasCode)) &&
    (!retryable || isRetryable(run))
  );
}

/** Finds runs by family, state and error. It reads no chat, and no history of a run that has its summary. */
@Injectable()
export class RunDirectory {
  constructor(
    private readonly temporal: TemporalGateway,
    private readonly runs: TemporalRuns,
    private readonly cancellation: RunCancellation,
    private readonly objects: SplitObjects,
  ) {}

  async page(filter: RunFilter, limit: number, cursor?: string): Promise<RunPage> {
    const start = cursor === undefined ? { token: '', after: '' } : placeOf(cursor);
    const search = { ...filter, workflowTypes: RUN_WORKFLOWS };
    const found: RunPage = { runs: [], unreadable: 0 };
    let { token } = start;
    for (let pages = 0; pages < MAX_PAGES_PER_CALL; pages++) {
      const { executions, nextToken } = await new Visibility(this.temporal).page(search, token);
      const rest = executions.slice(
        executions.findIndex(({ executionId }) => executionId === start.after) + 1,
      );
      const runs = await pLimit(PARALLEL_LOOKUPS).map(rest, (execution) => this.listed(execution, filter));
      for (const [index, run] of runs.entries()) {
        if (run && found.runs.length === limit)
          return { ...found, next_cursor: cursorOf({ token, after: rest[index - 1]?.executionId ?? '' }) };
        if (run) found.runs.push(run);
        if (rest[index]?.isUnreadable) found.unreadable++;
      }
      if (nextToken === undefined) return found;
      token = nextToken;
    }
    return { ...found, next_cursor: cursorOf({ token, after: '' }) };
  }

  /** Asks Temporal for the run itself, so it knows one that began or ended a moment ago. */
  async find(runId: string): Promise<FoundRun | undefined> {
    const info = (await this.temporal.describeUndecoded(runId))?.workflowExecutionInfo;
    return info ? this.listed(await executionOf(this.temporal, info), {}) : undefined;
  }

  private async listed(execution: Execution, filter: RunFilter): Promise<FoundRun | undefined> {
    const { workflowId: run_id, status, memo, startedAt, closedAt } = execution;
    // A cancellation's marker names no request, nor does what an erasure leaves.
    if (!memo.requestId) return undefined;
    const { error_code, notices = [], model } = await summaryOf(execution, this.temporal, this.objects);
    let run: FoundRun = {
      run_id,
      tenant_id: memo.tenantId,
      request_id: memo.requestId,
      flow: memo.flow,
      status,
      ...(status === 'completed' ? { notices, model } : { notices: [], error: error_code }),
      retries: memo.retry?.number ?? 0,
      started_at: startedAt.toISOString(),
      closed_at: closedAt?.toISOString(),
      execution,
    };
    if (status === 'canceled' || isRetryable(run)) {
      const latest = await this.runs.describe(run_id);
      // A retry has taken this execution's place, and has a row of its own.
      if (latest?.executionId !== execution.executionId) return undefined;
      if (status === 'canceled' && latest.status === 'failed')
        run = { ...run, status: 'failed', error: 'workflow_canceled' };
    }
    // The tombstone is read last, since it costs a call and most runs are ruled out without it.
    const mayShow = run.status !== 'canceled' && (filter.status === 'canceled' || matches(run, filter));
    if (mayShow && (await this.cancellation.isKnownCanceled(run_id)))
      run = { ...run, status: 'canceled', error: undefined, notices: [], model: undefined };
    return matches(run, filter) ? run : undefined;
  }
}

export const withoutExecution = ({ execution, ...run }: FoundRun): ListedRun => run;
