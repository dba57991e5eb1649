import type { RunStatus } from '@cis/contracts';
import { CisError } from '@cis/contracts/core';
import { errorFields, Health, Lifecycle, Logger } from '@cis/runtime';
import { createTemporalClient, TemporalSettings, withAbortSignal } from '@cis/temporal-connection';
import { errorOfFailure, FENCE_WORKFLOW, TASK_QUEUES } from '@cis/workflows';
import { Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import {
  CancelledFailure,
  type Client,
  TimeoutFailure,
  WorkflowExecutionAlreadyStartedError,
  type WorkflowExecutionStatusName,
  WorkflowFailedError,
  WorkflowNotFoundError,
} from '@temporalio/client';
import type { Run, RunOutcome } from './run';
import { decodeMemo } from './run-memo';

const CALL_TIMEOUT_MS = 15_000;
const PROBE_TIMEOUT_MS = 2000;
const SECONDS_PER_DAY = 86_400;

const STATUSES: Partial<Record<WorkflowExecutionStatusName, RunStatus>> = {
  COMPLETED: 'completed',
  CANCELLED: 'canceled',
  FAILED: 'failed',
  TERMINATED: 'failed',
  TIMED_OUT: 'failed',
};

export interface WorkflowStart {
  workflowType: string;
  input: object;
}

export type Closure =
  { status: 'completed'; returned: unknown } | Extract<RunOutcome, { status: 'failed' | 'canceled' }>;

export function closureOf({ cause }: WorkflowFailedError): Closure {
  if (cause instanceof CancelledFailure) return { status: 'canceled' };
  return {
    status: 'failed',
    error: cause instanceof TimeoutFailure ? new CisError('workflow_timeout') : errorOfFailure(cause),
  };
}

/** The calls to Temporal. Whatever goes wrong in one is an outage, never a verdict on the request. */
@Injectable()
export class TemporalRuns implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly client: Client;
  private retentionVerified = false;

  constructor(
    private readonly settings: TemporalSettings,
    private readonly lifecycle: Lifecycle,
    private readonly logger: Logger,
    health: Health,
  ) {
    this.client = createTemporalClient(settings);
    health.watch('temporal', { ready: () => this.verifyRetention(PROBE_TIMEOUT_MS).then(() => true) });
  }

  onApplicationBootstrap(): void {
    // With Temporal away the process stays up, and the check is made before its first start call.
    this.verifyRetention().catch((error: unknown) =>
      this.logger.warn('temporal_connection_failed', errorFields(error)),
    );
  }

  async onApplicationShutdown(): Promise<void> {
    await this.client.connection.close();
  }

  describe(runId: string): Promise<Run | undefined> {
    return this.call(async () => {
      try {
        const { type, status, memo, closeTime } = await this.client.workflow.getHandle(runId).describe();
        const isFence = type === FENCE_WORKFLOW;
        const runStatus = isFence ? 'canceled' : (STATUSES[status.name] ?? 'running');
        return { id: runId, status: runStatus, memo: decodeMemo(memo), isFence, closedAt: closeTime };
      } catch (error) {
        if (error instanceof WorkflowNotFoundError) return undefined;
        throw error;
      }
    });
  }

  /** Starts the workflow unless its id is taken, running or closed, and describes whichever run holds the id. */
  async startOnce(
    runId: string,
    { workflowType, input }: WorkflowStart,
    memo: Record<string, unknown>,
    timeoutSeconds?: number,
  ): Promise<Run> {
    if (!this.retentionVerified) await this.verifyRetention();
    await this.call(() =>
      this.client.workflow
        .start(workflowType, {
          workflowId: runId,
          taskQueue: TASK_QUEUES.orchestration,
          args: [input],
          memo,
          workflowIdConflictPolicy: 'USE_EXISTING',
          workflowIdReusePolicy: 'REJECT_DUPLICATE',
          workflowExecutionTimeout: timeoutSeconds && timeoutSeconds * 1000,
        })
        .catch((error: unknown) => {
          if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
        }),
    );
    const run = await this.describe(runId);
    if (!run) throw new CisError('temporal_unavailable');
    return run;
  }

  async requestCancellation(runId: string): Promise<void> {
    await this.call(() =>
      this.client.workflow
        .getHandle(runId)
        .cancel()
        .catch((error: unknown) => {
          // It closed in the meantime.
          if (!(error instanceof WorkflowNotFoundError)) throw error;
        }),
    );
  }

  /** Long-polls until the run closes. Aborting ends the wait and never the run. */
  async closure(runId: string, signal: AbortSignal): Promise<Closure> {
    try {
      const returned: unknown = await withAbortSignal(this.client, signal, () =>
        this.client.workflow.getHandle(runId).result(),
      );
      return { status: 'completed', returned };
    } catch (error) {
      if (error instanceof WorkflowFailedError) return closureOf(error);
      signal.throwIfAborted();
      throw new CisError('temporal_unavailable', { cause: error });
    }
  }

  /** Temporal refuses a duplicate id only while it retains the closed run. */
  private async verifyRetention(timeoutMs?: number): Promise<void> {
    const { TEMPORAL_NAMESPACE: namespace, FLOW_IDEMPOTENCY_HORIZON_DAYS: horizonDays } = this.settings;
    const { config } = await this.call(
      () => this.client.workflowService.describeNamespace({ namespace }),
      timeoutMs,
    );
    const retentionDays = Number(config?.workflowExecutionRetentionTtl?.seconds ?? 0) / SECONDS_PER_DAY;
    this.retentionVerified = retentionDays >= horizonDays;
    if (this.retentionVerified) return;
    const problem = `FLOW_IDEMPOTENCY_HORIZON_DAYS is ${horizonDays}, but the namespace keeps closed runs for ${retentionDays} days`;
    this.logger.error('settings_invalid', { problems: [problem] });
    this.lifecycle.fail('temporal_retention_too_short');
    throw new CisError('temporal_unavailable');
  }

  private async call<Result>(operation: () => Promise<Result>, timeoutMs = CALL_TIMEOUT_MS): Promise<Result> {
    try {
      return await this.client.withDeadline(Date.now() + timeoutMs, operation);
    } catch (cause) {
      throw new CisError('temporal_unavailable', { cause });
    }
  }
}
