import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { DeleteObjectsCommand, ListObjectsV2Command, PutObjectCommand } from '@aws-sdk/client-s3';
import { Gate, startStoreProxy, startSystem, type TestSystem } from '@cis/e2e';
import { MediaServer, solidImage } from '@cis/e2e/media';
import type { SnapshotList } from '@cis/prompt-lab-contract';
import { aDay, Lab, snapshotIdOf } from './lab';
import {
  ARTIFACT_STEPS,
  CONTENT,
  CONTEXT,
  DESCRIPTOR,
  erasureOf,
  FINAL,
  INPUT,
  PENDING,
  PUBLISHED,
  REPOSITORY_STEPS,
  type Step,
  TRANSPORT,
} from './preparation-steps';

/** The text is longer than the activity budget below, so that every result goes through a transport object. */
const LONG_TEXT = { text: 'bla '.repeat(5000) };

let system: TestSystem;
let files: MediaServer;
let store: Awaited<ReturnType<typeof startStoreProxy>>;
let workerStore: typeof store;
let lab: Lab;
let image: Buffer;

beforeAll(async () => {
  const endpoint = String(process.env.CIS_TEST_S3_ENDPOINT);
  [files, store, workerStore, image] = await Promise.all([
    MediaServer.start(),
    startStoreProxy(endpoint),
    startStoreProxy(endpoint),
    solidImage('red'),
  ]);
  system = await startSystem({
    apps: ['prompt-lab-api', 'orchestration-worker', 'text-worker', 'vision-worker'],
    env: {
      CIS_TENANT_API_TOKENS: 'north:north-token',
      MEDIA_ALLOWED_PRIVATE_HOSTS: files.place,
      FLOW_ARTIFACTS_MAX_ATTEMPTS: '2',
    },
    appEnv: {
      'prompt-lab-api': {
        FLOW_ARTIFACTS_ENDPOINT: store.url,
        CIS_PROMPT_LAB_REPOSITORY: 's3',
        REPORT_TEMPORAL_AUTOSPLIT_ENABLED: 'false',
        TEMPORAL_ACTIVITY_INPUT_SAFE_BYTES: '16384',
      },
      'text-worker': { FLOW_ARTIFACTS_ENDPOINT: workerStore.url },
    },
  });
  lab = new Lab(system);
});

afterEach(() => {
  store.rules.length = workerStore.rules.length = 0;
});

afterAll(async () => {
  await system.stop();
  store.close();
  workerStore.close();
  await files[Symbol.asyncDispose]();
});

/** Builds a day with one picture, whose download waits at the gate if there is one. */
function aPreparation(name: string, download?: Gate) {
  const file = files.serve(async (response) => {
    await download?.pass();
    response.end(image);
  });
  const day = aDay(name, [LONG_TEXT, { type: 'image', media_url: file.url }]);
  const id = snapshotIdOf(day);
  const on = (method: string, path: string, action: 'fail' | Gate, afterwards?: boolean) => ({
    method,
    pathIncludes: path.replace('ID', id),
    action,
    afterwards,
  });
  return { day, id, on, downloads: () => file.responses.length };
}

describe('a killed API', () => {
  /** Brings one preparation to each step, kills the API once, and sees what a restart makes of them. */
  async function killAt(steps: Step[], victim: Lab) {
    await system.provider.clearRequests();
    const held = steps.map((step) => {
      const gate = new Gate();
      const preparation = aPreparation(`${step.name}, ${steps.length}`, step.at ? undefined : gate);
      if (step.at) store.rules.push(preparation.on(...step.at, gate, step.afterwards));
      return { ...step, ...preparation, gate };
    });
    const calls = Promise.allSettled(held.map(({ day }) => victim.submit(day, '?wait=60')));
    await Promise.all(held.map(({ gate }) => gate.reached));
    await victim.app.kill('SIGKILL');
    await calls;

    store.rules.length = 0;
    for (const { at, gate } of held) if (!at) gate.open();
    await victim.app.restart();
    await Promise.all(
      held.map(({ resend, day, id }) =>
        resend ? victim.prepare(day) : victim.logged('prompt_lab_snapshot_acknowledged', id),
      ),
    );
    const { snapshots } = await victim.ok<SnapshotList>('/snapshots');
    const outcomes = await Promise.all(
      held.map(async ({ name, day, id, downloads }) => ({
        name,
        statuses: snapshots
          .filter(({ request_id }) => request_id === day.request_id)
          .map(({ status }) => status),
        downloads: downloads(),
        objects: await victim.objectsOf(id),
      })),
    );
    return { outcomes, modelCalls: (await system.provider.count()).count };
  }

  const once = (steps: Step[], objects: string[]) => ({
    outcomes: steps.map(({ name }) => ({ name, statuses: ['ready'], downloads: 1, objects })),
    modelCalls: steps.length,
  });

  it('ends in one snapshot, one media pass and no temporary object, from every step', async () => {
    const steps = [...REPOSITORY_STEPS, ...ARTIFACT_STEPS];

    expect(await killAt(steps, lab)).toEqual(once(steps, PUBLISHED));
  });

  it('does the same with a filesystem repository', async () => {
    const app = await system.startApp('prompt-lab-api', { env: { CIS_PROMPT_LAB_REPOSITORY: 'filesystem' } });

    expect(await killAt(ARTIFACT_STEPS, new Lab(system, app))).toEqual(once(ARTIFACT_STEPS, []));
    expect(readdirSync(join(system.directory, 'prompt-lab', 'recovery'))).toEqual([]);
    expect(await app.kill('SIGTERM')).toMatchObject({ code: 0 });
  });
});

describe('a store that fails', () => {
  it('stores no chats when the descriptor cannot be stored', async () => {
    const { day, id, on } = aPreparation('no descriptor');
    store.rules.push(on('PUT', DESCRIPTOR, 'fail'));

    expect(await lab.call('/snapshots', { json: day })).toMatchObject({ status: 503 });
    expect(await lab.objectsOf(id)).toEqual([]);
  });

  it.each([
    ['PUT', CONTEXT],
    ['GET', TRANSPORT],
    ['PUT', CONTENT],
  ])('leaves the snapshot pending, with its input, while %s %s fails', async (method, path) => {
    const { day, id, on, downloads } = aPreparation(`${method} ${path}`);
    store.rules.push(on(method, path, 'fail'));
    await lab.submit(day);
    await system.waitFor('a step to be put off', async () => {
      await lab.ok(`/snapshots/${id}`);
      return lab.app
        .logs()
        .some((line) => line.event === 'prompt_lab_snapshot_deferred' && line.snapshot_id === id);
    });

    expect(await lab.ok(`/snapshots/${id}`)).toMatchObject({ status: 'pending' });
    expect(await lab.objectsOf(id)).toEqual(expect.arrayContaining([DESCRIPTOR, INPUT]));

    store.rules.length = 0;
    expect(await lab.final(id)).toMatchObject({ status: 'ready' });
    expect([downloads(), await lab.objectsOf(id)]).toEqual([1, PUBLISHED]);
  });

  it('does not cost the media when it fails the text worker', async () => {
    const { day, id, on, downloads } = aPreparation('worker outage');
    workerStore.rules.push(on('PUT', TRANSPORT, 'fail'));
    await lab.submit(day);
    await system.app('text-worker').waitForLog('activity_failed');
    workerStore.rules.length = 0;

    expect(await lab.final(id)).toMatchObject({ status: 'ready' });
    expect(downloads()).toBe(1);
  });

  it('holds a snapshot back until its clean-up works, also after a restart', async () => {
    const { day, id, on } = aPreparation('unclean');
    store.rules.push(on('GET', erasureOf(TRANSPORT), 'fail'));
    const refusal = { status: 503, body: { code: 'prompt_lab_cleanup_failed' } };

    expect(await lab.call('/snapshots?wait=60', { json: day })).toMatchObject(refusal);
    expect(await lab.call(`/snapshots/${id}/preview`)).toMatchObject(refusal);

    await lab.app.kill();
    const next = new Lab(system, await system.startApp('prompt-lab-api', { waitUntilReady: false }));
    await next.logged('prompt_lab_recovery_failed', id);
    await next.app.waitForLog('app_started');
    expect((await next.app.fetch('/readyz')).status).toBe(503);
    expect(await next.objectsOf(id)).toEqual(expect.arrayContaining([TRANSPORT, DESCRIPTOR]));

    store.rules.length = 0;
    lab = next;
    await lab.app.ready();
    expect(await lab.objectsOf(id)).toEqual(PUBLISHED);
  });
});

describe('recovery', () => {
  it('finishes one preparation unasked, while a workflow and a store call of others are stuck', async () => {
    const [download, upload] = [new Gate(), new Gate()];
    const [stuck, hanging, quick] = [
      aPreparation('stuck', download),
      aPreparation('hanging'),
      aPreparation('quick'),
    ];
    store.rules.push(hanging.on('PUT', CONTEXT, upload));
    const abandoned = { ...(await lab.submit(stuck.day)), created_at: '2026-01-01T00:00:00.000Z' };
    const hangingCall = lab.submit(hanging.day);
    await Promise.all([download.reached, upload.reached]);
    // The descriptor of a submission whose caller never came back.
    const abandonedId = snapshotIdOf(aDay('abandoned'));
    await system.s3.send(
      new PutObjectCommand({
        Bucket: system.bucket,
        Key: `${DESCRIPTOR.replace('ID', abandonedId)}.json.gz`,
        Body: gzipSync(
          JSON.stringify({
            format: 'wardian.prompt-lab-record.v1',
            value: { ...abandoned, snapshot_id: abandonedId },
          }),
        ),
      }),
    );

    await lab.submit(quick.day);
    await lab.logged('prompt_lab_snapshot_acknowledged', quick.id);
    await lab.logged('prompt_lab_submission_abandoned', abandonedId);

    expect([await lab.objectsOf(quick.id), await lab.objectsOf(abandonedId)]).toEqual([PUBLISHED, []]);
    expect((await lab.workflow(stuck.id).describe()).status.name).toBe('RUNNING');
    download.open();
    upload.open();
    await Promise.all([hangingCall, lab.final(stuck.id), lab.final(hanging.id)]);
  });

  it('never uploads the context again for a workflow that exists', async () => {
    const download = new Gate();
    const { day, id, on } = aPreparation('resumed', download);
    await lab.submit(day);
    await download.reached;
    store.rules.push(on('PUT', CONTEXT, 'fail'), on('GET', INPUT, 'fail'));
    download.open();

    expect(await lab.prepare(day)).toMatchObject({ snapshot_id: id, status: 'ready' });
  });

  it('fails a snapshot whose transport object is gone, and still cleans up', async () => {
    const reading = new Gate();
    const { day, id, on } = aPreparation('lost');
    store.rules.push(on('GET', TRANSPORT, reading));
    const call = lab.submit(day, '?wait=60');
    await reading.reached;
    const place = { Bucket: system.bucket, Prefix: TRANSPORT.replace('ID', id) };
    const { Contents = [] } = await system.s3.send(new ListObjectsV2Command(place));
    await system.s3.send(
      new DeleteObjectsCommand({
        Bucket: system.bucket,
        Delete: { Objects: Contents.map(({ Key }) => ({ Key })) },
      }),
    );
    reading.open();

    expect(await call).toMatchObject({ status: 'failed', error: 'prompt_lab_artifact_invalid:object_key' });
    expect(await lab.objectsOf(id)).toEqual([PENDING, FINAL]);
  });

  it("publishes the workflow's own failure, found before any media is paid for", async () => {
    const file = files.serve(image);
    const pictures = Array.from({ length: 100 }, () => ({ type: 'image', media_url: file.url }));
    const { snapshot_id: id, ...snapshot } = await lab.prepare(aDay('too many', pictures));

    expect(snapshot).toMatchObject({ status: 'failed', error: 'temporal_activity_input_too_large' });
    expect([file.responses, await lab.objectsOf(id)]).toEqual([[], [PENDING, FINAL]]);
  });

  it('does not take a Temporal that cannot answer for a missing workflow', async () => {
    const env = { CIS_PROMPT_LAB_REPOSITORY: 'filesystem', TEMPORAL_NAMESPACE: 'never-registered' };
    const cutOff = new Lab(system, await system.startApp('prompt-lab-api', { env, waitUntilReady: false }));
    await cutOff.app.waitForLog('app_started');
    const { snapshot_id: id, status } = await cutOff.submit(aDay('cut off'));
    await cutOff.app.kill();

    expect([status, await cutOff.objectsOf(id)]).toEqual(['pending', []]);
  });

  it('gives two replicas that get the same envelope one snapshot', async () => {
    const other = new Lab(system, await system.startApp('prompt-lab-api'));
    const { day, id, downloads } = aPreparation('raced');

    const [first, second] = await Promise.all([lab.prepare(day), other.prepare(day)]);
    await other.app.kill('SIGTERM');

    expect(first).toEqual(second);
    expect([first.status, downloads(), await lab.objectsOf(id)]).toEqual(['ready', 1, PUBLISHED]);
  });

  it('cancels the workflow of a purged snapshot, and finishes a purge that was cut short', async () => {
    const download = new Gate();
    const [running, done] = [aPreparation('purged early', download), aPreparation('purged late')];
    await Promise.all([lab.submit(running.day), download.reached, lab.prepare(done.day)]);
    store.rules.push(done.on('GET', erasureOf('prompt-lab/data/ID/'), 'fail'));

    expect(await lab.call(`/snapshots/${done.id}`, { method: 'DELETE' })).toMatchObject({ status: 503 });
    expect(await lab.call(`/snapshots/${done.id}/preview`)).toMatchObject({ status: 404 });
    expect(await lab.call(`/snapshots/${running.id}`, { method: 'DELETE' })).toMatchObject({ status: 202 });
    expect((await lab.objectsOf(running.id)).filter((key) => !key.endsWith('/mark'))).toEqual([]);

    store.rules.length = 0;
    for (const { id } of [running, done]) {
      await lab.logged('prompt_lab_snapshot_purged', id);
      expect(await lab.objectsOf(id)).toEqual(['prompt-lab/purged/ID/mark']);
    }
  });
});

describe('erasure', () => {
  const erase = (tenant_id: unknown, token?: string | null) =>
    lab.call('/tenants/erase', { json: { tenant_id }, token });
  const storeSummary = (id: string, revision: number, Body: Buffer) =>
    system.s3.send(
      new PutObjectCommand({
        Bucket: system.bucket,
        Key: `prompt-lab/index/${id}/${revision}.json.gz`,
        Body,
      }),
    );
  const PURGED = ['prompt-lab/purged/ID/mark'];

  it("stops a tenant's preparations and runs, and leaves nothing of it and all of another's", async () => {
    const [token, download] = ['north-token', new Gate()];
    const ofNorth = (day: object) => ({ ...day, tenant_id: 'north' });
    const [pending, ready, kept] = await Promise.all([
      lab.submit(ofNorth(aPreparation('north, pending', download).day)),
      lab.prepare(ofNorth(aDay('north, ready'))),
      lab.prepare(aDay('not north')),
      download.reached,
    ]);
    const draft = {
      name: 'Own',
      flow: ready.source_flow,
      prompt_text: 'Hi',
      model: 'a/b',
      max_output_tokens: 9,
    };
    const { version_id } = await lab.ok<{ version_id: string }>('/versions', { json: draft, token });
    await system.provider.reset();
    await system.provider.behave({ rules: [{ action: 'hold' }] });
    await lab.ok(`/snapshots/${ready.snapshot_id}/runs`, { json: { version_ids: [version_id], repeats: 1 } });
    await system.provider.waitForRequests(1);

    expect(await erase('north', token)).toEqual({ status: 200, body: { snapshots: 2 } });
    for (const id of [pending.snapshot_id, ready.snapshot_id])
      expect(await lab.objectsOf(id)).toEqual(PURGED);
    expect(await lab.objectsOf(version_id)).toEqual([]);
    expect(await lab.objectsOf(kept.snapshot_id)).toEqual(PUBLISHED);
    expect(await erase('north')).toEqual({ status: 200, body: { snapshots: 0 } });
    await system.waitFor('the run to end', () =>
      lab.app.logs().some(({ event }) => event === 'prompt_lab_run_ended'),
    );
    await system.provider.reset();
  });

  it('is for the tenant itself and for the internal token', async () => {
    const answers = [await erase('north', null), await erase('south', 'north-token'), await erase('')];
    expect(answers.map(({ status }) => status)).toEqual([401, 403, 400]);
  });

  it('does not succeed while something may be left', async () => {
    const { snapshot_id: id } = await lab.prepare({ ...aDay('west'), tenant_id: 'west' });
    store.rules.push(aPreparation('any').on('GET', erasureOf(`prompt-lab/data/${id}/`), 'fail'));
    expect(await erase('west')).toMatchObject({ status: 503 });
    store.rules.length = 0;

    const damaged = snapshotIdOf(aDay('damaged'));
    await storeSummary(damaged, 1, Buffer.from('damaged'));
    expect(await erase('west')).toMatchObject({
      status: 503,
      body: { code: 'prompt_lab_erasure_unfinished:damaged_snapshot' },
    });
    expect(await lab.objectsOf(id)).toEqual(PURGED);
    await lab.ok(`/snapshots/${damaged}`, { method: 'DELETE' });
    expect(await erase('west')).toMatchObject({ status: 200 });
  });

  it('purges the snapshots that have outlived their lifetime, and no others', async () => {
    const [old, young] = await Promise.all([lab.prepare(aDay('old')), lab.prepare(aDay('young'))]);
    const value = { ...old, created_at: new Date(Date.now() - 2.01 * 86_400_000).toISOString() };
    await storeSummary(
      old.snapshot_id,
      2,
      gzipSync(JSON.stringify({ format: 'wardian.prompt-lab-record.v1', value })),
    );

    await lab.app.restart({ CIS_PROMPT_LAB_SNAPSHOT_LIFETIME_DAYS: '2' });
    await lab.logged('prompt_lab_snapshot_purged', old.snapshot_id);
    expect([await lab.objectsOf(old.snapshot_id), await lab.objectsOf(young.snapshot_id)]).toEqual([
      PURGED,
      PUBLISHED,
    ]);
  });
});
