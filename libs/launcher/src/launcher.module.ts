import { ADMISSION_SETTINGS, AdmissionModule } from '@cis/admission';
import { ArtifactSettings, ArtifactStoreModule } from '@cis/artifact-store';
import { ReportModelSettings } from '@cis/runtime';
import { TemporalSettings } from '@cis/temporal-connection';
import { Module } from '@nestjs/common';
import { RunDirectory } from './directory/run-directory';
import { LauncherSettings } from './launcher.settings';
import { RunCancellationModule } from './run-cancellation.module';
import { RunRetries } from './run-retries';
import { SafetyNetSettings } from './safety-net.settings';
import { SplitPreflight } from './split/split-preflight';
import { SplitActivitySettings, SplitSettings } from './split/split.settings';
import { WorkflowLauncher } from './workflow-launcher';
import { WorkflowPlanner } from './workflow-planner';

export const LAUNCHER_SETTINGS = [
  TemporalSettings,
  ArtifactSettings,
  ...ADMISSION_SETTINGS,
  LauncherSettings,
  ReportModelSettings,
  SafetyNetSettings,
  SplitSettings,
  SplitActivitySettings,
];

@Module({
  imports: [AdmissionModule, ArtifactStoreModule, RunCancellationModule],
  providers: [SplitPreflight, WorkflowPlanner, WorkflowLauncher, RunDirectory, RunRetries],
  exports: [AdmissionModule, WorkflowLauncher, RunDirectory, RunRetries, RunCancellationModule],
})
export class LauncherModule {}
