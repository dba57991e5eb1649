import { once } from 'node:events';
import { CisError } from '@cis/contracts/core';
import { Health, Lifecycle, Logger } from '@cis/runtime';
import { RetentionWatch } from './retention-watch';
import { MAIN_SERVER, openTestBucket, type TestBucket } from './testing/test-bucket';

let bucket: TestBucket;
beforeAll(async () => {
  bucket = await openTestBucket(MAIN_SERVER);
});
afterAll(() => bucket.close());

it('ends an app whose bucket, once it answers, keeps objects for too long', async () => {
  const { lifecycle: rules, bucket: connection } = bucket.with({
    REPORT_SPLIT_ARTIFACT_RETENTION_DAYS: '2',
    FLOW_ARTIFACT_V2_EMIT_ENABLED: 'false',
  });
  const lines: string[] = [];
  const logger = Logger.create('test', 'error', { write: (line) => lines.push(line) });
  const [lifecycle, health] = [new Lifecycle(logger), new Health()];
  const watch = new RetentionWatch(rules, lifecycle, logger, health);
  jest.spyOn(connection, 'call').mockRejectedValueOnce(new CisError('artifact_store_unavailable'));

  await rules.requireOnceReachable('report_split');
  watch.onApplicationBootstrap();
  await once(lifecycle.stopping, 'abort');

  expect([lifecycle.exitCode, await health.failing('ready')]).toEqual([1, ['bucket_lifecycle']]);
  expect(lines[0]).toMatch(/settings_invalid.*within 2 days, and its rules take 8/);
  expect(() => rules.assertConfirmed('report_split')).toThrow('artifact_store_unavailable');
});
