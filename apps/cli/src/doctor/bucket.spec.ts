import { CloudStore, type Dialect, GCS, R2 } from '@cis/artifact-store/testing';
import type { FoundSettings } from '../settings/find-settings';
import { checkBucket } from './bucket';

it.each<[string, Dialect, string, number]>([
  ['R2', R2, 'ok', 0],
  ['GCS', GCS, 'ok', 0],
  ['credentials that may not delete', { undeletable: /./ }, 'failed', 1],
  ['versions that cannot be listed', { versioned: true, versionListing: 'unsupported' }, 'failed', 1],
])("doctor's erasure of a probe, with %s", async (_, dialect, status, leftOver) => {
  using store = await CloudStore.start(dialect);
  const variables = { ...store.environment, FLOW_ARTIFACTS_LIFECYCLE_VERIFIED: 'true' };
  const findings = await checkBucket({
    found: { variables } as unknown as FoundSettings,
    timeoutSeconds: 60,
  });

  expect(findings.at(-1)).toMatchObject({ status, message: expect.stringContaining('probe') as unknown });
  expect(store.keys).toHaveLength(leftOver);
});
