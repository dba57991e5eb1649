import {
  CancellationCommand,
  CancellationReceipt,
  CONTRACT_VERSIONS,
  DeadLetter,
  FlowDiagnosticEnvelope,
  FlowResultEnvelope,
  PromptLabPreviewResultEnvelope,
} from '@cis/contracts';
import { TopicSettings } from '@cis/runtime';
import { envelopeSchemaName } from './schemas';

type Channel = [name: string, action: 'receive' | 'send', topic: string, schema: string];

function channels(): Channel[] {
  const topics = new TopicSettings();
  return [
    ...CONTRACT_VERSIONS.flatMap((version): Channel[] => [
      [`flowRunsV${version.number}`, 'receive', version.run, envelopeSchemaName(version)],
      [`flowResultsV${version.number}`, 'send', topics.resultsTopic(version.number), FlowResultEnvelope.name],
    ]),
    ['diagnostics', 'send', topics.CONTENT_INTELLIGENCE_FLOW_DIAGNOSTICS_TOPIC, FlowDiagnosticEnvelope.name],
    ['deadLetters', 'send', topics.CONTENT_INTELLIGENCE_FLOW_RUNS_DLQ_TOPIC, DeadLetter.name],
    [
      'previews',
      'send',
      topics.CONTENT_INTELLIGENCE_PROMPT_LAB_RESULTS_TOPIC,
      PromptLabPreviewResultEnvelope.name,
    ],
    [
      'cancellations',
      'receive',
      topics.CONTENT_INTELLIGENCE_FLOW_CANCELLATIONS_TOPIC,
      CancellationCommand.name,
    ],
    [
      'cancellationReceipts',
      'send',
      topics.CONTENT_INTELLIGENCE_FLOW_CANCELLATION_RECEIPTS_TOPIC,
      CancellationReceipt.name,
    ],
  ];
}

export function asyncApiDocument(): object {
  const all = channels();
  const message = (schema: string) => ({
    [schema]: { name: schema, payload: { $ref: `schemas/${schema}.json` } },
  });
  return {
    asyncapi: '3.0.0',
    info: {
      title: 'Wardian Content Intelligence Service',
      version: '1',
      description:
        'The Kafka topics of CIS, under their default names. Each record that it sends has the request id as its key.',
    },
    defaultContentType: 'application/json',
    channels: Object.fromEntries(
      all.map(([name, , address, schema]) => [name, { address, messages: message(schema) }]),
    ),
    operations: Object.fromEntries(
      all.map(([name, action]) => [name, { action, channel: { $ref: `#/channels/${name}` } }]),
    ),
  };
}
