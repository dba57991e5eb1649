import { ArtifactStoreModule } from '@cis/artifact-store';
import { connectKafkaConsumer, KafkaModule, KafkaSettings } from '@cis/kafka';
import { LAUNCHER_SETTINGS, LauncherModule } from '@cis/launcher';
import { type AppDefinition, FeatureSettings, TopicSettings } from '@cis/runtime';
import { Module } from '@nestjs/common';
import { DeadLetters } from './answer/dead-letters';
import { Defects } from './answer/defects';
import { Evidence } from './answer/evidence';
import { Outbox } from './answer/outbox';
import { Overflow } from './answer/overflow';
import { Previews } from './answer/previews';
import { ResultAnswers } from './answer/result-answers';
import { ResultShaper } from './answer/result-shaper';
import { RunWaiter } from './answer/run-waiter';
import { Verdicts } from './answer/verdicts';
import { BrokerSettings, EvidenceSettings } from './broker.settings';
import { CancellationChecks } from './cancellation-checks';
import { FlowRunPipeline } from './flow-run.pipeline';
import { FlowRunsController } from './flow-runs.controller';
import { RecordAdmission } from './intake/record-admission';
import { RetryOrders } from './intake/retry-orders';
import { RunStarter } from './intake/run-starter';
import { tenantHintOf } from './intake/tenant-hint';
import { isUrgent } from './intake/urgency';
import { RecordMetrics } from './record-metrics';

@Module({
  imports: [KafkaModule, LauncherModule, ArtifactStoreModule],
  controllers: [FlowRunsController],
  providers: [
    CancellationChecks,
    DeadLetters,
    Defects,
    Evidence,
    FlowRunPipeline,
    Outbox,
    Overflow,
    Previews,
    RecordAdmission,
    RecordMetrics,
    ResultAnswers,
    ResultShaper,
    RetryOrders,
    RunStarter,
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
      findPoison: true,
      isUrgent,
      senderOf: tenantHintOf,
    });
  },
};
