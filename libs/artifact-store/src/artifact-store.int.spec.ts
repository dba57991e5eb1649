import { randomBytes, randomUUID } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { sha256Hex } from '@cis/canonicalization';
import type { FlowArtifactRef } from '@cis/contracts/core';
import { aRunScope } from '@cis/contracts/testing';
import { openTestBucket, SERVERS, type TestBucket } from './testing/test-bucket';

const MEBIBYTE = 2 ** 20;
const scope = aRunScope();
const body = Buffer.from(JSON.stringify({ text: '¿venís mañana? '.repeat(100) }));
const draft = { kind: 'flow_result', scope, body } as const;
const refusal = (field: string) => ({
  code: 'invalid_flow_run_artifact',
  details: [{ path: `payload_ref.${field}` }],
});

describe.each(SERVERS)('ArtifactStore on $name', ({ server }) => {
  let bucket: TestBucket;
  beforeAll(async () => (bucket = await openTestBucket(server)));
  afterAll(() => bucket.close());

  async function upload(stored: Buffer, changes: Partial<FlowArtifactRef> = {}): Promise<FlowArtifactRef> {
    const key = `flow-runs/día 1/${randomUUID()}+?#.json.gz`;
    await bucket.put(key, stored);
    return {
      source: 'object_store',
      bucket: bucket.name,
      object_key: key,
      content_type: 'application/json',
      compression: 'gzip',
      size_bytes: stored.length,
      sha256: sha256Hex(stored),
      artifact_kind: 'flow_run_payload',
      ...changes,
    };
  }

  it('reads back what it wrote, through a signed reference that lasts over a day', async () => {
    const written = await bucket.store.write(draft);
    const ref = bucket.store.authorize(JSON.parse(JSON.stringify(written)), {
      ...draft,
      allowUnsigned: false,
    });
    expect(ref.object_key).toBe(`flow-artifacts/flow_result/${scope.run_id}/${ref.sha256}.json.gz`);
    expect(Date.parse(ref.expires_at ?? '')).toBeGreaterThan(Date.now() + 86_400_000);
    expect(await bucket.store.read(ref)).toEqual(body);
  });

  it('writes the same key on another day, and the same reference for a fixed expiry', async () => {
    const fixed = { ...draft, expiresAt: '2031-01-01T00:00:00Z' };
    const today = [await bucket.store.write(draft), await bucket.store.write(fixed)];
    const later = await bucket.store.write({ ...draft, ttlSeconds: 90_000 });
    expect(later.object_key).toBe(today[0]?.object_key);
    expect(later.signature).not.toBe(today[0]?.signature);
    expect(await bucket.store.write(fixed)).toEqual(today[1]);
  });

  it('writes no v2 field while emission is off', async () => {
    const ref = await bucket.with({ FLOW_ARTIFACT_V2_EMIT_ENABLED: 'false' }).store.write(draft);
    expect(Object.keys(ref)).toHaveLength(8);
    expect(await bucket.store.read(ref)).toEqual(body);
  });

  it('refuses to write what a reader would refuse', async () => {
    const { store } = bucket.with({
      FLOW_ARTIFACT_MAX_BYTES: '500',
      FLOW_ARTIFACT_MAX_DECODED_BYTES: '1000',
    });
    await expect(store.write({ ...draft, body: Buffer.alloc(1001) })).rejects.toThrow('artifact_too_large');
    await expect(store.write({ ...draft, body: randomBytes(600) })).rejects.toThrow('artifact_too_large');
    expect(await store.read(await store.write({ ...draft, body: Buffer.alloc(1000) }))).toHaveLength(1000);
  });

  it('allows a minute of skew after expiry, and no more', async () => {
    const ref = await upload(body, { compression: 'none' });
    const expired = (seconds: number) => ({
      ...ref,
      expires_at: new Date(Date.now() - seconds * 1000).toISOString(),
    });
    expect(await bucket.store.read(expired(1))).toEqual(body);
    await expect(bucket.store.read(expired(61))).rejects.toThrow('artifact_ref_expired');
  });

  it.each<[string, Buffer, Partial<FlowArtifactRef>, string]>([
    ['a wrong checksum', gzipSync(body), { sha256: sha256Hex(body) }, 'sha256'],
    ['an object larger than declared', randomBytes(MEBIBYTE), { size_bytes: 10 }, 'size_bytes'],
    ['an object smaller than declared', gzipSync(body), { size_bytes: 9999 }, 'size_bytes'],
    ['a size over the cap', body, { size_bytes: 8 * MEBIBYTE + 1 }, 'size_bytes'],
    ['plain JSON declared as gzip', body, {}, 'compression'],
    ['gzip that is cut short', gzipSync(body).subarray(0, -5), {}, 'compression'],
    ['an empty object declared as gzip', Buffer.of(), {}, 'compression'],
    ['a missing object', body, { object_key: 'flow-runs/missing' }, 'object_key'],
    ['a name too long for the store', body, { object_key: `flow-runs/${'a'.repeat(900)}` }, 'object_key'],
  ])('blames the sender for %s', async (_, stored, changes, field) => {
    await expect(bucket.store.read(await upload(stored, changes))).rejects.toMatchObject(refusal(field));
  });

  it('refuses a bomb of 4 GiB without inflating it', async () => {
    const ref = await upload(Buffer.concat(Array<Buffer>(1024).fill(gzipSync(Buffer.alloc(4 * MEBIBYTE)))));
    const peakKibibytesBefore = process.resourceUsage().maxRSS;
    await expect(bucket.store.read(ref)).rejects.toMatchObject(refusal('object_key'));
    expect((process.resourceUsage().maxRSS - peakKibibytesBefore) * 1024).toBeLessThan(128 * MEBIBYTE);
  });

  it.each([{ FLOW_ARTIFACTS_SECRET_ACCESS_KEY: 'wrong' }, { FLOW_ARTIFACTS_BUCKET: 'no-such-bucket' }])(
    'takes %j for an outage of its own',
    async (changes) => {
      const { store, tombstones, eraser } = bucket.with({ ...changes, FLOW_ARTIFACTS_MAX_ATTEMPTS: '1' });
      const outage = { code: 'artifact_store_unavailable', transient: true };
      await expect(store.read(await upload(gzipSync(body)))).rejects.toMatchObject(outage);
      await expect(tombstones.exists('run')).rejects.toMatchObject(outage);
      await expect(eraser.erase('run')).rejects.toMatchObject(outage);
    },
  );
});
