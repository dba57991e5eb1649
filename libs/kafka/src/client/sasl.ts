import type { AuthenticationProviderArgs, Mechanism, SASLOptions } from 'kafkajs';
import type { KafkaSettings } from '../kafka.settings';

const TOKEN_TIMEOUT_MS = 8000;
/** This applies to a token whose issuer does not say how long it lasts. */
const UNSTATED_LIFETIME_SECONDS = 60;
/** kafkajs logs in again 10 s before a session ends, so with less left it would do so before every request. */
const LEAST_REMAINING_MS = 20_000;
const LENGTH_BYTES = 4;

interface Token {
  value: string;
  expiresAtMs: number;
}

/** It holds no word of the issuer's or of Kafka's, since those may quote a credential. */
class KafkaTokenError extends Error {
  override readonly name = 'KafkaTokenError';

  constructor(readonly code: 'KAFKA_TOKEN_UNAVAILABLE' | 'KAFKA_TOKEN_REFUSED') {
    super(code);
  }
}

// Both libraries load on first use, since most deployments need neither.
async function clientCredentialsToken(settings: KafkaSettings): Promise<Token> {
  const oauth = await import('oauth4webapi');
  const { KAFKA_SASL_OAUTH_TOKEN_URL: url = '', KAFKA_SASL_OAUTH_SCOPES: scopes } = settings;
  const server = { issuer: url, token_endpoint: url };
  const client = { client_id: settings.KAFKA_SASL_USERNAME ?? '' };
  const response = await oauth.clientCredentialsGrantRequest(
    server,
    client,
    oauth.ClientSecretPost(settings.KAFKA_SASL_PASSWORD ?? ''),
    scopes ? { scope: scopes.join(' ') } : {},
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- The operator chooses the URL's scheme.
    { signal: AbortSignal.timeout(TOKEN_TIMEOUT_MS), [oauth.allowInsecureRequests]: true },
  );
  const granted = await oauth.processClientCredentialsResponse(server, client, response);
  const lifetimeMs = (granted.expires_in ?? UNSTATED_LIFETIME_SECONDS) * 1000;
  return { value: granted.access_token, expiresAtMs: Date.now() + lifetimeMs };
}

async function mskToken({ KAFKA_SASL_AWS_REGION: region = '' }: KafkaSettings): Promise<Token> {
  const { generateAuthToken } = await import('aws-msk-iam-sasl-signer-js');
  const { token, expiryTime } = await generateAuthToken({ region });
  return { value: token, expiresAtMs: expiryTime };
}

/** Clients come and go, each with several connections, so all that share their settings share one token. */
const tokens = new WeakMap<KafkaSettings, { value: Promise<string>; renewAtMs: number }>();

/** Kafka ends a session when its token expires, so a token is used for at most half of its life. */
function currentToken(settings: KafkaSettings): Promise<string> {
  const known = tokens.get(settings);
  if (known && Date.now() < known.renewAtMs) return known.value;
  const issue = settings.KAFKA_SASL_MECHANISM === 'aws-msk-iam' ? mskToken : clientCredentialsToken;
  const fresh = {
    renewAtMs: Infinity,
    value: issue(settings).then(
      ({ value, expiresAtMs }) => {
        fresh.renewAtMs = Math.min((Date.now() + expiresAtMs) / 2, expiresAtMs - LEAST_REMAINING_MS);
        return value;
      },
      () => {
        tokens.delete(settings);
        throw new KafkaTokenError('KAFKA_TOKEN_UNAVAILABLE');
      },
    ),
  };
  tokens.set(settings, fresh);
  return fresh.value;
}

/** Kafka refuses a token with a challenge (RFC 7628), which kafkajs's own login takes for a success. */
async function logInByToken(
  settings: KafkaSettings,
  { saslAuthenticate }: AuthenticationProviderArgs,
): Promise<void> {
  const extensions = Object.entries(settings.KAFKA_SASL_OAUTH_EXTENSIONS ?? {}).map((pair) => pair.join('='));
  const message = Buffer.from(
    ['n,,', `auth=Bearer ${await currentToken(settings)}`, ...extensions, '', ''].join('\u0001'),
  );
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeInt32BE(message.length);
  const isChallenged = await saslAuthenticate({
    request: { encode: () => Buffer.concat([length, message]) },
    response: { decode: (bytes) => bytes, parse: (bytes) => bytes.length > LENGTH_BYTES },
  });
  if (!isChallenged) return;
  tokens.delete(settings);
  throw new KafkaTokenError('KAFKA_TOKEN_REFUSED');
}

export function saslOptions(settings: KafkaSettings): SASLOptions | Mechanism | undefined {
  const {
    KAFKA_SASL_MECHANISM: mechanism,
    KAFKA_SASL_USERNAME: username,
    KAFKA_SASL_PASSWORD: password,
  } = settings;
  // MSK takes a signed request as the token of an OAUTHBEARER login.
  if (mechanism === 'oauthbearer' || mechanism === 'aws-msk-iam') {
    return {
      mechanism: 'oauthbearer',
      authenticationProvider: (connection) => ({ authenticate: () => logInByToken(settings, connection) }),
    };
  }
  return mechanism && username && password ? ({ mechanism, username, password } as SASLOptions) : undefined;
}
