import { readFileSync } from 'node:fs';
import { Setting, type SettingsRule } from '@cis/runtime/core';

const MIB = 1024 * 1024;
const SASL_MECHANISMS = ['plain', 'scram-sha-256', 'scram-sha-512', 'oauthbearer', 'aws-msk-iam'] as const;
/** Kafka's protocol and Node's timers both hold 32 bits. */
const INT32 = { max: 2 ** 31 - 1 };
/** A streak of this length still fits the commit metadata. */
export const MAX_DEFECTS_IN_A_ROW = 100;

function parseServers(text: string): string[] | undefined {
  const servers = text.split(/[\s,]+/).filter(Boolean);
  const valid = servers.every((server) => {
    const port = Number(/^[\w.-]+:(\d+)$/.exec(server)?.[1]);
    return port >= 1 && port <= 65_535;
  });
  return valid && servers.length > 0 ? servers : undefined;
}

/** Kafka takes only letters in an extension's name, and keeps `auth` for the token. */
function parseExtensions(text: string): Record<string, string> | undefined {
  const pairs = text.split(',').filter((pair) => pair.trim());
  const entries = pairs.flatMap((pair) => {
    const [, name, value] = /^(?!auth\b)([A-Za-z]+) *= *([!-~]+)$/.exec(pair.trim()) ?? [];
    return name && value ? [[name, value] as const] : [];
  });
  return entries.length === pairs.length ? Object.fromEntries(entries) : undefined;
}

function pemFile(description: string): PropertyDecorator {
  return Setting.custom(description, {
    form: 'the path of a readable PEM file',
    parse: (path) => (readFileSync(path, 'utf8').includes('-----BEGIN ') ? path : undefined),
  });
}

export class KafkaSettings {
  @Setting.custom('The Kafka servers that are asked first.', {
    form: 'host:port[,host:port], without a scheme',
    parse: parseServers,
    required: true,
  })
  KAFKA_BOOTSTRAP_SERVERS!: string[];

  @Setting.flag("Connect to Kafka over TLS, and verify the server's certificate and name.")
  KAFKA_TLS_ENABLED = false;

  @pemFile("The authorities to trust for Kafka, in place of Node's own.")
  KAFKA_TLS_CA_FILE?: string;

  @pemFile('The client certificate, for mutual TLS.')
  KAFKA_TLS_CERT_FILE?: string;

  @pemFile("The client certificate's key, unencrypted.")
  KAFKA_TLS_KEY_FILE?: string;

  @Setting.choice(
    'How to log in to Kafka. Without TLS, `plain` sends the password in clear.',
    SASL_MECHANISMS,
  )
  KAFKA_SASL_MECHANISM?: (typeof SASL_MECHANISMS)[number];

  @Setting.text('The SASL user, or the client id for `oauthbearer`.')
  KAFKA_SASL_USERNAME?: string;

  @Setting.secret('The SASL password, or the client secret for `oauthbearer`.')
  KAFKA_SASL_PASSWORD?: string;

  @Setting.url('For `oauthbearer`: the endpoint that grants tokens for client credentials.')
  KAFKA_SASL_OAUTH_TOKEN_URL?: string;

  @Setting.list('For `oauthbearer`: the scopes to ask for.')
  KAFKA_SASL_OAUTH_SCOPES?: string[];

  @Setting.custom("For `oauthbearer`: SASL extensions, such as Confluent Cloud's `logicalCluster`.", {
    form: 'name=value[,name=value], with letters alone in a name',
    parse: parseExtensions,
  })
  KAFKA_SASL_OAUTH_EXTENSIONS?: Record<string, string>;

  @Setting.text("For `aws-msk-iam`: the cluster's region. The AWS SDK's default chain gives the credentials.")
  KAFKA_SASL_AWS_REGION?: string;

  @Setting.integer('The largest record that is published, with its key and headers.', { min: 1024, ...INT32 })
  BROKER_KAFKA_MAX_REQUEST_SIZE_BYTES = 2 * MIB;

  @Setting.integer('How long the group waits for a member to rejoin in a rebalance.', INT32)
  BROKER_KAFKA_MAX_POLL_INTERVAL_MS = 1_800_000;

  @Setting.integer('How many records one broker works on at once.')
  BROKER_KAFKA_MAX_POLL_RECORDS = 1;

  @Setting.integer(
    'How many more records one broker holds whose runs wait for media or a provider, under the safety net.',
    { min: 0 },
  )
  BROKER_KAFKA_MAX_WAITING_RECORDS = 500;

  @Setting.integer(
    'Triage requests that are handled ahead of their turn, beside those in flight. 0 keeps all records in turn.',
    { min: 0 },
  )
  BROKER_KAFKA_MAX_URGENT_RECORDS = 16;

  @Setting.integer('No new record starts while the unfinished ones hold this many bytes.')
  BROKER_KAFKA_MAX_IN_FLIGHT_BYTES = 64 * MIB;

  @Setting.integer('The records of a compressed batch that inflates past this go to the DLQ unread.', INT32)
  BROKER_KAFKA_MAX_INFLATED_BATCH_BYTES = 64 * MIB;

  @Setting.integer(
    'A broker stops consuming rather than set aside the records of more tenants than this with no report in between.',
    { max: MAX_DEFECTS_IN_A_ROW },
  )
  BROKER_KAFKA_MAX_DEFECTS_IN_A_ROW = 5;

  @Setting.integer("How long the consumer waits for Kafka's answer to a request.", { min: 1000, ...INT32 })
  BROKER_KAFKA_CONSUMER_REQUEST_TIMEOUT_MS = 60_000;

  @Setting.integer('A member without a heartbeat for this long loses its partitions.', INT32)
  BROKER_KAFKA_SESSION_TIMEOUT_MS = 45_000;

  @Setting.integer('The time between heartbeats, and so the longest that a rebalance goes unnoticed.', INT32)
  BROKER_KAFKA_HEARTBEAT_INTERVAL_MS = 10_000;

  @Setting.integer('The first delay before a consumer restart, a record or a publish is tried again.', INT32)
  BROKER_KAFKA_RETRY_BACKOFF_MS = 500;

  @Setting.integer('The limit up to which that delay doubles.', { max: 3600 })
  BROKER_KAFKA_CONSUMER_RESTART_MAX_BACKOFF_SECONDS = 30;

  @Setting.integer("The age at which Kafka's metadata is read again, which finds new partitions.", INT32)
  BROKER_KAFKA_METADATA_MAX_AGE_MS = 300_000;

  /** Returns the delay after this many failures in a row. */
  backoffMs(failures: number): number {
    const limitMs = this.BROKER_KAFKA_CONSUMER_RESTART_MAX_BACKOFF_SECONDS * 1000;
    return Math.min(this.BROKER_KAFKA_RETRY_BACKOFF_MS * 2 ** (failures - 1), limitMs);
  }

  static readonly rules: SettingsRule = function* (read) {
    const kafka = read(KafkaSettings);
    if (kafka.BROKER_KAFKA_HEARTBEAT_INTERVAL_MS >= kafka.BROKER_KAFKA_SESSION_TIMEOUT_MS) {
      yield 'BROKER_KAFKA_HEARTBEAT_INTERVAL_MS must be less than BROKER_KAFKA_SESSION_TIMEOUT_MS';
    }
    if (kafka.BROKER_KAFKA_HEARTBEAT_INTERVAL_MS >= kafka.BROKER_KAFKA_MAX_POLL_INTERVAL_MS) {
      yield 'BROKER_KAFKA_HEARTBEAT_INTERVAL_MS must be less than BROKER_KAFKA_MAX_POLL_INTERVAL_MS';
    }
    for (const name of ['KAFKA_TLS_CA_FILE', 'KAFKA_TLS_CERT_FILE', 'KAFKA_TLS_KEY_FILE'] as const) {
      if (kafka[name] && !kafka.KAFKA_TLS_ENABLED) yield `${name} needs KAFKA_TLS_ENABLED=true`;
    }
    if (!kafka.KAFKA_TLS_CERT_FILE !== !kafka.KAFKA_TLS_KEY_FILE) {
      yield 'KAFKA_TLS_CERT_FILE and KAFKA_TLS_KEY_FILE must be set together';
    }
    yield* saslProblems(kafka);
  };
}

function* saslProblems(kafka: KafkaSettings): Iterable<string> {
  const { KAFKA_SASL_MECHANISM: mechanism, KAFKA_SASL_USERNAME: user, KAFKA_SASL_PASSWORD: password } = kafka;
  if (mechanism === 'aws-msk-iam') {
    if (!kafka.KAFKA_SASL_AWS_REGION) yield 'KAFKA_SASL_AWS_REGION is required with aws-msk-iam';
    if (!kafka.KAFKA_TLS_ENABLED) yield 'KAFKA_TLS_ENABLED must be true with aws-msk-iam';
    if (user ?? password)
      yield 'KAFKA_SASL_USERNAME and KAFKA_SASL_PASSWORD must not be set with aws-msk-iam';
  } else {
    const login = [mechanism, user, password];
    if (login.some(Boolean) && !login.every(Boolean))
      yield 'KAFKA_SASL_MECHANISM, KAFKA_SASL_USERNAME and KAFKA_SASL_PASSWORD must be set together';
    if (kafka.KAFKA_SASL_AWS_REGION) yield 'KAFKA_SASL_AWS_REGION needs KAFKA_SASL_MECHANISM=aws-msk-iam';
  }
  if (mechanism === 'oauthbearer') {
    if (!kafka.KAFKA_SASL_OAUTH_TOKEN_URL) yield 'KAFKA_SASL_OAUTH_TOKEN_URL is required with oauthbearer';
    return;
  }
  for (const name of [
    'KAFKA_SASL_OAUTH_TOKEN_URL',
    'KAFKA_SASL_OAUTH_SCOPES',
    'KAFKA_SASL_OAUTH_EXTENSIONS',
  ] as const) {
    if (kafka[name]) yield `${name} needs KAFKA_SASL_MECHANISM=oauthbearer`;
  }
}
