import { CisError } from '@cis/contracts/core';
import {
  AWAITED,
  CANCELED_PLACEHOLDER_WORKFLOW,
  cancellationMarkerId,
  MEDIA_ROUTES,
  SPLIT_WORKFLOW,
} from '@cis/workflows';
import { Injectable } from '@nestjs/common';
import type { temporal } from '@temporalio/proto';
import { executionOf } from './execution';
import { RetentionGuard } from './retention-guard';
import type { Run } from './run';
import { decodeMemo, type StoredMemo } from './run-memo';
import { type Closure, TemporalGateway, type WorkflowStart } from './temporal-gateway';

type Description = temporal.api.workflowservice.v1.DescribeWorkflowExecutionResponse;

export const PLACEHOLDER: WorkflowStart = { workflowType: CANCELED_PLACEHOLDER_WORKFLOW, input: {} };

function isWaiting({ pendingWorkflowTask, pendingChildren, pendingActivities }: Description): boolean {
  if (pendingWorkflowTask || pendingChildren.length > 0) return false;
  const pending = pendingActivities.map(({ activityType }) => String(activityType?.name));
  return pending.length === 0 || pending.some((name) => name in AWAITED);
}

/** The children of a split run are its partitions, which read its media. */
function isReadingMedia({ pendingActivities, pendingChildren }: Description): boolean {
  const isMedia = (name: unknown) => Object.values(MEDIA_ROUTES).some(({ activity }) => activity === name);
  return (
    pendingActivities.some(({ activityType }) => isMedia(activityType?.name)) || pendingChildren.length > 0
  );
}

/** Reads workflows as runs, and starts none in a namespace that would forget its id too soon. */
@Injectable()
export class TemporalRuns {
  /** The command line has no guard, since it starts no new request. */
  constructor(
    private readonly temporal: TemporalGateway,
    private readonly retention?: RetentionGuard,
  ) {}

  async describe(runId: string): Promise<Run | undefined> {
    const described = await this.temporal.describeUndecoded(runId);
    if (!described) return undefined;
    const execution = await executionOf(this.temporal, described.workflowExecutionInfo ?? {});
    const { status, memo, executionId, closedAt } = execution;
    const isPlaceholder = execution.workflowType === CANCELED_PLACEHOLDER_WORKFLOW;
    // CP did not ask for such a cancellation, and would wait for ever if it were treated as one of its own.
    const isFailure =
      status === 'canceled' && memo.safetyNet && (await this.temporal.wasCanceledByOperator(runId));
    return {
      id: runId,
      status: isFailure ? 'failed' : status,
      memo,
      isPlaceholder,
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- Released programs still read it.
      isFence: isPlaceholder,
      executionId,
      isSplit: execution.workflowType === SPLIT_WORKFLOW,
      closedAt,
      isWaiting: status === 'running' && isWaiting(described),
      isReadingMedia: isReadingMedia(described),
    };
  }

  /** Starts the workflow unless its id is taken, running or closed, and describes whichever run holds the id. */
  async startOnce(
    runId: string,
    start: WorkflowStart,
    memo: StoredMemo,
    timeoutSeconds?: number,
  ): Promise<Run> {
    await this.retention?.require();
    await this.temporal.startOnce(runId, start, {
      memo,
      timeoutSeconds,
      tenantId: decodeMemo(memo).tenantId,
    });
    const run = await this.describe(runId);
    if (!run) throw new CisError('temporal_unavailable');
    return run;
  }

  requestCancellation(runId: string): Promise<void> {
    return this.temporal.requestCancellation(runId);
  }

  /** The marker is younger than the run, so Temporal keeps it for longer. */
  markCanceled(runId: string): Promise<void> {
    return this.temporal.startOnce(cancellationMarkerId(runId), PLACEHOLDER, { tenantId: '' });
  }

  async isMarkedCanceled(runId: string): Promise<boolean> {
    return (await this.temporal.describeUndecoded(cancellationMarkerId(runId))) !== undefined;
  }

  async waitForClosure(runId: string, signal: AbortSignal): Promise<Closure> {
    const closure = await this.temporal.waitForClosure(runId, signal);
    const isFailure = closure.status === 'canceled' && (await this.describe(runId))?.status === 'failed';
    return isFailure ? { status: 'failed', error: new CisError('workflow_canceled') } : closure;
  }
}
