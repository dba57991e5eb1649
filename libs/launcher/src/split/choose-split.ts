import { fitsCanonicalBytes } from '@cis/canonicalization';
import { CisError, PAYLOAD_OVERHEAD_BYTES } from '@cis/contracts/core';
import { planSplit, type SplitPlan } from '@cis/split-planner';
import { type ChunkWorkflowInput, smallestPipelineInputBytes } from '@cis/workflows';
import type { SplitSettings } from './split.settings';

/** The plan for a request that is to be split, or undefined for one that runs inline. */
export function chooseSplit(
  input: ChunkWorkflowInput,
  workflowInputBytes: number,
  settings: SplitSettings,
): SplitPlan | undefined {
  const { request, limits } = input;
  const fitsWorkflow = fitsCanonicalBytes(input, workflowInputBytes - PAYLOAD_OVERHEAD_BYTES);
  if (input.payload_size_version !== 2 || !request.payload.conversations?.length) {
    if (fitsWorkflow) return undefined;
    throw new CisError('temporal_workflow_input_too_large');
  }

  const partitionBytes = Math.min(settings.REPORT_PARTITION_TARGET_BYTES, limits.activity_input_bytes);
  const activityBytes = fitsWorkflow ? smallestPipelineInputBytes(input) : Infinity;
  if (activityBytes <= partitionBytes) return undefined;

  // The target is cautious. What Temporal can really carry is never refused for its sake.
  const fitsInline = activityBytes <= limits.activity_input_bytes;
  try {
    const plan = planSplit(request, {
      partitionBytes,
      partitionMediaItems: limits.media_items_per_wave,
      maxPartitions: settings.REPORT_SPLIT_MAX_PARTITIONS,
      maxTotalBytes: settings.REPORT_SPLIT_MAX_TOTAL_BYTES,
    });
    return fitsInline && plan.base.bytes > partitionBytes ? undefined : plan;
  } catch (error) {
    if (fitsInline && error instanceof CisError) return undefined;
    throw error;
  }
}
