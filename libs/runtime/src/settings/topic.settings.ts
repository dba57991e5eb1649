import { Setting } from './setting';

export class TopicSettings {
  @Setting.list('The topics from which flow runs are read.')
  CONTENT_INTELLIGENCE_FLOW_RUNS_TOPIC = ['content-intelligence.flow-runs.v1'];

  @Setting.list('When set, replaces CONTENT_INTELLIGENCE_FLOW_RUNS_TOPIC.')
  CONTENT_INTELLIGENCE_FLOW_RUNS_TOPICS?: string[];

  @Setting.text(
    'Where results go. A trailing `.v1` becomes `.vN` for a vN result; any other name takes all versions.',
  )
  CONTENT_INTELLIGENCE_FLOW_RESULTS_TOPIC = 'content-intelligence.flow-results.v1';

  @Setting.text('Where diagnostics go.')
  CONTENT_INTELLIGENCE_FLOW_DIAGNOSTICS_TOPIC = 'content-intelligence.flow-diagnostics.v1';

  @Setting.text('Where previews go. They hold chat text, so keep its retention short.')
  CONTENT_INTELLIGENCE_PROMPT_LAB_RESULTS_TOPIC = 'content-intelligence.prompt-lab-results.v1';

  @Setting.text('Where refused records go, with their original bytes.')
  CONTENT_INTELLIGENCE_FLOW_RUNS_DLQ_TOPIC = 'content-intelligence.flow-runs.dlq.v1';

  @Setting.text("The brokers' consumer group.")
  CONTENT_INTELLIGENCE_FLOW_RUNS_CONSUMER_GROUP = 'wardian-cis-flow-runs';

  @Setting.text('The topic from which cancellation commands are read.')
  CONTENT_INTELLIGENCE_FLOW_CANCELLATIONS_TOPIC = 'content-intelligence.flow-cancellations.v1';

  @Setting.text('Where cancellation receipts go.')
  CONTENT_INTELLIGENCE_FLOW_CANCELLATION_RECEIPTS_TOPIC =
    'content-intelligence.flow-cancellation-receipts.v1';

  @Setting.text("The cancellation workers' consumer group.")
  CONTENT_INTELLIGENCE_FLOW_CANCELLATIONS_CONSUMER_GROUP = 'wardian-cis-flow-cancellations';

  get flowRunTopics(): string[] {
    return this.CONTENT_INTELLIGENCE_FLOW_RUNS_TOPICS ?? this.CONTENT_INTELLIGENCE_FLOW_RUNS_TOPIC;
  }

  /** A name that ends in `.vN` is where version N is sent. Any other name takes all versions. */
  readsVersion(version: number): boolean {
    return this.flowRunTopics.some((name) => name.endsWith(`.v${version}`) || !/\.v\d+$/.test(name));
  }

  resultsTopic(version: number): string {
    return this.CONTENT_INTELLIGENCE_FLOW_RESULTS_TOPIC.replace(/\.v1$/, `.v${version}`);
  }
}
