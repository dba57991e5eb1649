import { Keyring } from '@cis/canonicalization';
import { CisError } from '@cis/contracts/core';
import { aRunScope, WIRE_VECTORS } from '@cis/contracts/testing';
import type { ExpectedArtifact } from './authorize';
import { partsFor } from './testing/test-bucket';

const keys = `${WIRE_VECTORS.key_id}:${WIRE_VECTORS.secret}`;
const { store } = partsFor({
  FLOW_ARTIFACTS_ENDPOINT: 'http://store.invalid',
  FLOW_ARTIFACTS_ACCESS_KEY_ID: 'id',
  FLOW_ARTIFACTS_SECRET_ACCESS_KEY: 'secret',
  FLOW_ARTIFACT_SIGNING_KEYS: `newer:a-newer-secret-0123456789-0123456789,${keys}`,
});
const scope = aRunScope();
const vector: Record<string, unknown> = { ...WIRE_VECTORS.signed[0] };
const { contract_version, tenant_id, request_id, expires_at, key_id, signature, ...v1Fields } = vector;
const unsigned = { ...v1Fields, object_key: 'flow-runs/daily/request-1.json.gz' };
const ownPrefix = `flow-artifacts/flow_run_payload/${scope.run_id}/`;
const signedWith = (changes: object) => Keyring.parse(keys).sign({ ...vector, ...changes });

function refusedField(ref: unknown, expected: Partial<ExpectedArtifact> = {}): string | undefined {
  try {
    store.authorize(ref, { kind: 'flow_run_payload', scope, allowUnsigned: true, ...expected });
    return undefined;
  } catch (error) {
    if (!(error instanceof CisError) || error.code !== 'invalid_flow_run_artifact') throw error;
    return error.details[0]?.path;
  }
}

describe('authorize', () => {
  it.each([
    ["the Python producer's reference, under an older key and long expired", vector],
    ['a signed field that CIS does not know', signedWith({ note: 'x' })],
    ['a charset after the media type', signedWith({ content_type: 'application/json; charset=utf-8' })],
    ['an unsigned input', unsigned],
    ['an unsigned input whose v2 fields are null', { ...unsigned, signature: null, key_id: null }],
    ['spaces, accents and dots inside a name', { ...unsigned, object_key: 'flow-runs/día 1/a..b.json' }],
  ])('accepts %s', (_, ref) => {
    expect(refusedField(ref)).toBeUndefined();
  });

  it.each([
    ['text', 'flow-runs/a', ''],
    ['a changed field', { ...vector, size_bytes: 513 }, '.signature'],
    ['an added field', { ...vector, note: 'x' }, '.signature'],
    [
      'the same instant written otherwise',
      { ...vector, expires_at: '2026-03-03T21:00:00.000Z' },
      '.signature',
    ],
    ['an unknown key', { ...vector, key_id: 'retired' }, '.key_id'],
    ['a removed signature', { ...vector, signature: undefined }, '.signature'],
    ['a signature with no expiry', signedWith({ expires_at: undefined }), '.expires_at'],
    ['another tenant', signedWith({ tenant_id: 'tenant-2' }), '.tenant_id'],
    ['another request', signedWith({ request_id: 'request-2' }), '.request_id'],
    ['another bucket', signedWith({ bucket: 'other' }), '.bucket'],
    ['another kind', signedWith({ artifact_kind: 'flow_result' }), '.artifact_kind'],
    ['another media type', signedWith({ content_type: 'text/csv' }), '.content_type'],
    ["an unsigned reference into the run's own prefix", v1Fields, '.object_key'],
    ['a sibling of the unsigned prefix', { ...unsigned, object_key: 'flow-runs-2/a' }, '.object_key'],
  ])('refuses %s', (_, ref, field) => {
    expect(refusedField(ref)).toBe(`payload_ref${field}`);
  });

  it.each([
    '../other/a',
    './a',
    '/a',
    '',
    'a/',
    '..\\a',
    '%2e%2E/a',
    '..%2fa',
    'a\n',
    ' ../a',
    'é'.repeat(600),
  ])('refuses the key tail %j, signed or not', (tail) => {
    expect(refusedField(signedWith({ object_key: ownPrefix + tail }))).toBe('payload_ref.object_key');
    expect(refusedField({ ...unsigned, object_key: `flow-runs/${tail}` })).toBe('payload_ref.object_key');
  });

  it.each([`${ownPrefix.slice(0, -1)}0/a`, 'flow-artifacts/flow_run_payload/other/a', 'flow-runs/a'])(
    'refuses a signed reference to %s',
    (key) => {
      expect(refusedField(signedWith({ object_key: key }))).toBe('payload_ref.object_key');
    },
  );

  it('refuses an unsigned reference where the contract needs a signed one', () => {
    expect(refusedField(unsigned, { allowUnsigned: false })).toBe('payload_ref.signature');
  });

  it("keeps CIS's own unsigned objects to their run", () => {
    const ref = { ...unsigned, artifact_kind: 'report_split' };
    const own = { ...ref, object_key: `flow-artifacts/report_split/${scope.run_id}/a` };
    expect(refusedField(own, { kind: 'report_split' })).toBeUndefined();
    expect(refusedField(ref, { kind: 'report_split' })).toBe('ref.object_key');
  });
});
