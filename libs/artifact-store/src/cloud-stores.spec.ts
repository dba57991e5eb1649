import { areaPrefix } from './layout';
import { provisionBucket } from './provision-bucket';
import { CloudStore, type Dialect, GCS, R2 } from './testing/cloud-store';
import { partsFor } from './testing/test-bucket';

const RUN = 'flow-artifacts/report_split/run/';
const NEIGHBOUR = 'flow-artifacts/report_split/run-2/a';
const KEYS = Array.from({ length: 7 }, (_, index) => `${RUN}${index}`);

describe.each<[string, Dialect, number]>([
  ['S3', { versioned: true }, 2],
  ['R2', R2, 1],
  ['GCS', GCS, 2],
  ['a store that wants Content-MD5', { batchDeleteError: 'MissingContentMD5' }, 1],
])('erasure on %s', (_, dialect, versions) => {
  it("erases every version of a run's objects, and nothing of a neighbour's", async () => {
    using store = await CloudStore.start(dialect);
    store.put(...KEYS, NEIGHBOUR, ...KEYS);
    const { eraser } = partsFor(store.environment);
    expect(await eraser.erase('run')).toEqual({ deleted: KEYS.length * versions, complete: true });
    expect(store.keys).toEqual([NEIGHBOUR]);
  });

  it('erases below a prefix, but for the keys to keep', async () => {
    using store = await CloudStore.start(dialect);
    store.put(...KEYS, NEIGHBOUR, ...KEYS);
    const { eraser } = partsFor(store.environment);
    const keep = (key: string) => key.endsWith('/3');
    expect(await eraser.erasePrefix(RUN, { keep })).toBe((KEYS.length - 1) * versions);
    expect(store.keys.sort()).toEqual([NEIGHBOUR, ...Array<string>(versions).fill(`${RUN}3`)]);
    expect(await eraser.erasePrefix(RUN, { keep })).toBe(0);
  });

  it('erases the rest, and says so, when one key may not go', async () => {
    using store = await CloudStore.start({ ...dialect, undeletable: /3$/ });
    store.put(...KEYS);
    const { eraser } = partsFor(store.environment);
    expect(await eraser.erase('run')).toEqual({ deleted: KEYS.length - 1, complete: false });
    await expect(eraser.erasePrefix(RUN)).rejects.toThrow('artifact_store_unavailable:delete_refused');
  });
});

describe('erasure', () => {
  it('is not complete in a versioned bucket whose versions cannot be listed', async () => {
    using store = await CloudStore.start({ versioned: true, versionListing: 'unsupported' });
    store.put(...KEYS);
    expect(await partsFor(store.environment).eraser.erase('run')).toMatchObject({ complete: false });
  });

  it('refuses an empty prefix, and a deployment without a store', async () => {
    const { eraser } = partsFor({});
    await expect(eraser.erasePrefix('')).rejects.toThrow(RangeError);
    await expect(eraser.erasePrefix(RUN)).rejects.toThrow('artifact_store_unavailable:not_configured');
  });
});

describe('provisioning on S3', () => {
  it.each([
    ['<Prefix>logs/</Prefix>', undefined],
    ['<Prefix>logs/</Prefix><Filter></Filter>', undefined],
    ['<Prefix></Prefix>', 30],
  ])('keeps the meaning of an old-style rule with %s', async (scope, daysElsewhere) => {
    using store = await CloudStore.start();
    store.lifecycle = `<LifecycleConfiguration><Rule><ID>logs</ID>${scope}<Status>Enabled</Status><Expiration><Days>30</Days></Expiration></Rule></LifecycleConfiguration>`;
    const { settings, lifecycle } = partsFor(store.environment);
    await provisionBucket(settings);
    const prefixes = ['logs/', 'other/', areaPrefix('report_split')];
    expect(await Promise.all(prefixes.map((prefix) => lifecycle.days(prefix)))).toEqual([
      30,
      daysElsewhere,
      8,
    ]);
  });
});
