// What launchers and activities share with the workflows. The workflows themselves are in sandbox/.
export { errorOfFailure } from './failures';
export { pipelineInput, smallestPipelineInputBytes } from './fan-in';
export type * from './inputs';
export * from './routes';
