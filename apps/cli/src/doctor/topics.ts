import { CONTRACT_VERSIONS } from '@cis/contracts';
import { inspectKafka, KafkaSettings } from '@cis/kafka';
import { chatRetentionIn, type TopicRetention } from '@cis/provisioning';
import { FeatureSettings, loadSettings, TopicSettings } from '@cis/runtime';
import { causeOf } from '../explain';
import { commandLine } from '../invocation';
import { within } from '../servers/deadline';
import { howToName } from '../settings/find-settings';
import { type DoctorContext, failed, type Finding, ok, warning } from './finding';

/**
 * A record is answered in its own version, whichever topic carried it, so only some result topics are sure to
 * be needed.
 */
function neededTopics(topics: TopicSettings, features: FeatureSettings): string[] {
  const versions = CONTRACT_VERSIONS.filter(
    ({ number }) => number === 1 || topics.flowRunTopics.some((name) => name.endsWith(`.v${number}`)),
  );
  const cancellation = [
    topics.CONTENT_INTELLIGENCE_FLOW_CANCELLATIONS_TOPIC,
    topics.CONTENT_INTELLIGENCE_FLOW_CANCELLATION_RECEIPTS_TOPIC,
  ];
  return [
    ...new Set([
      ...topics.flowRunTopics,
      ...versions.map(({ number }) => topics.resultsTopic(number)),
      topics.CONTENT_INTELLIGENCE_FLOW_DIAGNOSTICS_TOPIC,
      topics.CONTENT_INTELLIGENCE_FLOW_RUNS_DLQ_TOPIC,
      topics.CONTENT_INTELLIGENCE_PROMPT_LAB_RESULTS_TOPIC,
      ...(features.FLOW_CANCELLATION_ENABLED ? cancellation : []),
    ]),
  ];
}

function consumerGroups(topics: TopicSettings, features: FeatureSettings): { app: string; group: string }[] {
  return [
    {
      app: 'broker',
      group: topics.CONTENT_INTELLIGENCE_FLOW_RUNS_CONSUMER_GROUP,
      on: features.CI_ENABLE_BATCH_INGRESS,
    },
    {
      app: 'cancellation-worker',
      group: topics.CONTENT_INTELLIGENCE_FLOW_CANCELLATIONS_CONSUMER_GROUP,
      on: features.FLOW_CANCELLATION_ENABLED,
    },
  ].filter(({ on }) => on);
}

const DAY_MS = 86_400_000;

/** No erasure reaches a topic, so its retention is all that removes a family's chats from Kafka. */
function retentionFindings(topics: TopicRetention[]): Finding[] {
  const remedy = `Run: ${commandLine('provision --topic-retention-days 7')}`;
  const names = (some: TopicRetention[]) => some.map(({ topic }) => topic).join(', ');
  const endless = topics.filter(({ retention_ms }) => retention_ms === null);
  const inherited = topics.filter((topic) => topic.inherited && !endless.includes(topic));
  const findings = [
    ...(endless.length > 0
      ? [
          warning(
            `Chats never expire in ${names(endless)}`,
            `${remedy}. The cleanup.policy must include delete.`,
          ),
        ]
      : []),
    ...(inherited.length > 0
      ? [
          warning(
            `No retention is set, so the cluster's default decides when chats leave ${names(inherited)}`,
            remedy,
          ),
        ]
      : []),
  ];
  if (findings.length > 0 || topics.length === 0) return findings;
  const days = Math.ceil(Math.max(...topics.map(({ expires_within_ms }) => expires_within_ms ?? 0)) / DAY_MS);
  return [ok(`Chats leave every topic within ${days} days`)];
}

export async function checkTopics({
  found: { variables },
  timeoutSeconds,
}: DoctorContext): Promise<Finding[]> {
  if (!variables.KAFKA_BOOTSTRAP_SERVERS) return [failed('KAFKA_BOOTSTRAP_SERVERS is not set', howToName())];
  const read = loadSettings([KafkaSettings, TopicSettings, FeatureSettings], variables);
  const [kafka, topics, features] = [read(KafkaSettings), read(TopicSettings), read(FeatureSettings)];
  const needed = neededTopics(topics, features);
  const provision = `Run: ${commandLine('provision')}`;

  const look = inspectKafka(kafka, async (inventory) => {
    const missing = needed.filter((name) => !inventory.topics.has(name));
    const findings = [
      missing.length > 0
        ? failed(`Missing topics: ${missing.join(', ')}`, provision)
        : ok(`All ${needed.length} topics exist`),
    ];
    const denied = (what: string) => (error: unknown) =>
      void findings.push(
        warning(`${what} could not be read (${causeOf(error)})`, 'Allow this user to describe them.'),
      );

    const configs = await inventory
      .configs(needed.filter((name) => inventory.topics.has(name)))
      .catch(denied("The topics' limits"));
    const limit = kafka.BROKER_KAFKA_MAX_REQUEST_SIZE_BYTES;
    const small = [...(configs ?? [])]
      .filter(([, config]) => Number(config['max.message.bytes']) < limit)
      .map(([name]) => name);
    if (small.length > 0)
      findings.push(
        warning(
          `max.message.bytes is below BROKER_KAFKA_MAX_REQUEST_SIZE_BYTES in ${small.join(', ')}`,
          provision,
        ),
      );

    const retention = await chatRetentionIn(inventory, topics).catch(denied("The topics' retention"));
    findings.push(...retentionFindings(retention ?? []));

    for (const { app, group } of consumerGroups(topics, features)) {
      const members = await inventory.memberCount(group).catch(denied(`The members of ${group}`));
      if (members) findings.push(ok(`Members of ${group}: ${members}`));
      if (members === 0)
        findings.push(
          warning(`No ${app} is in the group ${group}`, `Start the ${app}, or read its log and its /readyz.`),
        );
    }
    return findings;
  });
  return within(timeoutSeconds, look).catch((error: unknown) => [
    failed(
      `Kafka at ${kafka.KAFKA_BOOTSTRAP_SERVERS.join(',')} is unavailable (${causeOf(error)})`,
      'Check that it runs, and KAFKA_BOOTSTRAP_SERVERS, KAFKA_TLS_* and KAFKA_SASL_*.',
    ),
  ]);
}
