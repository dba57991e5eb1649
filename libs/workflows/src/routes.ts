import type { MediaType } from '@cis/contracts/core';
import { ACTIVITY_QUEUES, type ActivityName } from './activities';

const routeTo = <Name extends ActivityName>(activity: Name) => ({
  activity,
  taskQueue: ACTIVITY_QUEUES[activity],
});

export const MEDIA_ROUTES = {
  audio: routeTo('transcribe_audio'),
  image: routeTo('analyze_image'),
  sticker: routeTo('process_video'),
  gif: routeTo('process_video'),
  video: routeTo('process_video'),
  document: routeTo('process_document'),
  link: routeTo('process_link'),
} as const satisfies Record<MediaType, object>;

export interface ActivityBudget {
  timeoutSeconds: number;
  attempts: number;
}

export const MEDIA_ACTIVITY_BUDGET: ActivityBudget = { timeoutSeconds: 300, attempts: 2 };
export const FLOW_ACTIVITY_BUDGET: ActivityBudget = { timeoutSeconds: 240, attempts: 2 };

export const CHUNK_WORKFLOW = 'ProcessConversationChunk';
/** Histories fix this type's name. It has nothing to do with the Control Plane's cancellation fence. */
export const CANCELED_PLACEHOLDER_WORKFLOW = 'CanceledFlowFence';
export const SPLIT_WORKFLOW = 'ProcessSplitConversationReport';
export const PARTITION_WORKFLOW = 'ProcessReportPartition';
export const PROMPT_LAB_WORKFLOW = 'ProcessPromptLabSnapshot';

/**
 * A cancellation of a run that has closed starts a placeholder under this id. So Temporal can tell of it where
 * the store cannot.
 */
export const cancellationMarkerId = (runId: string): string => `${runId}-canceled`;
