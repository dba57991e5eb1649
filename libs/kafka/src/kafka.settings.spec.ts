import { type Environment, settingsFrom } from '@cis/runtime';
import { KafkaSettings } from './kafka.settings';

const load = (environment: Environment = {}) =>
  settingsFrom(KafkaSettings, { KAFKA_BOOTSTRAP_SERVERS: 'kafka:9092', ...environment });

describe('KafkaSettings', () => {
  it('reads a list of servers as people type it', () => {
    const { KAFKA_BOOTSTRAP_SERVERS } = load({ KAFKA_BOOTSTRAP_SERVERS: ' a.example:9092, kafka_b:9093,\r' });

    expect(KAFKA_BOOTSTRAP_SERVERS).toEqual(['a.example:9092', 'kafka_b:9093']);
  });

  it('doubles the backoff up to its cap', () => {
    const settings = load();

    expect([1, 2, 6, 7, 5000].map((failures) => settings.backoffMs(failures))).toEqual([
      500, 1000, 16e3, 30e3, 30e3,
    ]);
  });

  it.each([
    [{ KAFKA_BOOTSTRAP_SERVERS: '' }, 'KAFKA_BOOTSTRAP_SERVERS is required'],
    [{ KAFKA_BOOTSTRAP_SERVERS: 'SSL://kafka:9092' }, 'without a scheme'],
    [{ KAFKA_BOOTSTRAP_SERVERS: 'kafka' }, 'must be host:port'],
    [{ BROKER_KAFKA_HEARTBEAT_INTERVAL_MS: '45000' }, 'less than BROKER_KAFKA_SESSION_TIMEOUT_MS'],
    [{ BROKER_KAFKA_MAX_POLL_INTERVAL_MS: '5000' }, 'less than BROKER_KAFKA_MAX_POLL_INTERVAL_MS'],
    [
      { KAFKA_TLS_ENABLED: 'true', KAFKA_TLS_CA_FILE: 'missing.pem' },
      'KAFKA_TLS_CA_FILE must be the path of',
    ],
    // This file passes for PEM because it holds "-----BEGIN ".
    [{ KAFKA_TLS_CA_FILE: __filename }, 'KAFKA_TLS_CA_FILE needs KAFKA_TLS_ENABLED'],
    [
      { KAFKA_TLS_ENABLED: 'true', KAFKA_TLS_CERT_FILE: __filename },
      'KAFKA_TLS_KEY_FILE must be set together',
    ],
    [
      { KAFKA_SASL_USERNAME: 'cis', KAFKA_SASL_PASSWORD: 'secret' },
      'KAFKA_SASL_MECHANISM, KAFKA_SASL_USERNAME and',
    ],
    [
      { KAFKA_SASL_MECHANISM: 'OAUTHBEARER', KAFKA_SASL_USERNAME: 'cis', KAFKA_SASL_PASSWORD: 'secret' },
      'KAFKA_SASL_OAUTH_TOKEN_URL is required',
    ],
    [{ KAFKA_SASL_OAUTH_SCOPES: 'kafka' }, 'KAFKA_SASL_OAUTH_SCOPES needs KAFKA_SASL_MECHANISM=oauthbearer'],
    [{ KAFKA_SASL_OAUTH_EXTENSIONS: 'a=1,extension_b=2' }, 'KAFKA_SASL_OAUTH_EXTENSIONS must be name=value'],
    [{ KAFKA_SASL_MECHANISM: 'aws-msk-iam' }, 'KAFKA_SASL_AWS_REGION is required'],
    [{ KAFKA_SASL_MECHANISM: 'aws-msk-iam' }, 'KAFKA_TLS_ENABLED must be true'],
    [{ KAFKA_SASL_MECHANISM: 'aws-msk-iam', KAFKA_SASL_USERNAME: 'cis' }, 'must not be set with aws-msk-iam'],
    [{ KAFKA_SASL_AWS_REGION: 'eu-west-1' }, 'needs KAFKA_SASL_MECHANISM=aws-msk-iam'],
  ])('refuses %j', (environment, problem) => {
    expect(() => load(environment)).toThrow(problem);
  });
});
