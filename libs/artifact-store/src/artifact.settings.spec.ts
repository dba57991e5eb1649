import { aRunScope } from '@cis/contracts/testing';
import { partsFor } from './testing/test-bucket';

const STORE = {
  FLOW_ARTIFACTS_ENDPOINT: 'http://store.invalid',
  FLOW_ARTIFACTS_ACCESS_KEY_ID: 'id',
  FLOW_ARTIFACTS_SECRET_ACCESS_KEY: 'secret',
};
const SIGNING = {
  ...STORE,
  FLOW_ARTIFACT_V2_EMIT_ENABLED: 'true',
  FLOW_ARTIFACT_SIGNING_KEYS: 'k:a-secret-0123456789-0123456789-0123456789',
};
const FEATURES = [
  'BROKER_KAFKA_RESULT_REFS_ENABLED',
  'FLOW_ARTIFACT_V2_EMIT_ENABLED',
  'FLOW_RESULT_EVIDENCE_ENABLED',
  'REPORT_TEMPORAL_AUTOSPLIT_ENABLED',
];

describe('ArtifactSettings', () => {
  it('passes with every feature on and every limit at its default', () => {
    const features = Object.fromEntries(FEATURES.map((name) => [name, 'true']));
    expect(partsFor({ ...SIGNING, ...features }).store.configured).toBe(true);
  });

  it('starts without a store, which then erases nothing and claims nothing', async () => {
    const { store, eraser } = partsFor({});
    expect(store.configured).toBe(false);
    await expect(eraser.erase('run')).resolves.toEqual({ deleted: 0, complete: false });
    await expect(store.write({ kind: 'flow_result', scope: aRunScope(), body: Buffer.of() })).rejects.toThrow(
      'artifact_store_unavailable:not_configured',
    );
  });

  it.each(FEATURES)('needs a store for %s', (feature) => {
    expect(() => partsFor({ [feature]: 'true' })).toThrow(`${feature} needs an object store`);
  });

  it.each([
    [{ FLOW_ARTIFACT_SIGNING_KEYS: '' }, 'needs FLOW_ARTIFACT_SIGNING_KEYS'],
    [{ FLOW_ARTIFACTS_SECRET_ACCESS_KEY: '' }, 'FLOW_ARTIFACTS_ENDPOINT needs'],
    [{ FLOW_ARTIFACTS_ENDPOINT: '' }, 'FLOW_ARTIFACTS_ENDPOINT is required'],
    [{ FLOW_ARTIFACTS_USE_ROLE: 'true' }, 'FLOW_ARTIFACTS_USE_ROLE excludes'],
    [{ FLOW_ARTIFACTS_KMS_KEY_ID: 'key' }, 'FLOW_ARTIFACTS_KMS_KEY_ID needs'],
    [{ FLOW_ARTIFACT_REF_TTL_SECONDS: '86399' }, 'FLOW_ARTIFACT_REF_TTL_SECONDS must be'],
    [{ REPORT_SPLIT_ARTIFACT_RETENTION_DAYS: '7' }, 'REPORT_SPLIT_ARTIFACT_RETENTION_DAYS must outlive'],
    [{ FLOW_ARTIFACT_RETENTION_DAYS: '7' }, 'FLOW_ARTIFACT_RETENTION_DAYS must outlive'],
    [
      { FLOW_RESULT_EVIDENCE_ENABLED: 'true', FLOW_RESULT_EVIDENCE_RETENTION_SECONDS: '86430' },
      'FLOW_RESULT_EVIDENCE_RETENTION_SECONDS must outlive',
    ],
  ])('refuses %j', (changes, problem) => {
    expect(() => partsFor({ ...SIGNING, ...changes })).toThrow(problem);
  });

  it('signs no reference for longer than its object stays', () => {
    const { settings } = partsFor(SIGNING);
    expect(settings.referenceTtlSeconds('flow_result')).toBe(7 * 86_400);
    expect(settings.referenceTtlSeconds('flow_result_evidence')).toBe(86_400);
    expect(settings.referenceTtlSeconds('media_processed')).toBe(7 * 86_400 - 60);
  });
});
