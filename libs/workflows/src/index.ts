// What launchers and activities share with the workflows. The workflows themselves are in sandbox/.
export { errorOfFailure } from './failures';
export { pipelineInput, smallestPipelineInputBytes } from './fan-in';
export type * from './inputs';
export * from './routes';
export { longestSplitRunSeconds, SPLIT_ARTIFACT_BUDGET } from './split/budgets';
export type * from './split/inputs';
