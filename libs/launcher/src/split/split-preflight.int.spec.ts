import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { openInThisThread } from '@cis/admission';
import {
  ArtifactSettings,
  ArtifactStore,
  Bucket,
  BucketLifecycle,
  provisionBucket,
  RunEraser,
  SplitObjects,
} from '@cis/artifact-store';
import { DAILY_FLOW } from '@cis/contracts/core';
import { aConversation, aMessage, aRequest, aRunScope } from '@cis/contracts/testing';
import { FeatureSettings, loadSettings, Logger } from '@cis/runtime';
import type { ChunkWorkflowInput, SplitWorkflowInput } from '@cis/workflows';
import { LAUNCHER_SETTINGS } from '../launcher.module';
import { LauncherSettings } from '../launcher.settings';
import { WorkflowPlanner } from '../workflow-planner';
import { SplitPreflight } from './split-preflight';
import { SplitActivitySettings, SplitSettings } from './split.settings';

const DAY_MS = 86_400_000;
/** The preflight bound, the execution timeout and the headroom. */
const URL_SECONDS = 900 + 43_200 + 300;

const read = loadSettings(LAUNCHER_SETTINGS, {
  REPORT_TEMPORAL_AUTOSPLIT_ENABLED: 'true',
  REPORT_PARTITION_TARGET_BYTES: '2048',
  FLOW_ARTIFACT_V2_EMIT_ENABLED: 'true',
  FLOW_ARTIFACT_SIGNING_KEYS: `test:${randomUUID()}`,
  FLOW_ARTIFACT_MAX_BYTES: '100',
  FLOW_ARTIFACTS_BUCKET: `test-${randomUUID()}`,
  FLOW_ARTIFACTS_ENDPOINT: process.env.CIS_TEST_S3_ENDPOINT,
  FLOW_ARTIFACTS_ACCESS_KEY_ID: process.env.CIS_TEST_S3_ACCESS_KEY_ID,
  FLOW_ARTIFACTS_SECRET_ACCESS_KEY: process.env.CIS_TEST_S3_SECRET_ACCESS_KEY,
});
const [artifacts, features] = [read(ArtifactSettings), read(FeatureSettings)];
const [launcher, split] = [read(LauncherSettings), read(SplitSettings)];
const bucket = new Bucket(artifacts);
const store = new ArtifactStore(bucket, artifacts, features);
const objects = new SplitObjects(store);
const preflight = new SplitPreflight(
  objects,
  new BucketLifecycle(bucket, artifacts),
  split,
  read(SplitActivitySettings),
  launcher,
  artifacts,
  features,
  Logger.create('test', 'silent'),
);
const planner = new WorkflowPlanner(preflight, objects, launcher, split, features);
const { signal } = new AbortController();

function inputWith(query = '', texts = Array<string>(30).fill('Hola')): ChunkWorkflowInput {
  const image = aMessage({ id: 'image', type: 'image', media_url: `https://media.example/a?${query}` });
  const conversations = [aConversation('chat-1', [image, ...texts.map((text) => aMessage({ text }))])];
  return {
    ...aRunScope({ run_id: randomUUID() }),
    request: aRequest({ conversations }, { recipe: `${DAILY_FLOW}-all-media` }),
    features: features.promptFeatures,
    limits: { activity_input_bytes: 100_000, media_result_bytes: 4096, media_items_per_wave: 50 },
    payload_size_version: 2,
  };
}

async function runPreflight({ request: value, ...frame }: ChunkWorkflowInput) {
  const request = openInThisThread();
  await request.receive({ value });
  await request.admit();
  return planner.preflight(frame, request, signal);
}

const expiringIn = (seconds: number) => `Expires=${Math.floor(Date.now() / 1000) + seconds}&Signature=a`;
const manifestRefOf = async (input: ChunkWorkflowInput) =>
  ((await runPreflight(input)).input as SplitWorkflowInput).manifest_ref;
const objectCount = async ({ run_id }: ChunkWorkflowInput) =>
  (await new RunEraser(bucket).erase(run_id)).deleted;

/** The store refuses a request signed more than 15 minutes off, so nothing is sent after a longer skip. */
function skipAhead(ms: number): void {
  const now = Date.now.bind(Date);
  jest.spyOn(Date, 'now').mockImplementation(() => now() + ms);
}

beforeAll(() => provisionBucket(artifacts));
afterEach(() => jest.restoreAllMocks());
afterAll(() => bucket.close());

describe('the split preflight', () => {
  it("writes the same keys at another time, whatever the caps on CP's objects", async () => {
    const input = inputWith();
    const first = await manifestRefOf(input);
    skipAhead(300_000);
    const second = await manifestRefOf(input);
    expect(second.object_key).toBe(first.object_key);
    expect(second.expires_at).not.toBe(first.expires_at);
    expect(first.object_key).toMatch(`flow-artifacts/report_split/${input.run_id}/`);
  });

  it.each([
    [expiringIn(URL_SECONDS - 10), 'report_split_media_url_ttl_insufficient'],
    ['token=a', 'report_split_media_url_expiry_unverifiable'],
  ])('refuses a URL before it stores anything: %#', async (query, code) => {
    const input = inputWith(query);
    await expect(runPreflight(input)).rejects.toThrow(code);
    expect(await objectCount(input)).toBe(0);
  });

  it('checks the URLs again after slow writes', async () => {
    const input = inputWith(expiringIn(URL_SECONDS + 120));
    await manifestRefOf(input);
    const write = store.write.bind(store);
    jest.spyOn(store, 'write').mockImplementation(async (draft, options) => {
      const ref = await write(draft, options);
      if (draft.body.includes('"partitions":')) skipAhead(1_100_000);
      return ref;
    });
    await expect(runPreflight(input)).rejects.toThrow('report_split_media_url_ttl_insufficient');
  });

  it.each([900_000, 899_000])('counts %i ms of planning against its bound', async (planningMs) => {
    const { request: value, ...frame } = inputWith();
    const request = openInThisThread();
    await request.receive({ value });
    await request.admit();
    const plan = request.planSplit.bind(request);
    jest
      .spyOn(request, 'planSplit')
      .mockImplementation((...args) => plan(...args).finally(() => skipAhead(planningMs)));
    // No write ends by itself.
    jest.spyOn(store, 'write').mockImplementation(async (_, options) => {
      await once(options?.signal as AbortSignal, 'abort');
      throw options?.signal?.reason;
    });
    await expect(planner.preflight(frame, request, signal)).rejects.toThrow('report_split_preflight_timeout');
  });

  it('does not check the URLs of a request that falls back inline', async () => {
    const input = inputWith('token=a', ['a'.repeat(5000)]);
    expect(await runPreflight(input)).toEqual({
      workflowType: 'ProcessConversationChunk',
      input,
    });
  });
});

describe("a split run's result", () => {
  const scope = aRunScope();
  const returning = async (runId: string) => ({
    internal_result_ref: await objects
      .of(scope, {})
      .write(Buffer.from(`{"run_id":"${runId}"}`), 'flow_result'),
  });

  it('is read through its reference', async () => {
    expect(await planner.resultOf(await returning(scope.run_id), scope, signal)).toEqual({
      run_id: scope.run_id,
    });
  });

  it.each([{ run_id: 'other' }, { artifact_tenant_id: 'other' }, { request_id: 'other' }])(
    'is not read for %j',
    async (changes) => {
      const reading = planner.resultOf(await returning(scope.run_id), { ...scope, ...changes }, signal);
      await expect(reading).rejects.toThrow('report_split_artifact_invalid');
    },
  );

  it("is refused when it is another run's, or has expired", async () => {
    await expect(planner.resultOf(await returning('other'), scope, signal)).rejects.toThrow(
      'report_split_artifact_invalid',
    );
    const returned = await returning(scope.run_id);
    skipAhead(8 * DAY_MS);
    await expect(planner.resultOf(returned, scope, signal)).rejects.toThrow('report_split_artifact_expired');
  });
});
