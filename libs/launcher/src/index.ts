export {
  IntentSettings,
  isLargeRequest,
  type ReceivedRequest,
  type RunAddress,
  RunIdentitySettings,
  scopeAt,
} from '@cis/admission';
export { checkSize } from './check-size';
export * from './deprecated';
export * from './directory/run-directory';
export { summaryOf } from './directory/summaries';
export { Visibility } from './directory/visibility';
export { type Execution, executionOf } from './execution';
export { isNotFound, isServerFailure } from './grpc-status';
export { priorityOf } from './priority';
export { LAUNCHER_SETTINGS, LauncherModule } from './launcher.module';
export { LauncherSettings } from './launcher.settings';
export { hasVerifiedIntent, isBoundByIdAlone } from './reuse-policy';
export type { Run, RunClaim, RunOutcome } from './run';
export { RunCancellation } from './run-cancellation';
export { RunCancellationModule } from './run-cancellation.module';
export { decodeMemo, type Delivery, type RunMemo } from './run-memo';
export { RunRetries } from './run-retries';
export { SplitActivitySettings } from './split/split.settings';
export { type Closure, closureOf, TemporalGateway } from './temporal-gateway';
export { TemporalRuns } from './temporal-runs';
export { WorkflowLauncher } from './workflow-launcher';
export { readReturned } from './workflow-planner';
