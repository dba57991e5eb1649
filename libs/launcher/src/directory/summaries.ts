import { scopeAt } from '@cis/admission';
import type { SplitObjects } from '@cis/artifact-store';
import { noticesOf } from '@cis/contracts';
import { CisError, type FlowRunResult, mergeUsage, sumUsage } from '@cis/contracts/core';
import type { RunSummary } from '@cis/workflows';
import type { Execution } from '../execution';
import { isNotFound } from '../grpc-status';
import type { TemporalGateway } from '../temporal-gateway';
import { readReturned } from '../workflow-planner';

/** A result does not say which model read a media item. */
const MEDIA_MODEL = '(media)';

/** `usage` is absent where nothing tells what the execution spent. */
export type KnownSummary = Partial<RunSummary>;

function summaryOfReport(result: FlowRunResult): RunSummary {
  const { traces, model } = result.metadata;
  const media = { model: MEDIA_MODEL, ...sumUsage(result.media_processed.map(({ usage }) => usage)) };
  const usage = mergeUsage(
    [media],
    traces.map(({ model, usage }) => ({ model, ...usage })),
  );
  return {
    usage: usage.filter(({ calls }) => calls > 0),
    model,
    notices: noticesOf(result).map(({ code }) => code),
  };
}

/** Reads the end of the history where the memo has no summary: after a termination, a timeout or an upgrade. */
export async function summaryOf(
  { workflowId: runId, executionId, status, memo }: Execution,
  temporal: TemporalGateway,
  objects: SplitObjects,
): Promise<KnownSummary> {
  if (memo.summary) return memo.summary;
  if (status === 'running' || status === 'canceled') return {};
  try {
    const closure = await temporal.closure(runId, executionId);
    if (closure.status === 'failed') return { error_code: closure.error.wireCode };
    // Only a run has a request id. A partition returns no report.
    if (closure.status === 'canceled' || !memo.requestId) return {};
    return summaryOfReport(await readReturned(closure.returned, scopeAt({ runId, ...memo }), objects));
  } catch (error) {
    // The history or the stored report has expired, or been erased.
    if (isNotFound(error) || (error instanceof CisError && !error.transient)) return {};
    throw error;
  }
}
