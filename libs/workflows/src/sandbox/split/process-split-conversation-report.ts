import {
  CisError,
  type FlowArtifactRef,
  type FlowRunResult,
  payloadBytes,
  scopeOf,
} from '@cis/contracts/core';
import { CancellationScope, ChildWorkflowCancellationType, executeChild } from '@temporalio/workflow';
import { errorOfFailure } from '../../failures';
import type { MediaPatience } from '../../safety-net/inputs';
import { MERGED_MEDIA_BYTES } from '../../split/budgets';
import type { PartitionWorkflowInput, SplitWorkflowInput, SplitWorkflowResult } from '../../split/inputs';
import { runToEnd } from '../run-to-end';
import { outlastStore } from '../safety-net/outlast-store';
import { writePatiently } from '../safety-net/write-patiently';
import { serveFileClaims } from '../serve-file-claims';
import { loadManifest, reportActivities } from './activities';
import { ProcessReportPartition } from './process-report-partition';

/** A result comes back whole only under the safety net, when the store was away at the end. */
type Returned = SplitWorkflowResult | FlowRunResult;

function lesser(one: MediaPatience, other = one): MediaPatience {
  return {
    outage_seconds: Math.min(one.outage_seconds, other.outage_seconds),
    missing_worker_seconds: Math.min(one.missing_worker_seconds, other.missing_worker_seconds),
  };
}

/** Runs a few children at a time. The first failure cancels the rest, and each is waited for. */
async function runPartitions(
  children: PartitionWorkflowInput[],
  concurrency: number,
): Promise<FlowArtifactRef[]> {
  const waiting = [...children];
  const refs: FlowArtifactRef[] = [];
  const failures: unknown[] = [];
  const scope = new CancellationScope();
  let patience_left: MediaPatience | undefined;

  async function runUntilNoneWaits(): Promise<void> {
    try {
      for (let child = waiting.shift(); child; child = waiting.shift()) {
        const returned = await executeChild(ProcessReportPartition, {
          workflowId: `${child.run_id}-partition-${child.partition_index}`,
          args: [{ ...child, patience_left }],
          cancellationType: ChildWorkflowCancellationType.WAIT_CANCELLATION_COMPLETED,
        });
        refs[child.partition_index] = 'result_ref' in returned ? returned.result_ref : returned;
        if ('patience_left' in returned) patience_left = lesser(returned.patience_left, patience_left);
      }
    } catch (failure) {
      failures.push(failure);
      scope.cancel();
    }
  }

  await scope.run(() => Promise.all(Array.from({ length: concurrency }, runUntilNoneWaits)));
  if (failures.length > 0) throw failures[0];
  return refs;
}

async function writeReport(input: SplitWorkflowInput): Promise<Returned> {
  const { features, limits, split_limits, safety_net } = input;
  const job = { ...scopeOf(input), manifest_ref: input.manifest_ref };
  const { partitions, media_identity_version } = await outlastStore(input, (marker) =>
    loadManifest({ ...job, ...marker }),
  );
  if (media_identity_version === 2 && input.media_identity_version !== 2) {
    throw new CisError('report_split_version_mixed');
  }

  const mediaCount = partitions.reduce((count, { media_count }) => count + media_count, 0);
  const bytesPerItem = Math.floor(MERGED_MEDIA_BYTES / Math.max(mediaCount, 1));
  const children = partitions.map(({ message_offset, media_count }, partition_index) => ({
    ...job,
    partition_index,
    message_offset,
    limits,
    results_budget_bytes: bytesPerItem * media_count,
    media_identity_version,
    safety_net,
    retry_of: input.retry_of,
  }));
  serveFileClaims();
  const result_refs = await runPartitions(children, split_limits.parallel_partitions);

  const { prepare, reduce, attempt } = reportActivities(split_limits);
  const prepared = await outlastStore(input, (marker) =>
    prepare({ ...job, ...marker, features, result_refs }),
  );
  const report = { ...scopeOf(input), ...prepared, features, result_budget_bytes: split_limits.result_bytes };
  if (!safety_net) return { internal_result_ref: await reduce(report) };
  return writePatiently({
    ...scopeOf(input),
    safety_net,
    trySeconds: split_limits.reduce_timeout_seconds,
    tryBytes: payloadBytes(report),
    attempt: (state, budget) =>
      outlastStore(input, (marker) =>
        attempt(budget)({ ...report, ...marker, ...state, inline_result_bytes: limits.activity_input_bytes }),
      ),
  });
}

/**
 * Runs a request too large for one payload: it analyses the media by partition, then writes one report on the
 * whole.
 */
export function ProcessSplitConversationReport(input: SplitWorkflowInput): Promise<Returned> {
  return runToEnd(() =>
    writeReport(input).catch((failure: unknown) => {
      // The store's own error code tells the sender to resend, but a resend would only find this failed run again.
      const storeWasAway = errorOfFailure(failure).code === 'artifact_store_unavailable';
      throw storeWasAway ? new CisError('report_split_store_unavailable') : failure;
    }),
  );
}
