export { LAUNCHER_SETTINGS, LauncherModule } from './launcher.module';
export { IntentSettings, RunIdentitySettings } from './launcher.settings';
export { hasVerifiedIntent, isBoundByIdAlone } from './reuse-policy';
export { type Run, type RunAddress, type RunClaim, type RunOutcome, scopeAt } from './run';
export { RunCancellation } from './run-cancellation';
export { RunCancellationModule } from './run-cancellation.module';
export { WorkflowLauncher } from './workflow-launcher';
export { SplitActivitySettings } from './split/split.settings';
