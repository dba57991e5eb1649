import { type ActivityOptions, proxyActivities } from '@temporalio/workflow';
import { type ActivityBudget, TASK_QUEUES } from '../../routes';
import { FIRST_RETRY_DELAY_SECONDS, PREPARE_ATTEMPTS, SPLIT_ARTIFACT_BUDGET } from '../../split/budgets';
import type { SplitActivities, SplitWorkflowLimits } from '../../split/inputs';
import { activityOptions } from '../activity-options';

function optionsFor(taskQueue: string, budget: ActivityBudget): ActivityOptions {
  const options = activityOptions(taskQueue, budget);
  return { ...options, retry: { ...options.retry, initialInterval: FIRST_RETRY_DELAY_SECONDS * 1000 } };
}

export const artifactActivities = proxyActivities<
  Pick<SplitActivities, 'load_split_manifest' | 'hydrate_report_partition' | 'store_partition_result'>
>(optionsFor(TASK_QUEUES.text, SPLIT_ARTIFACT_BUDGET));

export function reportActivities(limits: SplitWorkflowLimits) {
  const within = (budget: ActivityBudget) =>
    proxyActivities<SplitActivities>({
      ...optionsFor(TASK_QUEUES.reportSplit, budget),
      heartbeatTimeout: limits.heartbeat_timeout_seconds * 1000,
    });
  return {
    prepare: within({ timeoutSeconds: limits.prepare_timeout_seconds, attempts: PREPARE_ATTEMPTS })
      .prepare_split_report,
    // A second attempt would send the whole day to the model again.
    reduce: within({ timeoutSeconds: limits.reduce_timeout_seconds, attempts: 1 }).reduce_split_report,
  };
}
