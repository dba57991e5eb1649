import { type Client, isGrpcServiceError, WorkflowFailedError } from '@temporalio/client';
import { temporal } from '@temporalio/proto';
import { CisError } from '@cis/contracts/core';
import { closureOf, decodeMemo, type RunMemo } from '@cis/launcher';
import { settingsFrom } from '@cis/runtime';
import { createTemporalClient, TemporalSettings } from '@cis/temporal-connection';
import { CommandError, EXIT } from '../exit';
import { commandLine } from '../invocation';
import { type FoundSettings, requireServer } from '../settings/find-settings';
import { ask } from './deadline';

const { PendingActivityState, TaskQueueType, WorkflowExecutionStatus } = temporal.api.enums.v1;
const GRPC_NOT_FOUND = 5;
const CALL_TIMEOUT_MS = 10_000;

export interface PendingActivity {
  activity: string;
  task_queue: string;
  /** `scheduled` waits for a worker, or for its next attempt. */
  state: string;
  attempt: number;
  max_attempts: number;
  scheduled_at?: string;
  last_heartbeat_at?: string;
  last_error?: string;
}

/** What Temporal tells of a workflow without any payload being read. */
export interface Execution {
  workflow_id: string;
  workflow: string;
  status: string;
  started_at?: string;
  closed_at?: string;
  /** Set while the workflow itself waits for a worker. An attempt above 1 means that its task keeps failing. */
  workflow_task_attempt?: number;
  pending_activities: PendingActivity[];
  pending_children: Execution[];
}

export const isNotFound = (error: unknown): boolean =>
  isGrpcServiceError(error) && error.code.valueOf() === GRPC_NOT_FOUND;

function timeOf(time: { seconds?: unknown; nanos?: number | null } | null | undefined): string | undefined {
  return time ? new Date(Number(time.seconds) * 1000 + (time.nanos ?? 0) / 1e6).toISOString() : undefined;
}

function errorCodeOf(failure: temporal.api.failure.v1.IFailure | null | undefined): string | undefined {
  if (!failure) return undefined;
  return failure.timeoutFailureInfo
    ? 'activity_timeout'
    : CisError.fromWireCode(failure.applicationFailureInfo?.type ?? '').wireCode;
}

/** `PENDING_ACTIVITY_STATE_STARTED` gives `started`. */
const wordOf = (name = 'unknown') => name.replace(/^\w+_STAT(E|US)_/, '').toLowerCase();

function activityOf(info: temporal.api.workflow.v1.IPendingActivityInfo): PendingActivity {
  return {
    activity: info.activityType?.name ?? '',
    task_queue: info.activityOptions?.taskQueue?.name ?? '',
    state: wordOf(PendingActivityState[info.state ?? 0]),
    attempt: info.attempt ?? 1,
    max_attempts: info.maximumAttempts ?? 0,
    scheduled_at: timeOf(info.scheduledTime),
    last_heartbeat_at: timeOf(info.lastHeartbeatTime),
    last_error: errorCodeOf(info.lastFailure),
  };
}

/** Temporal for one command, which only reads. It connects at the first call. */
export class Temporal implements AsyncDisposable {
  readonly settings: TemporalSettings;
  readonly client: Client;

  constructor(found: FoundSettings) {
    requireServer(found, 'TEMPORAL_ADDRESS');
    this.settings = settingsFrom(TemporalSettings, found.variables);
    this.client = createTemporalClient(this.settings);
  }

  /** Undefined where the namespace has no such workflow. */
  async execution(workflowId: string): Promise<Execution | undefined> {
    const namespace = this.settings.TEMPORAL_NAMESPACE;
    const described = await this.unlessNotFound(() =>
      this.client.workflowService.describeWorkflowExecution({ namespace, execution: { workflowId } }),
    );
    if (!described) return undefined;
    const {
      workflowExecutionInfo: info,
      pendingWorkflowTask,
      pendingActivities,
      pendingChildren,
    } = described;
    const status = wordOf(WorkflowExecutionStatus[info?.status ?? 0]);
    // A workflow that was terminated still lists what it was waiting for.
    const whileRunning = <Item>(items: Item[]) => (status === 'running' ? items : []);
    const children = await Promise.all(
      whileRunning(pendingChildren).map((child) => this.execution(child.workflowId ?? '')),
    );
    return {
      workflow_id: workflowId,
      workflow: info?.type?.name ?? '',
      status,
      started_at: timeOf(info?.startTime),
      closed_at: timeOf(info?.closeTime),
      workflow_task_attempt: pendingWorkflowTask?.attempt ?? undefined,
      pending_activities: whileRunning(pendingActivities).map(activityOf),
      pending_children: children.filter((child) => child !== undefined),
    };
  }

  async memo(runId: string): Promise<RunMemo> {
    return decodeMemo((await this.decoding(() => this.client.workflow.getHandle(runId).describe())).memo);
  }

  /** Of a run that has closed. */
  closure(runId: string): Promise<ReturnType<typeof closureOf>> {
    return this.decoding(async () => {
      try {
        return {
          status: 'completed',
          returned: (await this.client.workflow.getHandle(runId).result()) as unknown,
        };
      } catch (error) {
        if (error instanceof WorkflowFailedError) return closureOf(error);
        throw error;
      }
    });
  }

  async requireNamespace(): Promise<void> {
    const namespace = this.settings.TEMPORAL_NAMESPACE;
    if (await this.unlessNotFound(() => this.client.workflowService.describeNamespace({ namespace }))) return;
    const message = `The namespace ${namespace} does not exist. Correct TEMPORAL_NAMESPACE, or run: ${commandLine('provision')}`;
    throw new CommandError(EXIT.settings, 'namespace_missing', message);
  }

  /** Temporal remembers a worker for some minutes after its last poll. */
  async hasWorker(name: string, kind: 'workflow' | 'activity'): Promise<boolean> {
    const taskQueueType =
      kind === 'workflow' ? TaskQueueType.TASK_QUEUE_TYPE_WORKFLOW : TaskQueueType.TASK_QUEUE_TYPE_ACTIVITY;
    const request = { namespace: this.settings.TEMPORAL_NAMESPACE, taskQueue: { name }, taskQueueType };
    return (await this.call(() => this.client.workflowService.describeTaskQueue(request))).pollers.length > 0;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.client.connection.close();
  }

  private call<Result>(operation: () => Promise<Result>): Promise<Result> {
    return ask('Temporal', this.client.withDeadline(Date.now() + CALL_TIMEOUT_MS, operation));
  }

  private unlessNotFound<Result>(operation: () => Promise<Result>): Promise<Result | undefined> {
    return this.call(() =>
      operation().catch((error: unknown) => {
        if (isNotFound(error)) return undefined;
        throw error;
      }),
    );
  }

  /** A failure that did not come from the server came from opening a payload. */
  private decoding<Result>(operation: () => Promise<Result>): Promise<Result> {
    return this.call(() =>
      operation().catch((error: unknown) => {
        if (isGrpcServiceError(error) || isGrpcServiceError((error as Error).cause)) throw error;
        const message = 'The run is encrypted under a key that TEMPORAL_PAYLOAD_KEYS does not hold.';
        throw new CommandError(EXIT.settings, 'payload_key_missing', message);
      }),
    );
  }
}
