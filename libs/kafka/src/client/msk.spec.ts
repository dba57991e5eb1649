import { createHash, createHmac } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { KafkaSettings } from '../kafka.settings';
import { KafkaClient } from './kafka-client';

const API = { saslHandshake: 17, apiVersions: 18, saslAuthenticate: 36 };
const SASL_AUTHENTICATION_FAILED = 58;
const SECRET = 'the-secret-that-msk-knows';

const int16 = (value: number) => Buffer.of(value >> 8, value & 0xff);
const int32 = (value: number) => Buffer.concat([int16(0), int16(value)]);

/** Checks a token as MSK does: it is a request to connect, signed for this region by Signature Version 4. */
function isSignedConnect(token: string): boolean {
  const { host, searchParams: query } = new URL(Buffer.from(token, 'base64url').toString());
  const [signature, date] = [query.get('X-Amz-Signature'), query.get('X-Amz-Date') ?? ''];
  for (const unsigned of ['X-Amz-Signature', 'User-Agent']) query.delete(unsigned);
  query.sort();
  const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');
  const request = ['GET', '/', query.toString(), `host:${host}\n`, 'host', sha256('')].join('\n');
  const scope = [date.slice(0, 8), 'eu-west-1', 'kafka-cluster', 'aws4_request'];
  const expected = [...scope, ['AWS4-HMAC-SHA256', date, scope.join('/'), sha256(request)].join('\n')].reduce(
    (key, part) => createHmac('sha256', key).update(part).digest(),
    Buffer.from(`AWS4${SECRET}`),
  );
  return query.get('Action') === 'kafka-cluster:Connect' && signature === expected.toString('hex');
}

/** Answers the three requests of a login. */
function answerTo(request: Buffer): Buffer[] {
  const text = request.toString('latin1');
  if (request.readInt16BE(4) === API.apiVersions) {
    const versions = [API.saslHandshake, 1, 1, API.saslAuthenticate, 0, 0].map(int16);
    return [int16(0), int32(2), ...versions, int32(0)];
  }
  if (request.readInt16BE(4) === API.saslHandshake)
    return [int16(0), int32(1), int16('OAUTHBEARER'.length), Buffer.from('OAUTHBEARER')];
  const accepted = isSignedConnect(/auth=Bearer ([\w-]+)/.exec(text)?.[1] ?? '');
  return [int16(accepted ? 0 : SASL_AUTHENTICATION_FAILED), int16(0), int32(0)];
}

async function logInWith(secret: string): Promise<void> {
  // The default chain ends at these variables, and may not go on to a metadata address.
  jest.replaceProperty(process, 'env', {
    AWS_ACCESS_KEY_ID: 'test',
    AWS_SECRET_ACCESS_KEY: secret,
    AWS_EC2_METADATA_DISABLED: 'true',
  });
  await using msk = createServer((socket) =>
    socket
      .on('error', () => undefined)
      .on('data', (request: Buffer) => {
        const answer = Buffer.concat([request.subarray(8, 12), ...answerTo(request)]);
        socket.write(Buffer.concat([int32(answer.length), answer]));
      }),
  );
  await once(msk.listen(0, '127.0.0.1'), 'listening');
  // These skip the rule that demands TLS, which the stand-in lacks.
  const settings = Object.assign(new KafkaSettings(), {
    KAFKA_BOOTSTRAP_SERVERS: [`127.0.0.1:${(msk.address() as AddressInfo).port}`],
    KAFKA_SASL_MECHANISM: 'aws-msk-iam',
    KAFKA_SASL_AWS_REGION: 'eu-west-1',
  });
  const client = new KafkaClient(settings);
  await client.admin().finally(() => client.close());
}

describe("a login by MSK's IAM", () => {
  afterEach(() => jest.restoreAllMocks());

  it('is accepted with the credentials that MSK knows', async () => {
    await expect(logInWith(SECRET)).resolves.toBeUndefined();
  });

  it('is refused with others', async () => {
    await expect(logInWith('another-secret')).rejects.toMatchObject({ type: 'SASL_AUTHENTICATION_FAILED' });
  });
});
