import {
  type MediaActivityInput,
  type MediaAddress,
  type MediaResult,
  type RunScope,
  scopeOf,
} from '@cis/contracts/core';
import type { WorkflowLimits } from '../inputs';
import { isFinal, readingToKeep } from '../safety-net/media-readings';
import { proxyActivity } from './proxy-activity';

type Read = (input: MediaActivityInput) => Promise<MediaResult>;

const recall = proxyActivity('recall_media', { timeoutSeconds: 120, attempts: 5 });

const keyOf = ({ media_type, conversation_index, orden_chat }: MediaAddress) =>
  `${media_type}:${conversation_index}:${orden_chat}`;

/** Gives a reader that pays only for what the repeated execution left unread, wholly or in part. */
export async function recallingMedia(
  job: RunScope & { limits: WorkflowLimits },
  retry_of: string,
  read: Read,
): Promise<Read> {
  const results = await recall({
    ...scopeOf(job),
    retry_of,
    result_budget_bytes: job.limits.activity_input_bytes,
  });
  const earlier = new Map(results.map((result) => [keyOf(result), result]));
  return async (input) => {
    const kept = earlier.get(keyOf(input));
    if (!kept) return read(input);
    return isFinal(kept) ? kept : readingToKeep(kept, await read(input));
  };
}
