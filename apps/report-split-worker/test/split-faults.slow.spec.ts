import { randomUUID } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import { GetObjectCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import type { FlowRunResult } from '@cis/contracts/core';
import { aRunScope } from '@cis/contracts/testing';
import { recordHistory, runIdOf } from '@cis/e2e';
import { sendDay } from '@cis/e2e/media';
import { callsFor, partitionId } from '@cis/e2e/split';
import type { ChunkWorkflowInput, SplitWorkflowInput, SplitWorkflowResult } from '@cis/workflows';
import { storeAsV1 } from './legacy-split';
import {
  childStatuses,
  controlPlane,
  primaryCalls,
  smallDay,
  storeProxy,
  system,
  withSplitSystem,
  workflow,
} from './split.fixture';

const HOLD_IMAGES = { match: { schema: 'image_description' }, action: 'hold' } as const;
const HOLD_REPORT = { match: { schema: 'daily_report' }, action: 'hold' } as const;

const untilReducing = () => system.waitFor('the report call', async () => (await primaryCalls()).length > 0);

withSplitSystem();

describe('a split run', () => {
  it('leaves its record uncommitted while the store refuses its partitions', async () => {
    await system.waitForCommit();
    const committed = await system.committedOffset();
    storeProxy.rules.push({ method: 'PUT', pathIncludes: 'report_split', action: 'fail' });
    const requestId = await sendDay(system, smallDay());
    await system.waitFor('the outage in the log', () =>
      system.app('broker').output().includes('artifact_store_unavailable'),
    );
    expect(await system.results(requestId)).toEqual([]);
    expect(await system.committedOffset()).toBe(committed);

    storeProxy.rules.length = 0;
    expect((await system.waitForResult(requestId)).status).toBe('completed');
  });

  it('gives its activities, and those of its parts, the heartbeat timeout that goes with a slower rate', async () => {
    const broker = system.app('broker');
    await broker.kill('SIGTERM');
    await broker.restart({ TEMPORAL_HEARTBEAT_INTERVAL_SECONDS: '20' });
    const requestId = await sendDay(system, smallDay());
    expect((await system.waitForResult(requestId)).status).toBe('completed');
    await broker.kill('SIGTERM');
    await broker.restart();

    for (const workflowId of [runIdOf(requestId), partitionId(runIdOf(requestId), 0)]) {
      const { events } = await system.temporal.workflow.getHandle(workflowId).fetchHistory();
      const scheduled = events?.flatMap((event) => event.activityTaskScheduledEventAttributes ?? []);
      expect(new Set(scheduled?.map(({ heartbeatTimeout }) => Number(heartbeatTimeout?.seconds)))).toEqual(
        new Set([100]),
      );
    }
    await recordHistory(system, runIdOf(requestId), 'split-slow-heartbeats');
  });

  it('stores nothing before a broker that started without its store has seen the lifecycle rules', async () => {
    const broker = system.app('broker');
    await broker.kill('SIGTERM');
    storeProxy.rules.push({ method: 'GET', pathIncludes: 'lifecycle', action: 'fail' });
    const restarted = broker.restart();
    await broker.waitForLog('bucket_lifecycle_unconfirmed');
    const requestId = await sendDay(system, smallDay());
    await system.waitFor('a deferral', () =>
      broker.logs().some((line) => line.event === 'flow_run_deferred' && line.request_id === requestId),
    );

    expect(await (await broker.fetch('/readyz')).json()).toHaveProperty(
      'failing',
      expect.arrayContaining(['bucket_lifecycle']),
    );
    expect([(await broker.fetch('/healthz')).status, await controlPlane.objectsOf(requestId)]).toEqual([
      200,
      [],
    ]);
    storeProxy.rules.length = 0;
    await restarted;
    expect((await system.waitForResult(requestId)).status).toBe('completed');
  });

  it('fails whole on a corrupt partition, and stops the other partitions', async () => {
    await system.provider.behave({ rules: [HOLD_IMAGES] });
    system.app('orchestration-worker').signal('SIGSTOP');
    const requestId = await sendDay(system, smallDay());
    try {
      await system.waitFor('the workflow', () => controlPlane.workflowOf(requestId));
      for (const Key of await controlPlane.objectsOf(requestId)) {
        const { Body } = await system.s3.send(new GetObjectCommand({ Bucket: system.bucket, Key }));
        const stored = Buffer.from((await Body?.transformToByteArray()) ?? []);
        if (!String(gunzipSync(stored)).endsWith('"index":1}')) continue;
        await system.s3.send(new PutObjectCommand({ Bucket: system.bucket, Key, Body: stored.reverse() }));
      }
    } finally {
      system.app('orchestration-worker').signal('SIGCONT');
    }

    expect(await system.waitForResult(requestId)).toMatchObject({
      status: 'failed',
      error: 'report_split_artifact_invalid',
    });
    expect(await childStatuses(runIdOf(requestId))).toEqual(['CANCELLED', 'CANCELLED', 'FAILED']);
    expect(await callsFor(system, 'daily_report')).toEqual([]);
    await recordHistory(system, runIdOf(requestId), 'split-failed');
  });

  it.each([
    ['partitions', HOLD_IMAGES, 3, 'CANCELLED'],
    ['reducer', HOLD_REPORT, 2, 'COMPLETED'],
  ])('when cancelled, closes only after its %s', async (stage, hold, heldCalls, childStatus) => {
    await system.provider.behave({ rules: [hold] });
    const runId = runIdOf(await sendDay(system, smallDay()));
    await system.waitFor(
      'the held calls',
      async () => (await callsFor(system, hold.match.schema)).length === heldCalls,
    );
    await workflow(runId).cancel();
    await expect(workflow(runId).result()).rejects.toMatchObject({ cause: { name: 'CancelledFailure' } });

    expect(await childStatuses(runId)).toEqual([childStatus, childStatus, childStatus]);
    const owner = stage === 'reducer' ? runId : partitionId(runId, 0);
    const { events } = await workflow(owner).fetchHistory();
    expect(events?.filter((event) => event.activityTaskCanceledEventAttributes)).toHaveLength(1);
    await system.waitFor('the aborts', async () =>
      (await callsFor(system, hold.match.schema)).every(({ aborted }) => aborted),
    );
    await recordHistory(system, runId, `split-canceled-in-${stage}`);
    if (owner !== runId) await recordHistory(system, owner, 'partition-canceled');
  });
});

describe('runs of an older launcher', () => {
  const shared = {
    features: { monitored_age_band: false, conversation_memory_mode: 'off' },
    limits: { activity_input_bytes: 1_000_000, media_result_bytes: 65_536, media_items_per_wave: 2 },
  } as const;
  const execute = (type: string, workflowId: string, input: object): Promise<unknown> =>
    system.temporal.workflow.execute(type, { workflowId, taskQueue: 'orchestration', args: [input] });

  it('send one prompt, inline without version fields or split with a v1 manifest', async () => {
    const request = smallDay();
    const [inline, split] = [aRunScope({ run_id: randomUUID() }), aRunScope({ run_id: randomUUID() })];
    await execute('ProcessConversationChunk', inline.run_id, {
      ...inline,
      ...shared,
      request,
    } satisfies ChunkWorkflowInput);
    const { internal_result_ref } = (await execute('ProcessSplitConversationReport', split.run_id, {
      ...split,
      ...shared,
      manifest_ref: await storeAsV1(system, split, request),
      split_limits: {
        parallel_partitions: 2,
        prepare_timeout_seconds: 900,
        reduce_timeout_seconds: 2100,
        heartbeat_timeout_seconds: 60,
        result_bytes: 1_000_000,
      },
    } satisfies SplitWorkflowInput)) as SplitWorkflowResult;

    const result = JSON.parse(String(await controlPlane.resolve(internal_result_ref))) as FlowRunResult;
    expect(result.media_processed).toMatchObject(
      [9, 18, 27].map((orden_chat) => ({ orden_chat, status: 'completed' })),
    );
    const [inlineCall, ...splitCalls] = await primaryCalls();
    expect(splitCalls.map(({ body }) => body)).toEqual([inlineCall?.body]);
    await recordHistory(system, inline.run_id, 'inline-legacy');
    await recordHistory(system, split.run_id, 'split-v1');
    await recordHistory(system, partitionId(split.run_id, 1), 'partition-v1');
  });

  it('can be fenced', async () => {
    const runId = randomUUID();
    expect(await execute('CanceledFlowFence', runId, {})).toEqual({ status: 'canceled' });
    await recordHistory(system, runId, 'fence');
  });
});

describe('a split run whose processes are lost', () => {
  it('fails when its reducer is killed, and asks the model no second time', async () => {
    await system.provider.behave({ rules: [{ ...HOLD_REPORT, times: 2 }] });
    const requestId = await sendDay(system, smallDay());
    await untilReducing();
    await system.app('report-split-worker').restart();

    expect(await system.waitForResult(requestId)).toMatchObject({
      status: 'failed',
      error: 'activity_timeout',
    });
    expect(await primaryCalls()).toHaveLength(1);
  });

  it('is rejoined, with no deadline, by a broker whose flag is off', async () => {
    await system.provider.behave({ rules: [HOLD_IMAGES] });
    const requestId = await sendDay(system, smallDay());
    await system.provider.waitForRequests(3);
    await system.app('broker').restart({
      REPORT_TEMPORAL_AUTOSPLIT_ENABLED: 'false',
      BROKER_RESULT_TIMEOUT_SECONDS: '1',
      BROKER_SPLIT_RESULT_TIMEOUT_SECONDS: '1',
    });
    await system.app('broker').waitForLog('broker_split_result_pending');
    expect(await system.results(requestId)).toEqual([]);

    await system.provider.behave({});
    expect((await system.waitForResult(requestId)).status).toBe('completed');
    expect(await callsFor(system, 'image_description')).toHaveLength(3);
    expect(await primaryCalls()).toHaveLength(1);
  });
});
