import { ArtifactSettings } from '@cis/artifact-store';
import { FlowRunnerModule, providerUnlessNeeded, REPORT_SETTINGS } from '@cis/flow-runner';
import type { AppDefinition } from '@cis/runtime';
import { TemporalWorkerModule, WORKER_SETTINGS } from '@cis/worker';
import { TASK_QUEUES } from '@cis/workflows';
import { Module } from '@nestjs/common';
import { LINK_SETTINGS, LinksModule } from './links';
import { PromptLabModule } from './prompt-lab/prompt-lab.module';
import { RecallActivities } from './recall.activities';
import { ReportActivities } from './report.activities';
import { ScreenWarmUp } from './screen-warm-up';
import { SplitModule } from './split/split.module';

@Module({
  imports: [
    TemporalWorkerModule.forQueue({ taskQueue: TASK_QUEUES.text }),
    FlowRunnerModule,
    LinksModule,
    SplitModule,
    PromptLabModule,
  ],
  providers: [ReportActivities, RecallActivities, ScreenWarmUp],
})
class TextWorkerModule {}

export const app: AppDefinition = {
  name: 'text-worker',
  module: TextWorkerModule,
  settings: [...WORKER_SETTINGS, ...REPORT_SETTINGS, ...LINK_SETTINGS, ArtifactSettings],
  unused: providerUnlessNeeded,
};
