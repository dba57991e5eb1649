import { FlowRunnerModule, REPORT_SETTINGS } from '@cis/flow-runner';
import { Module } from '@nestjs/common';
import { LabModule } from '../lab.module';
import { Batches } from '../runs/batches';
import { RunResults } from '../runs/run-results';
import { RunWorker } from '../runs/run-worker';
import { RunsController } from '../runs/runs.controller';
import { SnapshotRuns } from '../runs/snapshot-runs';
import { ExperimentSettings } from './experiment.settings';
import { ExperimentsController } from './experiments.controller';
import { PromptVersions } from './prompt-versions';
import { VersionRunner } from './version-runner';

export const EXPERIMENT_SETTINGS = [ExperimentSettings, ...REPORT_SETTINGS];

@Module({
  imports: [LabModule, FlowRunnerModule],
  controllers: [ExperimentsController, RunsController],
  providers: [PromptVersions, VersionRunner, RunResults, RunWorker, Batches, SnapshotRuns],
  exports: [PromptVersions, RunResults, Batches],
})
export class ExperimentsModule {}
