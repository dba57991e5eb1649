import type { MediaType } from '@cis/contracts/core';

export const TASK_QUEUES = {
  orchestration: 'orchestration',
  text: 'text-processing',
  reportSplit: 'report-split-processing',
  audio: 'audio-processing',
  vision: 'vision-processing',
  document: 'document-processing',
  video: 'video-processing',
} as const;

const VIDEO_ROUTE = { activity: 'process_video', taskQueue: TASK_QUEUES.video } as const;

export const MEDIA_ROUTES = {
  audio: { activity: 'transcribe_audio', taskQueue: TASK_QUEUES.audio },
  image: { activity: 'analyze_image', taskQueue: TASK_QUEUES.vision },
  sticker: VIDEO_ROUTE,
  gif: VIDEO_ROUTE,
  video: VIDEO_ROUTE,
  document: { activity: 'process_document', taskQueue: TASK_QUEUES.document },
  link: { activity: 'process_link', taskQueue: TASK_QUEUES.text },
} as const satisfies Record<MediaType, object>;

export interface ActivityBudget {
  timeoutSeconds: number;
  attempts: number;
}

export const MEDIA_ACTIVITY_BUDGET: ActivityBudget = { timeoutSeconds: 300, attempts: 2 };
export const FLOW_ACTIVITY_BUDGET: ActivityBudget = { timeoutSeconds: 240, attempts: 2 };

export const CHUNK_WORKFLOW = 'ProcessConversationChunk';
export const FENCE_WORKFLOW = 'CanceledFlowFence';
export const SPLIT_WORKFLOW = 'ProcessSplitConversationReport';
export const PROMPT_LAB_WORKFLOW = 'ProcessPromptLabSnapshot';
