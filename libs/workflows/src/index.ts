// Launchers and activities share these with the workflows. The workflows themselves are in sandbox/.
export * from './activities';
export { errorOfFailure } from './failures';
export { pipelineInput, smallestPipelineInputBytes } from './fan-in';
export * from './file-claims';
export type * from './inputs';
export type * from './prompt-lab/inputs';
export { snapshotWorkflowInput } from './prompt-lab/media-projection';
export { type ItemProgress, MEDIA_PROGRESS_QUERY, progressOf } from './prompt-lab/progress';
export * from './routes';
export * from './run-summary';
export { isWorthKeeping } from './safety-net/media-readings';
export { withUnreadMedia } from './safety-net/fan-in';
export type * from './safety-net/inputs';
export { AWAITED, longestWaitingRunSeconds } from './safety-net/waits';
export { longestSplitRunSeconds, MERGED_MEDIA_BYTES, SPLIT_ARTIFACT_BUDGET } from './split/budgets';
export type * from './split/inputs';
export { TASK_QUEUES } from './task-queues';
export * from './deprecated';
