import { CisError } from '@cis/contracts/core';
import { priorityOf, TemporalGateway } from '@cis/launcher';
import {
  type ItemProgress,
  MEDIA_PROGRESS_QUERY,
  PROMPT_LAB_WORKFLOW,
  type SnapshotWorkflowInput,
  type SnapshotWorkflowResult,
} from '@cis/workflows';
import { Injectable } from '@nestjs/common';
import { LabSettings } from '../lab.settings';

/** The wait is short because only a worker can answer a query, and there may be none. */
const QUERY_TIMEOUT_MS = 2000;

const workflowIdOf = (preparationId: string) => `prompt-lab-prepare-${preparationId}`;

/** Reaches a preparation's workflow by its id. No call waits for a workflow, so a caller that leaves cancels none. */
@Injectable()
export class SnapshotWorkflows {
  constructor(
    private readonly temporal: TemporalGateway,
    private readonly settings: LabSettings,
  ) {}

  /** Only Temporal's own NOT_FOUND gives `missing`. Any other failure is an outage, and is thrown. */
  async state(id: string): Promise<'missing' | 'running' | 'closed'> {
    const workflow = await this.temporal.describe(workflowIdOf(id));
    if (!workflow) return 'missing';
    return workflow.closeTime ? 'closed' : 'running';
  }

  /** Does nothing if the id is taken, so that recovery can repeat it. */
  start(input: SnapshotWorkflowInput): Promise<void> {
    return this.temporal.startOnce(
      workflowIdOf(input.run_id),
      {
        workflowType: PROMPT_LAB_WORKFLOW,
        input,
        priority: priorityOf(input.tenant_id, 'initial-ingestion-report'),
      },
      { timeoutSeconds: this.settings.CIS_PROMPT_LAB_WORKFLOW_EXECUTION_TIMEOUT_SECONDS },
    );
  }

  /** The workflow must have closed. Its failure is returned and not thrown, to tell it from an outage. */
  async result(id: string): Promise<Extract<SnapshotWorkflowResult, { status: 'completed' }> | CisError> {
    const closure = await this.temporal.closure(workflowIdOf(id));
    if (closure.status === 'canceled') return new CisError('prompt_lab_preparation_canceled');
    if (closure.status === 'failed') return closure.error;
    const result = closure.returned as SnapshotWorkflowResult;
    return result.status === 'failed' ? CisError.fromWireCode(result.error) : result;
  }

  /** Returns undefined when no worker answers, since that says nothing about the preparation. */
  progress(id: string): Promise<ItemProgress[] | undefined> {
    return this.temporal
      .query<ItemProgress[]>(workflowIdOf(id), MEDIA_PROGRESS_QUERY, QUERY_TIMEOUT_MS)
      .catch(() => undefined);
  }

  cancel(id: string): Promise<void> {
    return this.temporal.requestCancellation(workflowIdOf(id));
  }

  /** A purge must delete the history too, because it holds media URLs, derived text and perhaps the preview. */
  deleteHistory(id: string): Promise<void> {
    return this.temporal.deleteHistory(workflowIdOf(id));
  }
}
