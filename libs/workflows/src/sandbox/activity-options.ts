import { ActivityCancellationType, type ActivityOptions } from '@temporalio/workflow';
import type { ActivityBudget } from '../routes';

const HEARTBEAT_TIMEOUT_MS = 10_000;

export function activityOptions(
  taskQueue: string,
  { timeoutSeconds, attempts }: ActivityBudget,
): ActivityOptions {
  return {
    taskQueue,
    startToCloseTimeout: timeoutSeconds * 1000,
    heartbeatTimeout: HEARTBEAT_TIMEOUT_MS,
    retry: { maximumAttempts: attempts },
    // By default a workflow would close while its activity still runs, and could write after the clean-up.
    cancellationType: ActivityCancellationType.WAIT_CANCELLATION_COMPLETED,
  };
}
