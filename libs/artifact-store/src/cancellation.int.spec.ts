import { randomUUID } from 'node:crypto';
import {
  CreateMultipartUploadCommand,
  DeleteObjectCommand,
  ListMultipartUploadsCommand,
} from '@aws-sdk/client-s3';
import { CancellationReceipt, checked } from '@cis/contracts';
import { WIRE_VECTORS } from '@cis/contracts/testing';
import pLimit from 'p-limit';
import { runPrefixes, tombstoneKey } from './layout';
import { openTestBucket, SERVERS, type TestBucket } from './testing/test-bucket';

const receipt = checked(CancellationReceipt, WIRE_VECTORS.signed[2]);

describe.each(SERVERS)('cancellation on $name', ({ server }) => {
  let bucket: TestBucket;
  afterEach(() => bucket.close());

  it("erases all five prefixes, past one page, and nothing of a neighbour's", async () => {
    bucket = await openTestBucket(server);
    const kept = [
      ...runPrefixes('run-2').map((prefix) => `${prefix}a`),
      tombstoneKey('run'),
      'flow-runs/run/a',
    ];
    const erased = [
      ...runPrefixes('run').map((prefix) => `${prefix}deep/er & <odd>`),
      ...Array.from({ length: 1001 }, (_, index) => `flow-artifacts/report_split/run/${index}`),
    ];
    await pLimit(16).map([...kept, ...erased], (key) => bucket.put(key));

    expect(await bucket.eraser.erase('run')).toEqual({ deleted: erased.length, complete: true });
    expect(await bucket.keys()).toEqual(kept.sort());
    expect(await bucket.eraser.erase('run')).toEqual({ deleted: 0, complete: true });
    await expect(bucket.eraser.erase('')).rejects.toThrow(RangeError);
  });

  it('erases old versions, delete markers and unfinished uploads', async () => {
    bucket = await openTestBucket(server, { versioned: true });
    const object = { Bucket: bucket.name, Key: 'flow-artifacts/flow_result/run/a' };
    await bucket.put(object.Key, 'first');
    await bucket.put(object.Key, 'second');
    await bucket.s3.send(new DeleteObjectCommand(object));
    for (const Key of ['flow-artifacts/flow_run_payload/run/a', 'flow-artifacts/flow_run_payload/other/a']) {
      await bucket.s3.send(new CreateMultipartUploadCommand({ ...object, Key }));
    }

    expect(await bucket.eraser.erase('run')).toEqual({ deleted: 3, complete: true });
    expect(await bucket.keys()).toEqual([]);
    const { Uploads } = await bucket.s3.send(new ListMultipartUploadsCommand({ Bucket: bucket.name }));
    expect(Uploads?.map(({ Key }) => Key)).toEqual(['flow-artifacts/flow_run_payload/other/a']);
  });

  it('keeps the first tombstone, and then the first receipt', async () => {
    bucket = await openTestBucket(server);
    const { tombstones } = bucket;
    const first = { canceled_at: '2026-03-02T21:00:00Z' };
    expect(await tombstones.exists('run')).toBe(false);
    await tombstones.write('run', first);
    expect(await tombstones.write('run', { canceled_at: '2026-03-03T00:00:00Z' })).toEqual(first);
    await tombstones.write('run', { receipt });
    await tombstones.write('run', {});
    await tombstones.write('run', { receipt: { ...receipt, command_id: 'later' } });

    expect(await tombstones.read('run')).toEqual({ ...first, receipt });
    expect(await bucket.keys()).toEqual(['flow-artifacts/cancellations/run.json']);
  });

  it('counts a tombstone that it cannot read', async () => {
    bucket = await openTestBucket(server);
    await bucket.put(tombstoneKey('run'), 'not JSON');
    expect(await bucket.tombstones.exists('run')).toBe(true);
    expect(await bucket.tombstones.read('run')).toEqual({});
  });

  it('loses no receipt to a plain write that races it', async () => {
    bucket = await openTestBucket(server);
    for (let round = 0; round < 5; round++) {
      const runId = randomUUID();
      await Promise.all([bucket.tombstones.write(runId, { receipt }), bucket.tombstones.write(runId, {})]);
      expect(await bucket.tombstones.read(runId)).toEqual({ receipt });
    }
  });
});
