import { ArtifactSettings, ArtifactStoreModule } from '@cis/artifact-store';
import { TemporalSettings } from '@cis/temporal-connection';
import { Module } from '@nestjs/common';
import { IntentSettings, LauncherSettings, RunIdentitySettings } from './launcher.settings';
import { RequestDesk } from './request/request-desk';
import { RunCancellationModule } from './run-cancellation.module';
import { SplitPreflight } from './split/split-preflight';
import { SplitActivitySettings, SplitSettings } from './split/split.settings';
import { WorkflowLauncher } from './workflow-launcher';
import { WorkflowPlanner } from './workflow-planner';

export const LAUNCHER_SETTINGS = [
  TemporalSettings,
  ArtifactSettings,
  RunIdentitySettings,
  IntentSettings,
  LauncherSettings,
  SplitSettings,
  SplitActivitySettings,
];

@Module({
  imports: [ArtifactStoreModule, RunCancellationModule],
  providers: [RequestDesk, SplitPreflight, WorkflowPlanner, WorkflowLauncher],
  exports: [RequestDesk, WorkflowLauncher, RunCancellationModule],
})
export class LauncherModule {}
