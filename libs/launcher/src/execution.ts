import type { RunStatus } from '@cis/contracts';
import { CANCELED_PLACEHOLDER_WORKFLOW } from '@cis/workflows';
import { optionalTsToDate } from '@temporalio/common/lib/time';
import { temporal } from '@temporalio/proto';
import { decodeMemo, type RunMemo } from './run-memo';
import type { TemporalGateway } from './temporal-gateway';

const Status = temporal.api.enums.v1.WorkflowExecutionStatus;

const STATUSES: Partial<Record<number, RunStatus>> = {
  [Status.WORKFLOW_EXECUTION_STATUS_COMPLETED]: 'completed',
  [Status.WORKFLOW_EXECUTION_STATUS_CANCELED]: 'canceled',
  [Status.WORKFLOW_EXECUTION_STATUS_FAILED]: 'failed',
  [Status.WORKFLOW_EXECUTION_STATUS_TERMINATED]: 'failed',
  [Status.WORKFLOW_EXECUTION_STATUS_TIMED_OUT]: 'failed',
};

/** One execution of a workflow, as a description or a listing gives it. A run has one, and one more for each retry. */
export interface Execution {
  workflowId: string;
  executionId: string;
  workflowType: string;
  status: RunStatus;
  startedAt: Date;
  closedAt?: Date;
  memo: RunMemo;
  /** The memo could not be opened, so `memo` is empty and damaged. */
  isUnreadable: boolean;
}

export async function executionOf(
  gateway: TemporalGateway,
  { execution, type, status, startTime, closeTime, memo }: temporal.api.workflow.v1.IWorkflowExecutionInfo,
): Promise<Execution> {
  const opened = await gateway.openMemo(memo);
  return {
    workflowId: execution?.workflowId ?? '',
    executionId: execution?.runId ?? '',
    workflowType: type?.name ?? '',
    status: type?.name === CANCELED_PLACEHOLDER_WORKFLOW ? 'canceled' : (STATUSES[status ?? 0] ?? 'running'),
    startedAt: optionalTsToDate(startTime) ?? new Date(0),
    closedAt: optionalTsToDate(closeTime),
    memo: opened ? decodeMemo(opened) : { ...decodeMemo(), damaged: true },
    isUnreadable: !opened,
  };
}
