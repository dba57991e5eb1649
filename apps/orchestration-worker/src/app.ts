import { join } from 'node:path';
import type { AppDefinition } from '@cis/runtime';
import { TemporalWorkerModule, WORKER_SETTINGS } from '@cis/worker';
import { TASK_QUEUES } from '@cis/workflows';
import { Module } from '@nestjs/common';

@Module({
  imports: [
    TemporalWorkerModule.forQueue({
      taskQueue: TASK_QUEUES.orchestration,
      workflowBundlePath: join(__dirname, 'workflow-bundle.js'),
      // It runs no activity, and a workflow task takes ten seconds at most.
      defaultDrainSeconds: 30,
    }),
  ],
})
class OrchestrationWorkerModule {}

export const app: AppDefinition = {
  name: 'orchestration-worker',
  module: OrchestrationWorkerModule,
  settings: WORKER_SETTINGS,
};
