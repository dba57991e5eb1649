import { CisError, type FlowArtifactRef, scopeOf } from '@cis/contracts/core';
import { CancellationScope, ChildWorkflowCancellationType, executeChild } from '@temporalio/workflow';
import { errorOfFailure } from '../../failures';
import { MEDIA_CHECKPOINT_BYTES } from '../../split/budgets';
import type { PartitionWorkflowInput, SplitWorkflowInput, SplitWorkflowResult } from '../../split/inputs';
import { runToEnd } from '../run-to-end';
import { artifactActivities, reportActivities } from './activities';
import { ProcessReportPartition } from './process-report-partition';

/** Runs a few children at a time. The first failure cancels the rest, and each is waited for. */
async function runPartitions(children: PartitionWorkflowInput[], lanes: number): Promise<FlowArtifactRef[]> {
  const waiting = [...children];
  const refs: FlowArtifactRef[] = [];
  const failures: unknown[] = [];
  const scope = new CancellationScope();

  async function runLane(): Promise<void> {
    try {
      for (let child = waiting.shift(); child; child = waiting.shift()) {
        refs[child.partition_index] = await executeChild(ProcessReportPartition, {
          workflowId: `${child.run_id}-partition-${child.partition_index}`,
          args: [child],
          cancellationType: ChildWorkflowCancellationType.WAIT_CANCELLATION_COMPLETED,
        });
      }
    } catch (failure) {
      failures.push(failure);
      scope.cancel();
    }
  }

  await scope.run(() => Promise.all(Array.from({ length: lanes }, runLane)));
  if (failures.length > 0) throw failures[0];
  return refs;
}

async function writeReport(input: SplitWorkflowInput): Promise<SplitWorkflowResult> {
  const { features, limits, split_limits } = input;
  const job = { ...scopeOf(input), manifest_ref: input.manifest_ref };
  const { partitions, media_identity_version } = await artifactActivities.load_split_manifest(job);
  if (media_identity_version === 2 && input.media_identity_version !== 2) {
    throw new CisError('report_split_version_mixed');
  }

  const mediaCount = partitions.reduce((count, { media_count }) => count + media_count, 0);
  const bytesPerItem = Math.floor(MEDIA_CHECKPOINT_BYTES / Math.max(mediaCount, 1));
  const children = partitions.map(({ message_offset, media_count }, partition_index) => ({
    ...job,
    partition_index,
    message_offset,
    limits,
    results_budget_bytes: bytesPerItem * media_count,
    media_identity_version,
  }));
  const result_refs = await runPartitions(children, split_limits.parallel_partitions);

  const { prepare, reduce } = reportActivities(split_limits);
  const checkpoints = await prepare({ ...job, features, result_refs });
  const result_budget_bytes = split_limits.result_bytes;
  return {
    internal_result_ref: await reduce({ ...scopeOf(input), ...checkpoints, features, result_budget_bytes }),
  };
}

/** A request too large for one payload: its media by partition, then one report over the whole. */
export function ProcessSplitConversationReport(input: SplitWorkflowInput): Promise<SplitWorkflowResult> {
  return runToEnd(() =>
    writeReport(input).catch((failure: unknown) => {
      // The store's own code invites a resend, which could only meet this failed run again.
      const storeWasAway = errorOfFailure(failure).code === 'artifact_store_unavailable';
      throw storeWasAway ? new CisError('report_split_store_unavailable') : failure;
    }),
  );
}
