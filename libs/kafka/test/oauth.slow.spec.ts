import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { ensureTopics, inspectKafka, PlainProducer } from '@cis/kafka';
import { TestApp, testSettings, waitFor } from '@cis/kafka/testing';
import { randomCredentials, startOAuthKafka, temporaryDirectory } from '@cis/stack';

const SECRET = 'a secret+with/signs=';

jest.setTimeout(180_000);

const cleanUp = new AsyncDisposableStack();
/** These are the expiries of the tokens that were granted. */
const granted: number[] = [];
let issuerIsAway = false;
let tokenSeconds: number;
let env: Record<string, string>;

function tokenFor(form: URLSearchParams): string | undefined {
  const isKnown = form.get('client_id') === 'cis' && form.get('client_secret') === SECRET;
  if (!isKnown || form.get('grant_type') !== 'client_credentials') return undefined;
  const exp = Date.now() / 1000 + tokenSeconds;
  granted.push(exp * 1000);
  const parts = [{ alg: 'none' }, { sub: 'cis', scope: form.get('scope')?.split(' '), exp }];
  return `${parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.')}.`;
}

beforeAll(async () => {
  const { path: directory } = cleanUp.use(await temporaryDirectory('kafka'));
  const kafka = await startOAuthKafka('kafka', {
    directory,
    durable: false,
    credentials: randomCredentials(),
  });
  cleanUp.defer(() => kafka.close());
  const issuer = cleanUp.use(
    createServer((request, response) => {
      void text(request).then((body) => {
        const access_token = issuerIsAway ? undefined : tokenFor(new URLSearchParams(body));
        const grant = { access_token, token_type: 'Bearer', expires_in: tokenSeconds };
        response.writeHead(access_token ? 200 : 401, { 'content-type': 'application/json' });
        response.end(
          JSON.stringify(access_token ? grant : { error: 'invalid_client', error_description: body }),
        );
      });
    }),
  );
  await once(issuer.listen(0, '127.0.0.1'), 'listening');
  env = {
    KAFKA_BOOTSTRAP_SERVERS: kafka.address,
    KAFKA_SASL_MECHANISM: 'oauthbearer',
    KAFKA_SASL_USERNAME: 'cis',
    KAFKA_SASL_PASSWORD: SECRET,
    KAFKA_SASL_OAUTH_TOKEN_URL: `http://127.0.0.1:${(issuer.address() as AddressInfo).port}/token`,
    KAFKA_SASL_OAUTH_SCOPES: 'kafka, reports',
    KAFKA_SASL_OAUTH_EXTENSIONS: 'logicalCluster=lkc-1, identityPoolId=pool-1',
  };
});
beforeEach(() => void (tokenSeconds = 3600));
afterEach(() => TestApp.closeAll());
afterAll(() => cleanUp.disposeAsync());

const listTopics = (changes: Record<string, string>) =>
  inspectKafka(testSettings({ ...env, ...changes }), ({ topics }) => topics);

it('consumes past the expiry of its token, and outlasts an outage of the issuer', async () => {
  // kafkajs logs in again 10 s before a session ends.
  tokenSeconds = 14;
  const [topic, settings] = ['tokens', testSettings(env)];
  await ensureTopics(settings, [{ name: topic, partitions: 1 }]);
  const producer = cleanUp.adopt(new PlainProducer(settings), (each) => each.close());
  const app = await TestApp.start(topic, { env });
  await app.log.waitFor('kafka_consumer_group_joined');
  await producer.send({ topic, value: 'first' });
  await app.record('first');
  const restarts = app.log.events('kafka_consumer_restart_scheduled').length;

  const lastExpiryMs = Math.max(...granted);
  await waitFor(() => Date.now() > lastExpiryMs);
  await producer.send({ topic, value: 'second' });
  await waitFor(() => app.seen.length === 2);
  expect(app.log.events('kafka_consumer_restart_scheduled')).toHaveLength(restarts);

  issuerIsAway = true;
  await app.log.waitFor('kafka_consumer_restart_scheduled', restarts + 1);
  issuerIsAway = false;
  await producer.send({ topic, value: 'third' });
  await waitFor(() => app.seen.length >= 3);
  expect(JSON.stringify(app.log.lines)).toContain('KAFKA_TOKEN_UNAVAILABLE');
  expect(JSON.stringify(app.log.lines)).not.toContain('client_secret');
});

it('asks for one token for all its connections', async () => {
  const before = granted.length;
  await ensureTopics(testSettings(env), [{ name: 'shared', partitions: 1 }]);
  expect(granted.length - before).toBe(1);
});

it('gets nowhere with a wrong secret, or a token that Kafka does not take', async () => {
  await expect(listTopics({ KAFKA_SASL_PASSWORD: 'wrong' })).rejects.toThrow('KAFKA_TOKEN_UNAVAILABLE');
  await expect(listTopics({ KAFKA_SASL_OAUTH_SCOPES: 'other' })).rejects.toThrow('KAFKA_TOKEN_REFUSED');
});
