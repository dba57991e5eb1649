import { ArtifactSettings, provisionBucket } from '@cis/artifact-store';
import { memberAt } from '@cis/contracts/core';
import { KafkaSettings } from '@cis/kafka';
import { loadSettings, TopicSettings, type Environment } from '@cis/runtime';
import { TemporalSettings } from '@cis/temporal-connection';
import { provisionNamespace } from './provision-namespace';
import { provisionTopics, type TopicOptions } from './provision-topics';

export const DEFAULT_RETENTION_DAYS = 30;

export interface ProvisionOptions extends TopicOptions {
  retentionDays?: number;
}

export interface Provisioned {
  topics: string[];
  namespace: string;
  retention_days: number;
  /** This is null where no object store is configured. */
  bucket: string | null;
  warnings: string[];
}

function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // An S3 answer without a body has nothing but its status.
  const status = memberAt(error, '$metadata', 'httpStatusCode');
  if (typeof status === 'number') return `HTTP ${status}, ${error.message}`;
  return error.cause === undefined ? error.message : `${error.message} (${explain(error.cause)})`;
}

/** Creates what the apps expect to find, from the apps' own settings. Safe to repeat. */
export async function provision(environment: Environment, options: ProvisionOptions): Promise<Provisioned> {
  const read = loadSettings([KafkaSettings, TopicSettings, TemporalSettings, ArtifactSettings], environment);
  const [temporal, store] = [read(TemporalSettings), read(ArtifactSettings)];

  // Each part runs to its end, so that one run names every server at fault.
  const failures: string[] = [];
  const attempt = <T>(part: string, work: Promise<T>) =>
    work.catch((error: unknown) => void failures.push(`Could not provision ${part}: ${explain(error)}`));
  const [topics, namespace, bucket] = await Promise.all([
    attempt('the Kafka topics', provisionTopics(read, options)),
    attempt(
      'the Temporal namespace',
      provisionNamespace(temporal, options.retentionDays ?? DEFAULT_RETENTION_DAYS),
    ),
    store.configured
      ? attempt('the bucket', provisionBucket(store))
      : { warnings: ['FLOW_ARTIFACTS_ENDPOINT is not set, so there is no bucket.'] },
  ]);
  if (!topics || !namespace || !bucket) throw new Error(failures.join('\n'));

  return {
    topics,
    namespace: temporal.TEMPORAL_NAMESPACE,
    retention_days: namespace.retentionDays,
    bucket: store.configured ? store.FLOW_ARTIFACTS_BUCKET : null,
    warnings: [...namespace.warnings, ...bucket.warnings],
  };
}
