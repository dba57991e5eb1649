import { isRecord, mergeUsage, type RunTally } from '@cis/contracts/core';
import { defaultPayloadConverter } from '@temporalio/common';
import {
  ApplicationFailure,
  CancelledFailure,
  isCancellation,
  TemporalFailure,
  TimeoutFailure,
  upsertMemo,
  workflowInfo,
  type WorkflowInterceptorsFactory,
} from '@temporalio/workflow';
import { errorOfFailure } from '../failures';
import { type RunSummary, SUMMARY_FIELD, TALLY, TENANT_ATTRIBUTE } from '../run-summary';

/** The memo is not there yet when the interceptors are made. */
const isSummarized = () => SUMMARY_FIELD in (workflowInfo().memo ?? {});

/** An activity's last word covers its earlier attempts too. */
function lastWordOf({ cause }: Error): unknown {
  if (cause instanceof TimeoutFailure) return cause.lastHeartbeatDetails;
  return cause instanceof ApplicationFailure || cause instanceof CancelledFailure
    ? cause.details?.[0]
    : undefined;
}

/**
 * Adds up what a workflow's activities spent, and writes that and the outcome to its memo as it ends. A child
 * keeps a summary of its own. Its one command comes with the workflow's last, and it adds no await, so an open
 * run replays with it or without.
 */
export const interceptors: WorkflowInterceptorsFactory = () => {
  let summary: RunSummary = { usage: [] };

  function add(tally: unknown): void {
    if (!isRecord(tally)) return;
    const { usage, ...report } = tally as unknown as RunTally;
    summary = { ...summary, ...report, usage: mergeUsage(summary.usage, usage) };
  }

  function takeTally(result: unknown): void {
    if (!isRecord(result)) return;
    add(result[TALLY]);
    Reflect.deleteProperty(result, TALLY);
  }

  const write = (error_code?: string) => upsertMemo({ [SUMMARY_FIELD]: { ...summary, error_code } });

  function writeFailure(failure: unknown): void {
    // Anything else is a defect, which fails the task and leaves the workflow open.
    if (failure instanceof TemporalFailure)
      write(isCancellation(failure) ? undefined : errorOfFailure(failure).wireCode);
  }

  return {
    inbound: [
      {
        execute(input, next) {
          const result = next(input);
          if (isSummarized()) result.then(() => write(), writeFailure);
          return result;
        },
      },
    ],
    outbound: [
      {
        scheduleActivity(input, next) {
          if (!isSummarized()) return next(input);
          const headers = { ...input.headers, [TALLY]: defaultPayloadConverter.toPayload(undefined) };
          const result = next({ ...input, headers });
          // These run before the caller's own handlers, which therefore never see the tally.
          result.then(takeTally, (failure: unknown) => add(failure instanceof Error && lastWordOf(failure)));
          return result;
        },
        startChildWorkflowExecution(input, next) {
          if (!isSummarized()) return next(input);
          const { memo: { wardian_tenant_id, wardian_flow } = {}, typedSearchAttributes } = workflowInfo();
          const tenant = typedSearchAttributes.get(TENANT_ATTRIBUTE);
          const inherited = {
            memo: { wardian_tenant_id, wardian_flow, [SUMMARY_FIELD]: {} },
            typedSearchAttributes: tenant === undefined ? [] : [{ key: TENANT_ATTRIBUTE, value: tenant }],
          };
          return next({ ...input, options: { ...input.options, ...inherited } });
        },
      },
    ],
  };
};
