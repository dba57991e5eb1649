import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Keyring } from '@cis/canonicalization';
import { FLOW_CANCELLATION_RECEIPTS_V1, signReference } from '@cis/contracts';
import type { CisClient } from './cis-client';
import { aDraft, aManifest, aReport, aResultFor, IDS, KEYS, offlineClient, RUN_ID } from './client.fixture';
import { type Ticket, ticketOf } from './ticket';

const OTHER_DIGEST = '0'.repeat(64);
const SIGNING_KEYS = 'ref:ref-secret';
const fetched = jest.fn();
const store = createServer((request) => {
  fetched();
  request.destroy();
});
let client: CisClient;
let ticket: Ticket;
let sound: ReturnType<typeof aResultFor>;

beforeAll(async () => {
  await once(store.listen(0, '127.0.0.1'), 'listening');
  client = offlineClient(aManifest(), {
    ...KEYS,
    FLOW_ARTIFACTS_ENDPOINT: `http://127.0.0.1:${(store.address() as AddressInfo).port}`,
    FLOW_ARTIFACTS_ACCESS_KEY_ID: 'id',
    FLOW_ARTIFACTS_SECRET_ACCESS_KEY: 'secret',
    FLOW_ARTIFACT_SIGNING_KEYS: SIGNING_KEYS,
  });
  const envelope = await client.sign(aDraft(), { snapshotId: 'snapshot-1' });
  ticket = JSON.parse(JSON.stringify(ticketOf(envelope))) as Ticket;
  sound = aResultFor(envelope);
});
afterAll(() => void store.close());

describe('a result', () => {
  it('verifies as bytes, text or an object, against a ticket that was stored', async () => {
    const text = JSON.stringify(sound);
    for (const received of [Buffer.from(`\ufeff${text}`), text, sound])
      expect(await client.verify(received, ticket)).toEqual(sound);
    expect(JSON.stringify(ticket)).not.toMatch(/Hola|Felipe|Sofi/);
  });

  it('may hold what a later release adds', async () => {
    const later = { ...sound, added: 1, metadata: { ...sound.metadata, retry: 2 } };
    expect(await client.verify(later, ticket)).toEqual(later);
  });

  it('is given back when it is a refusal, which has no run, seal or privacy decision', async () => {
    const { result, privacy_decision, ...rest } = sound;
    const refusal = { ...rest, run_id: '', status: 'failed', error: 'invalid_flow_run', metadata: {} };
    expect(await client.verify(refusal, ticket)).toEqual(refusal);
  });

  const { output, content_trust_assessment: assessment } = aReport();
  const reportWith = (fields: object) => () => ({ result: { ...aReport(), ...fields } });
  const assessedAs = (fields: object) =>
    reportWith({ content_trust_assessment: { ...assessment, ...fields } });

  it.each<[string, () => object]>([
    ['tenant_id', () => ({ tenant_id: 'tenant-2' })],
    ['request_id', () => ({ request_id: 'tuesday' })],
    ['contract_version', () => ({ contract_version: 'content-intelligence.flow-results.v3' })],
    ['intent_fingerprint', () => ({ intent_fingerprint: undefined })],
    [
      'intent_fingerprint',
      () => ({ intent_fingerprint: { ...sound.intent_fingerprint, digest: OTHER_DIGEST } }),
    ],
    ['run_id', () => ({ run_id: '' })],
    ['metadata.report_context_seal', () => ({ metadata: {} })],
    ['privacy_decision', () => ({ privacy_decision: undefined })],
    ['result.run_id', reportWith({ run_id: 'another' })],
    ['result.flow', reportWith({ flow: 'inter-week-report' })],
    ['result.content_trust_assessment', reportWith({ output: { ...output, summary: 'Otro.' } })],
    ['result.content_trust_assessment', reportWith({ content_trust_assessment: undefined })],
    ['result.content_trust_assessment', assessedAs({ mode: 'observe' })],
    ['result.content_trust_assessment', assessedAs({ decision: 'block' })],
  ])('is refused for its %s', async (path, change) => {
    await expect(client.verify({ ...sound, ...change() }, ticket)).rejects.toMatchObject({
      code: 'result_mismatch',
      details: [{ path }],
    });
  });

  it.each<[string, () => string | object | null]>([
    ['no value', () => null],
    ['no JSON', () => '{"summary": "la plaza'],
    ['no report', () => ({ ...sound, result: undefined })],
    ['a failure with a report', () => ({ ...sound, status: 'failed', error: 'internal_error' })],
    ['no summary', () => ({ ...sound, result: { ...aReport(), output: {} } })],
    [
      'a number that is too large',
      () => JSON.stringify(sound).replace('"notifications":[]', '"notifications":[1e999]'),
    ],
  ])('is invalid with %s', async (_, received) => {
    await expect(client.verify(received(), ticket)).rejects.toMatchObject({ code: 'result_invalid' });
  });
});

describe("a result's reference", () => {
  const unsigned = {
    source: 'object_store',
    bucket: 'wardian-flow-artifacts',
    object_key: `flow-artifacts/flow_result/${RUN_ID}/${OTHER_DIGEST}.json.gz`,
    content_type: 'application/json',
    compression: 'gzip',
    size_bytes: 1,
    sha256: OTHER_DIGEST,
    artifact_kind: 'flow_result',
  } as const;
  const signed = (keys = SIGNING_KEYS, ids = IDS, expiresAt = new Date(Date.now() + 60_000)) =>
    signReference(Keyring.parse(keys), unsigned, ids, expiresAt);
  const verifying = (result_ref: object) =>
    client.verify({ ...sound, result: undefined, result_ref }, ticket);

  it.each([
    ['ref.signature', unsigned],
    ['ref.signature', signed('ref:another-secret')],
    ['ref.tenant_id', signed(SIGNING_KEYS, { ...IDS, tenant_id: 'tenant-2' })],
  ])('is refused for %s, before anything is fetched', async (path, ref) => {
    await expect(verifying(ref)).rejects.toMatchObject({
      code: 'invalid_flow_run_artifact',
      details: [{ path }],
    });
    expect(fetched).not.toHaveBeenCalled();
  });

  it('is refused once it has expired', async () => {
    await expect(verifying(signed(SIGNING_KEYS, IDS, new Date(0)))).rejects.toThrow('artifact_ref_expired');
  });
});

describe('a cancellation', () => {
  const expected = { ...IDS, command_id: 'command-1' };
  const receipt = (fields = {}, keys = KEYS.FLOW_CANCELLATION_KEYS) =>
    Keyring.parse(keys).sign({
      contract_version: FLOW_CANCELLATION_RECEIPTS_V1,
      ...expected,
      run_id: RUN_ID,
      workflow: 'fenced',
      cleanup: 'partial',
      deleted_objects: 0,
      completed_at: '2026-06-15T18:05:00Z',
      ...fields,
    });

  it('has a receipt that verifies, for its own command or for any', () => {
    expect(client.verifyReceipt(JSON.stringify(receipt()), expected)).toEqual(receipt());
    expect(client.verifyReceipt(receipt({ command_id: 'command-2' }), IDS).command_id).toBe('command-2');
  });

  it.each([
    ['signature', { ...receipt(), cleanup: 'complete' }],
    ['signature', receipt({}, 'cancel:another-secret')],
    ['tenant_id', receipt({ tenant_id: 'tenant-2' })],
    ['command_id', receipt({ command_id: 'command-2' })],
    ['run_id', receipt({ run_id: 'another' })],
  ])('refuses a receipt for its %s', (path, given) => {
    expect(() => client.verifyReceipt(given, expected)).toThrow(
      expect.objectContaining({
        code: 'receipt_invalid',
        details: [expect.objectContaining({ path })],
      }) as Error,
    );
  });

  it('is refused at once where no worker would answer it', async () => {
    await expect(client.cancel({ ...IDS, request_id: '' })).rejects.toThrow('invalid_cancellation');
    await expect(client.cancel({ ...IDS, command_id: ' padded' })).rejects.toThrow('invalid_cancellation');
  });
});
