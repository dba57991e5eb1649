import { ArtifactStoreModule } from '@cis/artifact-store';
import { connectKafkaConsumer, KafkaModule, KafkaSettings } from '@cis/kafka';
import { LAUNCHER_SETTINGS, LauncherModule } from '@cis/launcher';
import { type AppDefinition, FeatureSettings, TopicSettings } from '@cis/runtime';
import { Module } from '@nestjs/common';
import { Admission } from './admission';
import { BrokerSettings, EvidenceSettings } from './broker.settings';
import { CancellationFence } from './cancellation-fence';
import { DeadLetters } from './dead-letters';
import { Evidence } from './evidence';
import { FlowRunPipeline } from './flow-run.pipeline';
import { FlowRunsController } from './flow-runs.controller';
import { Outbox } from './outbox';
import { Overflow } from './overflow';
import { Previews } from './previews';
import { RecordMetrics } from './record-metrics';
import { ResultAnswers } from './result-answers';
import { ResultShaper } from './result-shaper';
import { RunWaiter } from './run-waiter';
import { Verdicts } from './verdicts';

@Module({
  imports: [KafkaModule, LauncherModule, ArtifactStoreModule],
  controllers: [FlowRunsController],
  providers: [
    Admission,
    CancellationFence,
    DeadLetters,
    Evidence,
    FlowRunPipeline,
    Outbox,
    Overflow,
    Previews,
    RecordMetrics,
    ResultAnswers,
    ResultShaper,
    RunWaiter,
    Verdicts,
  ],
})
class BrokerModule {}

export const app: AppDefinition = {
  name: 'broker',
  module: BrokerModule,
  settings: [BrokerSettings, EvidenceSettings, TopicSettings, KafkaSettings, ...LAUNCHER_SETTINGS],
  configure(nest) {
    if (!nest.get(FeatureSettings).CI_ENABLE_BATCH_INGRESS) return;
    const topics = nest.get(TopicSettings);
    connectKafkaConsumer(nest, {
      groupId: topics.CONTENT_INTELLIGENCE_FLOW_RUNS_CONSUMER_GROUP,
      topics: topics.flowRunTopics,
      drainTimeoutMs: nest.get(BrokerSettings).drainSeconds * 1000,
      commitLostEvent: 'flow_run_commit_lost_after_publish',
      honourQuiesce: true,
    });
  },
};
