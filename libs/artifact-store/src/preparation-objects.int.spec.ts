import { randomUUID } from 'node:crypto';
import type { FlowArtifactRef } from '@cis/contracts/core';
import { aRunScope } from '@cis/contracts/testing';
import { PreparationObjects } from './preparation-objects';
import { MAIN_SERVER, openTestBucket, type TestBucket } from './testing/test-bucket';

const { signal } = new AbortController();
const aScope = () => aRunScope({ run_id: randomUUID() });
const objectsOf = ({ store, eraser }: Pick<TestBucket, 'store' | 'eraser'>) =>
  new PreparationObjects(store, eraser);

let bucket: TestBucket;
let unsigned: ReturnType<TestBucket['with']>;

beforeAll(async () => {
  bucket = await openTestBucket(MAIN_SERVER, { versioned: true });
  unsigned = bucket.with({ FLOW_ARTIFACT_V2_EMIT_ENABLED: 'false' });
});

afterAll(() => bucket.close());

describe("a preparation's reference", () => {
  const scope = aScope();
  const write = (name: 'context' | 'prepared', owner = scope) =>
    objectsOf(unsigned).write(name, owner, { text: 'hola' }, signal);
  const changed = (change: Partial<FlowArtifactRef>) => async () => ({
    ...(await write('prepared')),
    ...change,
  });
  const holding = (body: object) => () =>
    unsigned.store.write({
      kind: 'prompt_lab_preparation',
      folder: 'prompt_lab_preparation',
      scope,
      body: Buffer.from(JSON.stringify(body)),
    });

  it('gives back what was written, signed or not', async () => {
    const objects = objectsOf(bucket);
    const refs = [await write('prepared'), await objects.write('prepared', scope, { text: 'hola' }, signal)];

    for (const ref of refs)
      expect(await objects.read('prepared', scope, ref, signal)).toEqual({ text: 'hola' });
  });

  it.each<[string, string, () => Promise<unknown>]>([
    ['another bucket', 'bucket', changed({ bucket: 'elsewhere' })],
    ['another kind', 'artifact_kind', changed({ artifact_kind: 'flow_result' })],
    ['another prefix', 'object_key', () => write('context')],
    ["another preparation's prefix", 'object_key', () => write('prepared', aScope())],
    ['another checksum', 'sha256', changed({ sha256: '0'.repeat(64) })],
    ['another size', 'size_bytes', changed({ size_bytes: 1 })],
    ['another schema', 'schema', holding({ schema: 'other', preparation_id: scope.run_id })],
    [
      'another id inside',
      'preparation_id',
      holding({ schema: 'wardian.prompt-lab-prepared.v1', preparation_id: 'x' }),
    ],
    [
      "another tenant's signature",
      'tenant_id',
      () => objectsOf(bucket).write('prepared', { ...scope, artifact_tenant_id: 'tenant-2' }, {}, signal),
    ],
    ['nothing in it', 'invalid_flow_run_artifact', () => Promise.resolve(undefined)],
  ])('is refused with %s', async (_name, check, make) => {
    await expect(objectsOf(bucket).read('prepared', scope, await make(), signal)).rejects.toMatchObject({
      wireCode: `prompt_lab_artifact_invalid:${check}`,
    });
  });
});

it("releases every version of one preparation's objects, and nothing of another's", async () => {
  const [done, open, objects] = [aScope(), aScope(), objectsOf(bucket)];
  for (const name of ['context', 'context', 'prepared'] as const) await objects.write(name, done, {}, signal);
  await bucket.store.write({ kind: 'media_processed', scope: done, body: Buffer.from('{}') });
  const kept = await objects.write('context', open, {}, signal);

  await objects.release(done.run_id, signal);

  const keys = await bucket.keys();
  expect(keys.filter((key) => key.includes(done.run_id))).toEqual([]);
  expect(keys).toContain(kept.object_key);
});
