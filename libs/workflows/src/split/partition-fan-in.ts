import {
  CisError,
  FAN_IN_PROJECTIONS,
  jsonBytes,
  type MediaResult,
  payloadBytes,
  projectMediaResult,
  scopeOf,
  toLegacyMediaResults,
} from '@cis/contracts/core';
import type { PartitionWorkflowInput, StoreInput } from './inputs';

/** The fullest results that fit, by the same steps as an inline run's. What is shortened is marked so. */
export function fitStoreInput(input: PartitionWorkflowInput, results: MediaResult[]): StoreInput {
  const { manifest_ref, partition_index, limits } = input;
  for (const projection of [undefined, 'prompt', ...FAN_IN_PROJECTIONS] as const) {
    const media = projection ? results.map((result) => projectMediaResult(result, projection)) : results;
    const media_processed = input.media_identity_version === 2 ? media : toLegacyMediaResults(media);
    const candidate = { ...scopeOf(input), manifest_ref, partition_index, media_processed };
    const withinShare = results.length === 0 || jsonBytes(media) <= input.results_budget_bytes;
    if (withinShare && payloadBytes(candidate) <= limits.activity_input_bytes) return candidate;
  }
  throw new CisError('temporal_activity_input_too_large');
}
