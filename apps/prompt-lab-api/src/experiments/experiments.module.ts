import { FlowRunnerModule, REPORT_SETTINGS } from '@cis/flow-runner';
import { Module } from '@nestjs/common';
import { LabModule } from '../lab.module';
import { ExperimentRuns } from './experiment-runs';
import { ExperimentSettings } from './experiment.settings';
import { ExperimentsController } from './experiments.controller';
import { PromptVersions } from './prompt-versions';
import { VersionRunner } from './version-runner';

export const EXPERIMENT_SETTINGS = [ExperimentSettings, ...REPORT_SETTINGS];

@Module({
  imports: [LabModule, FlowRunnerModule],
  controllers: [ExperimentsController],
  providers: [PromptVersions, VersionRunner, ExperimentRuns],
  exports: [PromptVersions],
})
export class ExperimentsModule {}
