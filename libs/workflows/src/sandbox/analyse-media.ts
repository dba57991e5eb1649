import {
  addressOf,
  assertDistinctIdentities,
  assertEchoes,
  ATTACHMENT_TYPES,
  DEFAULT_OUTPUT_LANGUAGE,
  failedMedia,
  fitMediaResult,
  type FlowRunRequest,
  isPendingCopy,
  type MediaActivityInput,
  type MediaItem,
  type MediaResult,
  type MediaType,
  payloadBytes,
  type RunScope,
  scopeOf,
  TYPES_IN_DOCUMENTS,
  withCopiesFilled,
} from '@cis/contracts/core';
import { ActivityFailure, workflowInfo } from '@temporalio/workflow';
import { errorOfFailure } from '../failures';
import type { Retried, WorkflowLimits } from '../inputs';
import { MEDIA_ACTIVITY_BUDGET, MEDIA_ROUTES } from '../routes';
import { intoWaves } from '../waves';
import { proxyActivity } from './proxy-activity';
import { recallingMedia } from './recall-media';
import { settleAll, throwIfCancelled } from './run-to-end';
import type { PatientMedia } from './safety-net/patient-media';
import { serveFileClaims } from './serve-file-claims';

/** Temporal limits a history to 50 MB, and all media results together may take this much of it. */
const HISTORY_BYTES_FOR_RESULTS = 24 * 1024 * 1024;

export interface MediaJob extends RunScope, Retried {
  items: MediaItem[];
  settings: FlowRunRequest['settings'];
  limits: WorkflowLimits;
  /** Only a run under the safety net has this. */
  patience?: PatientMedia;
  /** The items are a part of this workflow's run, so it knows of the files in the other parts. */
  parentWorkflowId?: string;
  /** This is called when an item begins, and again with its result. */
  observe?: (item: MediaItem, result?: MediaResult) => void;
}

async function runActivity(input: MediaActivityInput): Promise<MediaResult> {
  const analyse = proxyActivity(MEDIA_ROUTES[input.media_type].activity, MEDIA_ACTIVITY_BUDGET);
  try {
    const result = await analyse(input);
    assertEchoes(input, result);
    return result;
  } catch (failure) {
    throwIfCancelled();
    if (!(failure instanceof ActivityFailure)) throw failure;
    const error = errorOfFailure(failure);
    // A worker under other privacy settings is a fault of the deployment, not of one item.
    if (error.code === 'privacy_worker_profile_mismatch') throw error;
    return failedMedia(input, error.wireCode);
  }
}

/** Returns one result for each item, in order. An item that fails gets a failed result, and the others go on. */
export async function analyseMedia(job: MediaJob): Promise<MediaResult[]> {
  const { items, settings, limits } = job;
  assertDistinctIdentities(items);
  const shared = {
    ...scopeOf(job),
    output_language: settings?.output_language ?? DEFAULT_OUTPUT_LANGUAGE,
    video_backend: settings?.video_backend ?? 'openrouter',
    result_budget_bytes: Math.min(
      limits.media_result_bytes,
      Math.floor(HISTORY_BYTES_FOR_RESULTS / items.length),
    ),
  };
  const inputBytes = (item: MediaItem) => payloadBytes({ ...shared, ...item });

  const readAnew = (input: MediaActivityInput) =>
    job.patience ? job.patience.read(input, runActivity) : runActivity(input);
  const read = job.retry_of ? await recallingMedia(job, job.retry_of, readAnew) : readAnew;
  const files = items.filter(({ media_url }) => media_url);
  const ofType = (type: MediaType) => files.filter(({ media_type }) => media_type === type).length;
  const mayRepeat = new Set(ATTACHMENT_TYPES.filter((type) => job.parentWorkflowId ?? ofType(type) > 1));
  if (!job.parentWorkflowId) serveFileClaims();

  async function readByContent({ disabled_types = [], ...item }: MediaItem): Promise<MediaResult> {
    const { media_type } = item;
    const result = await read({
      ...shared,
      ...item,
      ...(media_type !== 'link' &&
        mayRepeat.has(media_type) && {
          claims_workflow_id: job.parentWorkflowId ?? workflowInfo().workflowId,
        }),
      ...(media_type === 'document' && {
        may_read_as: TYPES_IN_DOCUMENTS.filter((type) => !disabled_types.includes(type)),
      }),
    });
    const { read_as } = result;
    return read_as
      ? { ...(await read({ ...shared, ...item, media_type: read_as })), media_type, read_as }
      : result;
  }

  async function analyse(item: MediaItem): Promise<MediaResult> {
    if (item.bound_insight) {
      const reused = {
        ...addressOf(item),
        status: 'completed',
        insight: item.bound_insight,
        reused: true,
      } as const;
      return fitMediaResult(reused, shared.result_budget_bytes);
    }
    if (!item.media_url && !item.links) return failedMedia(item, 'media_url_missing');
    if (inputBytes(item) > limits.activity_input_bytes)
      return failedMedia(item, 'temporal_activity_input_too_large');
    return readByContent(item);
  }

  async function observed(item: MediaItem): Promise<MediaResult> {
    job.observe?.(item);
    const result = await analyse(item);
    if (!isPendingCopy(result)) job.observe?.(item, result);
    return result;
  }

  const results: MediaResult[] = [];
  for (const wave of intoWaves(items, limits.media_items_per_wave, inputBytes)) {
    results.push(...(await settleAll(wave.map(observed))));
  }
  const filled = withCopiesFilled(results, shared.result_budget_bytes);
  for (const [index, item] of items.entries()) if (filled[index]?.copy_of) job.observe?.(item, filled[index]);
  return filled;
}
