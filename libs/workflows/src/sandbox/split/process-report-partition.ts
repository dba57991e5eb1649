import { assertUnambiguousMessageIds, scopeOf } from '@cis/contracts/core';
import { workflowInfo } from '@temporalio/workflow';
import type { PartitionWorkflowInput, PartitionWorkflowResult } from '../../split/inputs';
import { fitStoreInput } from '../../split/partition-fan-in';
import { analyseMedia } from '../analyse-media';
import { runToEnd } from '../run-to-end';
import { outlastStore } from '../safety-net/outlast-store';
import { PatientMedia } from '../safety-net/patient-media';
import { hydratePartition, storePartitionResult } from './activities';

/** Analyses one partition's media, in a history of its own, and stores the results. */
export function ProcessReportPartition(input: PartitionWorkflowInput): Promise<PartitionWorkflowResult> {
  return runToEnd(async () => {
    const { manifest_ref, partition_index, message_offset, limits, safety_net, retry_of } = input;
    const scope = scopeOf(input);
    const { items, settings } = await outlastStore(input, (marker) =>
      hydratePartition({
        ...scope,
        ...marker,
        manifest_ref,
        partition_index,
        message_offset,
        result_budget_bytes: limits.activity_input_bytes,
      }),
    );
    if (input.media_identity_version !== 2) assertUnambiguousMessageIds(items);
    const patience = safety_net && new PatientMedia(scope, safety_net, input.patience_left);
    const parentWorkflowId = workflowInfo().parent?.workflowId;
    const results = await analyseMedia({
      ...scope,
      items,
      settings,
      limits,
      patience,
      parentWorkflowId,
      retry_of,
    });
    const stored = outlastStore(input, (marker) =>
      storePartitionResult({ ...fitStoreInput(input, results), ...marker }),
    );
    return patience ? { result_ref: await stored, patience_left: patience.left } : stored;
  });
}
