import { randomUUID } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import { GetObjectCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import { type FlowRunRequest, type FlowRunResult, memberAt } from '@cis/contracts/core';
import { aRunScope } from '@cis/contracts/testing';
import type { ChunkWorkflowInput, SplitWorkflowInput, SplitWorkflowResult } from '@cis/workflows';
import { ControlPlane, runIdOf, startStoreProxy } from './control-plane';
import { startSystem, type TestSystem } from './harness';
import { sendDay } from './media/media-runs';
import { MediaServer } from './media/media-server';
import { solidImage } from './media/samples';
import { RECORDING, recordHistory } from './replay/histories';
import { busyDay } from './split/busy-day';
import { storeAsV1 } from './split/legacy-split';
import { callsFor, childrenOf, partitionId, reportIn, SPLIT_APPS } from './split/observe';

const HOLD_IMAGES = { match: { schema: 'image_description' }, action: 'hold' } as const;
const HOLD_REPORT = { match: { schema: 'daily_report' }, action: 'hold' } as const;
const SHADOW_MODEL = 'shadow/model';

let system: TestSystem;
let controlPlane: ControlPlane;
let files: MediaServer;
let storeProxy: Awaited<ReturnType<typeof startStoreProxy>>;
let picture: Buffer;

/** At the broker's target of 4,096 bytes: three windows of one conversation, with an image in each. */
const smallDay = (imageUrl = () => files.serve(picture).url): FlowRunRequest =>
  busyDay({ chats: 1, messagesPerChat: 27, imageEvery: 9, imageUrl });

const workflow = (id: string) => system.temporal.workflow.getHandle(id);
const modelOf = ({ body }: { body: unknown }) => memberAt(body, 'model');
const primaryCalls = async () =>
  (await callsFor(system, 'daily_report')).filter((call) => modelOf(call) !== SHADOW_MODEL);
const untilReducing = () => system.waitFor('the report call', async () => (await primaryCalls()).length > 0);

async function analyse(request: FlowRunRequest) {
  const response = await system.app('analyze-api').fetch('/analyze?wait=60', { json: request });
  return (await response.json()) as { run_id: string; status: string; result: FlowRunResult };
}

async function childStatuses(runId: string): Promise<string[]> {
  const children = await childrenOf(system, runId);
  return (await Promise.all(children.map(async (child) => (await child.describe()).status.name))).sort();
}

beforeAll(async () => {
  files = await MediaServer.start();
  storeProxy = await startStoreProxy(String(process.env.CIS_TEST_S3_ENDPOINT));
  picture = await solidImage('red');
  system = await startSystem({
    apps: [...SPLIT_APPS, 'analyze-api'],
    env: { MEDIA_ALLOWED_PRIVATE_HOSTS: files.place, ...(RECORDING && { TEMPORAL_PAYLOAD_KEYS: undefined }) },
    appEnv: {
      broker: {
        REPORT_PARTITION_TARGET_BYTES: '4096',
        REPORT_SPLIT_HEARTBEAT_TIMEOUT_SECONDS: '8',
        FLOW_ARTIFACTS_ENDPOINT: storeProxy.url,
      },
      'report-split-worker': { REPORT_SHADOW_MODEL: SHADOW_MODEL },
    },
  });
  controlPlane = new ControlPlane(system);
});
beforeEach(() => system.provider.reset());
afterAll(async () => {
  await system.stop();
  storeProxy.close();
  await files[Symbol.asyncDispose]();
});

describe('a split run', () => {
  it('sends the model the prompt of an inline run, once, and outlives a failing shadow', async () => {
    await system.provider.behave({
      rules: [{ match: { model: SHADOW_MODEL }, action: 'status', status: 400 }],
    });
    const day = smallDay();
    const inline = await analyse(day);
    const requestId = await sendDay(system, day);
    const split = await reportIn(system, await system.waitForResult(requestId));

    expect((await workflow(inline.run_id).describe()).type).toBe('ProcessConversationChunk');
    expect(await childStatuses(split.run_id)).toEqual(['COMPLETED', 'COMPLETED', 'COMPLETED']);
    const [inlineCall, ...splitCalls] = await primaryCalls();
    expect(splitCalls.map(({ body }) => JSON.stringify(body))).toEqual([JSON.stringify(inlineCall?.body)]);
    expect(await callsFor(system, 'daily_report')).toHaveLength(3);
    expect(split.metadata.shadow).toEqual({ model: SHADOW_MODEL, error_code: 'provider_400' });
    expect(split.output).toEqual(inline.result.output);
    expect(split.media_processed).toMatchObject(
      [9, 18, 27].map((orden_chat) => ({ orden_chat, status: 'completed' })),
    );
    const keys = await controlPlane.objectsOf(requestId);
    expect(keys.filter((key) => !key.startsWith('flow-artifacts/report_split/'))).toEqual([]);

    await recordHistory(system, inline.run_id, 'inline');
    await recordHistory(system, split.run_id, 'split');
    await recordHistory(system, partitionId(split.run_id, 1), 'partition');
  });

  it('signs the objects of a tenantless HTTP run for the reserved scope', async () => {
    const { run_id, status, result } = await analyse(busyDay({ chats: 4, messagesPerChat: 1000 }));
    expect({ status, result }).toMatchObject({
      status: 'completed',
      result: { output: { coverage: { messages_read: 4000 } } },
    });
    expect((await workflow(run_id).describe()).memo).toMatchObject({ wardian_tenant_id: '' });
    expect(await workflow(run_id).result()).toMatchObject({
      internal_result_ref: { artifact_kind: 'flow_result', tenant_id: 'cis-internal-tenantless' },
    });
  });

  it('is refused before any workflow starts when a media URL would expire', async () => {
    const requestId = await sendDay(
      system,
      smallDay(() => 'https://media.invalid/a?Expires=1700000000&Signature=hush'),
    );
    expect(await system.waitForResult(requestId)).toMatchObject({
      error: 'report_split_media_url_ttl_insufficient',
      run_id: '',
    });
    expect(await controlPlane.workflowOf(requestId)).toBeUndefined();
    expect(system.app('broker').output()).not.toContain('hush');
  });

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

  it('gives each step its queue, its time and its attempts', async () => {
    const requestId = await sendDay(system, smallDay());
    await system.waitForResult(requestId);
    const runId = runIdOf(requestId);
    const histories = await Promise.all(
      [runId, partitionId(runId, 0)].map((id) => workflow(id).fetchHistory()),
    );

    const events = histories.flatMap((history) => history.events ?? []);
    const steps = events
      .flatMap((event) => event.activityTaskScheduledEventAttributes ?? [])
      .map(({ activityType, taskQueue, startToCloseTimeout, retryPolicy }) => [
        activityType?.name,
        taskQueue?.name,
        Number(startToCloseTimeout?.seconds),
        retryPolicy?.maximumAttempts,
      ]);
    expect(steps).toEqual([
      ['load_split_manifest', 'text-processing', 120, 3],
      ['prepare_split_report', 'report-split-processing', 900, 3],
      ['reduce_split_report', 'report-split-processing', 2100, 1],
      ['hydrate_report_partition', 'text-processing', 120, 3],
      ['analyze_image', 'vision-processing', 300, 2],
      ['store_partition_result', 'text-processing', 120, 3],
    ]);
    expect(
      Number(events[0]?.workflowExecutionStartedEventAttributes?.workflowExecutionTimeout?.seconds),
    ).toBe(43_200);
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
