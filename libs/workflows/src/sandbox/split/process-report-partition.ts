import { assertUnambiguousMessageIds, type FlowArtifactRef, scopeOf } from '@cis/contracts/core';
import type { PartitionWorkflowInput } from '../../split/inputs';
import { fitStoreInput } from '../../split/partition-fan-in';
import { analyseMedia } from '../analyse-media';
import { runToEnd } from '../run-to-end';
import { artifactActivities } from './activities';

/** Analyses one partition's media, in a history of its own, and stores the results. */
export function ProcessReportPartition(input: PartitionWorkflowInput): Promise<FlowArtifactRef> {
  return runToEnd(async () => {
    const { manifest_ref, partition_index, message_offset, limits } = input;
    const { items, settings } = await artifactActivities.hydrate_report_partition({
      ...scopeOf(input),
      manifest_ref,
      partition_index,
      message_offset,
      result_budget_bytes: limits.activity_input_bytes,
    });
    if (input.media_identity_version !== 2) assertUnambiguousMessageIds(items);
    const results = await analyseMedia({ ...scopeOf(input), items, settings, limits });
    return artifactActivities.store_partition_result(fitStoreInput(input, results));
  });
}
