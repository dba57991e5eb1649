import { CisError } from '@cis/contracts/core';
import { createTemporalClient, TemporalSettings } from '@cis/temporal-connection';
import {
  errorOfFailure,
  type ItemProgress,
  MEDIA_PROGRESS_QUERY,
  PROMPT_LAB_WORKFLOW,
  type SnapshotWorkflowInput,
  type SnapshotWorkflowResult,
  TASK_QUEUES,
} from '@cis/workflows';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import {
  CancelledFailure,
  type Client,
  isGrpcServiceError,
  TimeoutFailure,
  WorkflowExecutionAlreadyStartedError,
  WorkflowFailedError,
  WorkflowNotFoundError,
} from '@temporalio/client';
import { LabSettings } from '../lab.settings';

const CALL_TIMEOUT_MS = 15_000;
/** Only a worker can answer a query, and there may be none. */
const QUERY_TIMEOUT_MS = 2000;
const GRPC_NOT_FOUND = 5;

const workflowIdOf = (preparationId: string) => `prompt-lab-prepare-${preparationId}`;

function errorOfClosure({ cause }: WorkflowFailedError): CisError {
  if (cause instanceof CancelledFailure) return new CisError('prompt_lab_preparation_canceled');
  return cause instanceof TimeoutFailure ? new CisError('workflow_timeout') : errorOfFailure(cause);
}

/** The calls to Temporal, by preparation id. None waits for a workflow, so none can be a way to cancel one. */
@Injectable()
export class SnapshotWorkflows implements OnApplicationShutdown {
  private readonly client: Client;

  constructor(
    temporal: TemporalSettings,
    private readonly settings: LabSettings,
  ) {
    this.client = createTemporalClient(temporal);
  }

  async onApplicationShutdown(): Promise<void> {
    await this.client.connection.close();
  }

  /** `missing` is Temporal's own NOT_FOUND. Any other failure is an outage. */
  state(id: string): Promise<'missing' | 'running' | 'closed'> {
    return this.call(async () => {
      try {
        return (await this.handle(id).describe()).closeTime ? 'closed' : 'running';
      } catch (error) {
        if (error instanceof WorkflowNotFoundError) return 'missing';
        throw error;
      }
    });
  }

  /** Does nothing if the id is taken, by a running workflow or a closed one. */
  async start(input: SnapshotWorkflowInput): Promise<void> {
    await this.call(() =>
      this.client.workflow
        .start(PROMPT_LAB_WORKFLOW, {
          workflowId: workflowIdOf(input.run_id),
          taskQueue: TASK_QUEUES.orchestration,
          args: [input],
          workflowIdConflictPolicy: 'USE_EXISTING',
          workflowIdReusePolicy: 'REJECT_DUPLICATE',
          workflowExecutionTimeout: this.settings.CIS_PROMPT_LAB_WORKFLOW_EXECUTION_TIMEOUT_SECONDS * 1000,
        })
        .catch((error: unknown) => {
          if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
        }),
    );
  }

  /** Of a closed workflow. Its failure comes as the catalogued error, however it failed. */
  result(id: string): Promise<Extract<SnapshotWorkflowResult, { status: 'completed' }> | CisError> {
    return this.call(async () => {
      try {
        const result = (await this.handle(id).result()) as SnapshotWorkflowResult;
        return result.status === 'failed' ? CisError.fromWireCode(result.error) : result;
      } catch (error) {
        if (error instanceof WorkflowFailedError) return errorOfClosure(error);
        throw error;
      }
    });
  }

  /** Undefined when nobody answers, which says nothing about the preparation. */
  progress(id: string): Promise<ItemProgress[] | undefined> {
    const query = () => this.handle(id).query<ItemProgress[]>(MEDIA_PROGRESS_QUERY);
    return this.call(query, QUERY_TIMEOUT_MS).catch(() => undefined);
  }

  async cancel(id: string): Promise<void> {
    await this.call(() =>
      this.handle(id)
        .cancel()
        .catch((error: unknown) => {
          if (!(error instanceof WorkflowNotFoundError)) throw error;
        }),
    );
  }

  /** The history holds media URLs, derived text and perhaps the whole preview. Temporal deletes it in the background. */
  async deleteHistory(id: string): Promise<void> {
    const { namespace } = this.client.options;
    await this.call(() =>
      this.client.workflowService
        .deleteWorkflowExecution({ namespace, workflowExecution: { workflowId: workflowIdOf(id) } })
        .catch((error: unknown) => {
          if (!isGrpcServiceError(error) || error.code.valueOf() !== GRPC_NOT_FOUND) throw error;
        }),
    );
  }

  private handle(id: string) {
    return this.client.workflow.getHandle(workflowIdOf(id));
  }

  private async call<Result>(operation: () => Promise<Result>, timeoutMs = CALL_TIMEOUT_MS): Promise<Result> {
    try {
      return await this.client.withDeadline(Date.now() + timeoutMs, operation);
    } catch (cause) {
      throw new CisError('temporal_unavailable', { cause });
    }
  }
}
