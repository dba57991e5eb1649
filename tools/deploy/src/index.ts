export { ComposePlatform } from './compose/compose-platform';
export { rollout, waitUntilIdle } from './rollout';
export { RolloutError, type RolloutErrorCode } from './rollout-error';
