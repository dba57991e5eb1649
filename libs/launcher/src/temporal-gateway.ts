import { randomUUID } from 'node:crypto';
import { CisError } from '@cis/contracts/core';
import {
  createTemporalClient,
  openPayload,
  type TemporalSettings,
  withAbortSignal,
} from '@cis/temporal-connection';
import { errorOfFailure, TASK_QUEUES, TENANT_ATTRIBUTE } from '@cis/workflows';
import type { OnApplicationShutdown } from '@nestjs/common';
import {
  CancelledFailure,
  type Client,
  TimeoutFailure,
  WorkflowExecutionAlreadyStartedError,
  type WorkflowExecutionDescription,
  WorkflowFailedError,
  WorkflowNotFoundError,
} from '@temporalio/client';
import type { Priority } from '@temporalio/common';
import { temporal } from '@temporalio/proto';
import { ignoring, isNotFound } from './grpc-status';
import type { RunOutcome } from './run';
import type { StoredMemo } from './run-memo';
import { TenantAttribute, tenantDigest } from './tenant-attribute';

const { TaskQueueType } = temporal.api.enums.v1;
const CALL_TIMEOUT_MS = 15_000;
const SECONDS_PER_DAY = 86_400;
/** Temporal keeps this in the history, where it tells our cancellations from those of its own UI. */
const OWN_CANCELLATION = 'Cancelled through CIS';

type StartEvent = temporal.api.history.v1.IWorkflowExecutionStartedEventAttributes;

export interface WorkflowStart {
  workflowType: string;
  input: object;
  /** Its activities and children inherit this. */
  priority?: Priority;
}

/** Says how a workflow ended. */
export type Closure =
  { status: 'completed'; returned: unknown } | Extract<RunOutcome, { status: 'failed' | 'canceled' }>;

export function closureOf({ cause }: WorkflowFailedError): Closure {
  if (cause instanceof CancelledFailure) return { status: 'canceled' };
  return {
    status: 'failed',
    error: cause instanceof TimeoutFailure ? new CisError('workflow_timeout') : errorOfFailure(cause),
  };
}

const isUnknownWorkflow = (error: unknown) => error instanceof WorkflowNotFoundError;

/**
 * Wraps Temporal's client for the launcher, Prompt Lab and the command line. It connects at the first call.
 * A call that fails throws `temporal_unavailable` with its cause, so an outage is never a verdict on a request.
 */
export class TemporalGateway implements OnApplicationShutdown {
  readonly namespace: string;
  readonly tenantAttribute = new TenantAttribute();
  private readonly client: Client;

  constructor(
    settings: TemporalSettings,
    private readonly callTimeoutMs = CALL_TIMEOUT_MS,
  ) {
    this.client = createTemporalClient(settings);
    this.namespace = settings.TEMPORAL_NAMESPACE;
  }

  onApplicationShutdown(): Promise<void> {
    return this.close();
  }

  close(): Promise<void> {
    return this.client.connection.close();
  }

  /** Returns undefined only when Temporal itself says that it has no such workflow. */
  describe(workflowId: string): Promise<WorkflowExecutionDescription | undefined> {
    return this.call(() => this.handle(workflowId).describe().catch(ignoring(isUnknownWorkflow)));
  }

  /** Unlike `describe`, it opens no payload, so it works without the key that the memo is encrypted under. */
  describeUndecoded(
    workflowId: string,
    runId?: string,
  ): Promise<temporal.api.workflowservice.v1.DescribeWorkflowExecutionResponse | undefined> {
    const request = { namespace: this.namespace, execution: { workflowId, runId } };
    return this.call(() =>
      this.client.workflowService.describeWorkflowExecution(request).catch(ignoring(isNotFound)),
    );
  }

  /** Gives undefined for a memo that cannot be opened, such as one under a key that is gone. */
  async openMemo(memo: temporal.api.common.v1.IMemo | null | undefined): Promise<StoredMemo | undefined> {
    const fields = Object.entries(memo?.fields ?? {}).map(
      async ([name, payload]) => [name, await openPayload(this.client, payload)] as const,
    );
    return Promise.all(fields).then(Object.fromEntries<unknown>, () => undefined);
  }

  /** Does nothing if a running or a closed workflow holds the id, so that a repeated start runs nothing twice. */
  async startOnce(
    workflowId: string,
    { workflowType, input, priority }: WorkflowStart,
    { memo, timeoutSeconds, tenantId }: { memo?: StoredMemo; timeoutSeconds?: number; tenantId?: string },
  ): Promise<void> {
    const start = (isRegistered: boolean) =>
      this.client.workflow
        .start(workflowType, {
          workflowId,
          taskQueue: TASK_QUEUES.orchestration,
          args: [input],
          memo,
          priority,
          ...(isRegistered &&
            tenantId !== undefined && {
              typedSearchAttributes: [{ key: TENANT_ATTRIBUTE, value: tenantDigest(tenantId) }],
            }),
          workflowIdConflictPolicy: 'USE_EXISTING',
          workflowIdReusePolicy: 'REJECT_DUPLICATE',
          workflowExecutionTimeout: timeoutSeconds && timeoutSeconds * 1000,
        })
        .catch(ignoring((error) => error instanceof WorkflowExecutionAlreadyStartedError));
    await this.call(() => this.tenantAttribute.ifRegistered(start));
  }

  /** The workflow may have closed in the meantime, which is no error. */
  async requestCancellation(workflowId: string): Promise<void> {
    const request = {
      namespace: this.namespace,
      workflowExecution: { workflowId },
      identity: this.client.options.identity,
      requestId: randomUUID(),
      reason: OWN_CANCELLATION,
    };
    await this.call(() =>
      this.client.workflowService.requestCancelWorkflowExecution(request).catch(ignoring(isNotFound)),
    );
  }

  /** Says whether a cancellation came from anywhere but `requestCancellation`. It opens no payload. */
  async wasCanceledByOperator(workflowId: string): Promise<boolean> {
    const { events } = await this.call(() => this.handle(workflowId).fetchHistory());
    return (events ?? []).some(
      ({ workflowExecutionCancelRequestedEventAttributes: request }) =>
        request && request.cause !== OWN_CANCELLATION,
    );
  }

  /** Reads how a workflow ended. The call has a deadline, so the workflow must have closed already. */
  closure(workflowId: string, executionId?: string): Promise<Closure> {
    return this.call(() => this.readClosure(workflowId, executionId));
  }

  /** Reads what an execution was started with. It opens no payload. */
  async startEvent(workflowId: string, runId?: string): Promise<StartEvent> {
    const request = { namespace: this.namespace, execution: { workflowId, runId }, maximumPageSize: 1 };
    const { history } = await this.call(() =>
      this.client.workflowService.getWorkflowExecutionHistory(request),
    );
    return history?.events?.[0]?.workflowExecutionStartedEventAttributes ?? {};
  }

  /** Reads the input that a workflow was started with. */
  async input(workflowId: string): Promise<unknown> {
    const { input } = await this.startEvent(workflowId);
    return this.call((client) => openPayload(client, input?.payloads?.[0]));
  }

  /** Long-polls until the workflow closes. Aborting ends the wait and never the workflow. */
  async waitForClosure(workflowId: string, signal: AbortSignal): Promise<Closure> {
    try {
      return await withAbortSignal(this.client, signal, () => this.readClosure(workflowId));
    } catch (cause) {
      signal.throwIfAborted();
      throw new CisError('temporal_unavailable', { cause });
    }
  }

  query<Answer>(workflowId: string, name: string, timeoutMs?: number): Promise<Answer> {
    return this.call(() => this.handle(workflowId).query<Answer>(name), timeoutMs);
  }

  /** Temporal deletes in the background, so the history may still be there when this returns. */
  async deleteHistory(workflowId: string, runId?: string): Promise<void> {
    const request = { namespace: this.namespace, workflowExecution: { workflowId, runId } };
    await this.call(() =>
      this.client.workflowService.deleteWorkflowExecution(request).catch(ignoring(isNotFound)),
    );
  }

  /** Gives the days for which the namespace keeps a closed workflow, and so refuses its id. */
  async retentionDays(timeoutMs?: number): Promise<number> {
    const { config } = await this.call(
      () => this.client.workflowService.describeNamespace({ namespace: this.namespace }),
      timeoutMs,
    );
    return Number(config?.workflowExecutionRetentionTtl?.seconds ?? 0) / SECONDS_PER_DAY;
  }

  /** Temporal remembers a worker for some minutes after its last poll. */
  async hasWorker(name: string, kind: 'workflow' | 'activity'): Promise<boolean> {
    const taskQueueType =
      kind === 'workflow' ? TaskQueueType.TASK_QUEUE_TYPE_WORKFLOW : TaskQueueType.TASK_QUEUE_TYPE_ACTIVITY;
    const request = { namespace: this.namespace, taskQueue: { name }, taskQueueType };
    return (await this.call(() => this.client.workflowService.describeTaskQueue(request))).pollers.length > 0;
  }

  /** Makes any call under the deadline. */
  async call<Result>(
    operation: (client: Client) => Promise<Result>,
    timeoutMs = this.callTimeoutMs,
  ): Promise<Result> {
    try {
      return await this.client.withDeadline(Date.now() + timeoutMs, () => operation(this.client));
    } catch (cause) {
      throw new CisError('temporal_unavailable', { cause });
    }
  }

  private async readClosure(workflowId: string, executionId?: string): Promise<Closure> {
    try {
      return {
        status: 'completed',
        returned: (await this.handle(workflowId, executionId).result()) as unknown,
      };
    } catch (error) {
      if (error instanceof WorkflowFailedError) return closureOf(error);
      throw error;
    }
  }

  private handle(workflowId: string, executionId?: string) {
    return this.client.workflow.getHandle(workflowId, executionId);
  }
}
