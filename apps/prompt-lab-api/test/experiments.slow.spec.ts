import { mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import {
  CONVERSATION_MEMORY_V2,
  MEDIA_INSIGHT_V1,
  memorySlotDigest,
  sealReportContext,
} from '@cis/contracts';
import { DAILY_FLOW, FLOWS } from '@cis/contracts/core';
import { startSystem, type TestSystem } from '@cis/e2e';
import { loadCases } from '@cis/eval';
import {
  EXPERIMENT_OPERATIONS,
  type ExperimentRun,
  type ExperimentRunList,
  type ModelRequestList,
  type PromptVersion,
  type PromptVersionList,
  LABEL_OPERATIONS,
} from '@cis/prompt-lab-contract';
import { previewFlow } from '@cis/reports';
import { aDay, type Day, Lab } from './lab';
import { aFinding, answering } from './answers';
import { describeSets } from './sets.suite';

const DRAFT = {
  name: 'Brief',
  flow: DAILY_FLOW,
  prompt_text: 'Be brief.\nBe calm.',
  model: 'vendor/other-model',
  temperature: 0,
  max_output_tokens: 900,
};
const VOICE_NOTE = {
  id: 'voice',
  type: 'audio',
  media_insight: {
    contract_version: MEDIA_INSIGHT_V1,
    identity: { chat_id: 'chat-1', message_id: 'voice' },
    media_type: 'audio',
    insight: { transcript: 'Come alone, or call +54 9 11 5555-1234' },
  },
} as const;

/** Builds a day with the parts that are valid only under the Daily flow. */
function aSealedDay(name: string): Day {
  const day = aDay(name, [VOICE_NOTE]);
  const { payload } = day.payload;
  const slot = { chat_id: 'chat-1', summary: 'They met in a game.' };
  const slots = [{ ...slot, sha256: memorySlotDigest(slot) }];
  payload.context = {
    conversation_memory: { contract_version: CONVERSATION_MEMORY_V2, snapshot_id: 's1', slots },
  };
  payload.metadata = { ...payload.metadata, report_context_seal: sealReportContext(day.payload, 's1') };
  return day;
}

describe('Prompt Lab experiments', () => {
  let system: TestSystem;
  let lab: Lab;
  let version: PromptVersion;

  beforeAll(async () => {
    system = await startSystem({
      apps: ['prompt-lab-api', 'orchestration-worker', 'text-worker'],
      env: {
        CIS_PROMPT_LAB_RUN_CONCURRENCY: '2',
        CIS_PROMPT_LAB_RUN_LEASE_SECONDS: '4',
        CIS_TENANT_API_TOKENS: 'north:north-token',
        REPORT_SHADOW_MODEL: 'vendor/shadow',
      },
    });
    lab = new Lab(system);
    version = await lab.ok('/versions', { json: DRAFT });
  });
  afterAll(() => system.stop());
  beforeEach(() => system.provider.reset());

  const prepare = async (name: string) => `/snapshots/${(await lab.prepare(aSealedDay(name))).snapshot_id}`;
  const start = (snapshot: string, repeats: number, version_ids = [version.version_id]) =>
    lab.call(`${snapshot}/runs`, { json: { version_ids, repeats } });
  const runsOf = async (snapshot: string) => (await lab.ok<ExperimentRunList>(`${snapshot}/runs`)).runs;
  const versions = async (token?: string) =>
    (await lab.ok<PromptVersionList>('/versions', { token })).versions;
  const fates = (runs: ExperimentRun[]) => runs.map(({ status, error }) => error?.code ?? status);
  const ended = (snapshot: string) =>
    system.waitFor('the runs to end', async () => {
      const runs = await runsOf(snapshot);
      return runs.every(({ status }) => status === 'completed' || status === 'failed') && runs;
    });

  const inRepository = (path: string) => join(system.settings.CIS_PROMPT_LAB_DIRECTORY ?? '', path);

  function store(path: string, value: object): void {
    mkdirSync(inRepository(join(path, '..')), { recursive: true });
    writeFileSync(
      inRepository(`${path}.json.gz`),
      gzipSync(JSON.stringify({ format: 'wardian.prompt-lab-record.v1', value })),
    );
  }

  async function holdRuns(name: string, repeats: number): Promise<string> {
    const snapshot = await prepare(name);
    await system.provider.behave({ rules: [{ action: 'hold' }] });
    await start(snapshot, repeats);
    await system.provider.waitForRequests(2);
    return snapshot;
  }

  it('gives the same version for the same draft, however it was saved, and never changes one', async () => {
    const fromWindows = { ...DRAFT, name: ' Brief ', prompt_text: '\uFEFFBe brief.\r\nBe calm.\r\n' };
    expect(await lab.ok('/versions', { json: fromWindows })).toEqual(version);
    const warmer = await lab.ok<PromptVersion>('/versions', { json: { ...DRAFT, temperature: 1 } });
    expect(warmer.version_id).not.toBe(version.version_id);
    expect(await versions()).toEqual(expect.arrayContaining([version, warmer]));
  });

  it.each([
    ['prompt_text', ' \n'],
    ['model', 'two words'],
    ['temperature', 2.5],
    ['temperature', '0,3'],
    ['max_output_tokens', 0],
    ['flow', 'weekly'],
  ])('refuses a version whose %s is %j', async (path, value) => {
    expect(await lab.call('/versions', { json: { ...DRAFT, [path]: value } })).toMatchObject({
      status: 400,
      body: { code: 'prompt_lab_input_invalid', details: [{ path }] },
    });
  });

  it('sends exactly the request that it shows, once a run, and checks the answer as production does', async () => {
    const snapshot = await prepare('exact');
    const findings = [aFinding('See evil.example.com/page', ['c1:2'])];
    await system.provider.behave({ rules: [answering('Scripted.', findings)] });
    expect((await start(snapshot, 2)).status).toBe(202);
    const runs = await ended(snapshot);

    const { requests } = await lab.ok<ModelRequestList>(
      `${snapshot}/requests?version_id=${version.version_id}`,
    );
    const [shown] = requests;
    expect(shown?.messages[0]?.content).toMatch(/^Be brief\.\nBe calm\.\n+Write every text in Spanish/);
    expect(shown?.messages[1]?.content).toContain('Come alone, or call [PHONE]');
    const body = {
      model: DRAFT.model,
      temperature: 0,
      max_tokens: 900,
      messages: shown?.messages,
      response_format: { json_schema: shown?.response_schema },
    };
    expect(await system.provider.requests()).toMatchObject([{ body }, { body }]);

    const notifications = [{ evidence: [{ chat_id: 'c1', message_id: '2' }], evidence_status: 'verified' }];
    const run = { status: 'completed', model: DRAFT.model, usage: { calls: 1 }, output: { notifications } };
    expect(runs).toMatchObject([run, run]);
    expect(runs[0]?.usage?.cost).toBeGreaterThan(0);
    expect(runs[0]?.latency_ms).toEqual(expect.any(Number));
    expect(JSON.stringify(runs)).not.toContain('evil.example.com');
    expect(lab.app.output()).not.toMatch(/Come alone|Be brief/);
  });

  it("runs the built-in version of every flow, and keeps a provider's refusal to its own run", async () => {
    const snapshot = await prepare('flows');
    await system.provider.behave({ rules: [{ action: 'refuse', match: { model: DRAFT.model } }] });
    const builtIn = (await versions()).filter(({ built_in }) => built_in).map(({ version_id }) => version_id);
    await start(snapshot, 1, [version.version_id, ...builtIn]);
    expect((await ended(snapshot)).map(({ status }) => status)).toEqual([
      'failed',
      ...FLOWS.map(() => 'completed'),
    ]);
  });

  it('bounds the calls under way, and stops runs on request', async () => {
    const snapshot = await holdRuns('stopped', 4);
    expect(fates(await runsOf(snapshot))).toEqual(['running', 'running', 'queued', 'queued']);
    await lab.ok(`${snapshot}/runs/stop`, { method: 'POST' });
    expect(fates(await ended(snapshot))).toEqual(Array(4).fill('prompt_lab_run_stopped'));
    expect((await system.provider.count()).count).toBe(2);
  });

  it('sends and keeps nothing more of a snapshot that is purged under its runs', async () => {
    const snapshot = await holdRuns('purged', 4);
    const endsSoFar = () => lab.app.logs().filter(({ event }) => event === 'prompt_lab_run_ended').length;
    const endsBefore = endsSoFar();
    // The provider never answers, so only the purge can end them.
    await lab.ok(snapshot, { method: 'DELETE' });
    await system.waitFor('the runs to end', () => endsSoFar() === endsBefore + 4);
    expect((await system.provider.count()).count).toBe(2);
    const stored = readdirSync(system.settings.CIS_PROMPT_LAB_DIRECTORY ?? '', {
      recursive: true,
      encoding: 'utf8',
    });
    expect(stored.filter((path) => path.includes(`${snapshot.split('/')[2] ?? ''}/records/runs/`))).toEqual(
      [],
    );
  });

  it('refuses an order that it cannot fill, and starts none of it', async () => {
    const snapshot = await prepare('refused');
    expect(await start(snapshot, 11)).toMatchObject({
      status: 400,
      body: { details: [{ path: 'repeats' }] },
    });
    expect(await start(snapshot, 1, [])).toMatchObject({ status: 400 });
    expect(await start(snapshot, 1, [version.version_id, 'unknown'])).toMatchObject({ status: 404 });
    const marker = system.settings.CIS_QUIESCE_MARKER_PATH ?? '';
    await writeFile(marker, '');
    expect(await start(snapshot, 1).finally(() => rm(marker))).toMatchObject({ status: 503 });
    expect(await runsOf(snapshot)).toEqual([]);
  });

  it("keeps a tenant's token to its own versions and snapshots", async () => {
    const token = 'north-token';
    const own = await lab.ok<PromptVersion>('/versions', { json: DRAFT, token });
    expect((await versions(token)).filter(({ built_in }) => !built_in)).toEqual([own]);

    const snapshot = await prepare('foreign');
    for (const { method, path } of [...EXPERIMENT_OPERATIONS, ...LABEL_OPERATIONS]) {
      const request = {
        method: method.toUpperCase(),
        json: method === 'post' ? { version_ids: [own.version_id], repeats: 1 } : undefined,
      };
      const url = path
        .replace('/snapshots/{snapshot_id}', snapshot)
        .replace('{version_id}', version.version_id);
      const statuses = [(await lab.call(url, { ...request, token: null })).status];
      if (url !== path) statuses.push((await lab.call(url, { ...request, token })).status);
      expect([path, statuses]).toEqual([path, url === path ? [401] : [401, 404]]);
    }
  });

  it('counts tokens, and lists its routes in the OpenAPI document', async () => {
    expect(await lab.ok('/text-sizes', { json: { texts: ['Hello, world!', ''] } })).toEqual({
      sizes: [
        { tokens: 4, bytes: 13 },
        { tokens: 0, bytes: 0 },
      ],
    });
    const { paths } = await lab.ok<{ paths: object }>('/openapi.json');
    expect(Object.keys(paths)).toEqual(expect.arrayContaining(EXPERIMENT_OPERATIONS.map(({ path }) => path)));
  });

  it.each(FLOWS)(
    'exports a case of %s that the evaluation loads, and that gives the same prompt',
    async (flow) => {
      const snapshot = await prepare('exported');
      const file = join(system.directory, 'case.json');
      await writeFile(file, JSON.stringify(await lab.ok(`${snapshot}/evaluation-case?flow=${flow}`)));
      const prompts = (await loadCases([file])).map(({ input: { request, media_processed, features } }) =>
        previewFlow(request, media_processed, features, { maskIdentifiers: true }).requests.map(
          ({ messages }) => messages,
        ),
      );
      const builtIn = (await versions()).find((one) => one.built_in && one.flow === flow);
      const { requests } = await lab.ok<ModelRequestList>(
        `${snapshot}/requests?version_id=${builtIn?.version_id ?? ''}`,
      );
      expect(prompts).toEqual([[requests[0]?.messages]]);
    },
  );

  it('starts an order that is sent several times under one key once, also after it has ended', async () => {
    const snapshot = await prepare('doubled');
    const order = async (key: string) => {
      const json = { version_ids: [version.version_id], repeats: 2 };
      const { runs } = await lab.ok<ExperimentRunList>(`${snapshot}/runs`, {
        json,
        headers: { 'idempotency-key': key },
      });
      return runs.map(({ run_id }) => run_id);
    };
    const [first, ...others] = await Promise.all([order('a'), order('a'), order('a')]);
    await ended(snapshot);
    expect([...others, await order('a')]).toEqual([first, first, first]);
    await order('b');
    expect([(await ended(snapshot)).length, (await system.provider.count()).count]).toEqual([4, 4]);
  });

  it('gives versions of one name labels that differ, and archives one without losing it', async () => {
    const [builtIn] = await versions();
    const save = (name: string) => lab.ok<PromptVersion>('/versions', { json: { ...DRAFT, name } });
    const saved = [await save('Twin'), await save('TWIN'), await save(builtIn?.name ?? '')];
    expect(saved.map(({ label }) => label)).toEqual(['Twin', 'TWIN (2)', `${builtIn?.name ?? ''} (2)`]);

    const archive = (id = '', method = 'PUT') => lab.call(`/versions/${id}/archived`, { method });
    const archived = async () => (await versions()).filter((one) => one.archived).map(({ label }) => label);
    await archive(saved[0]?.version_id);
    expect(await archived()).toEqual(['Twin']);
    await archive(saved[0]?.version_id, 'DELETE');
    expect([await archived(), (await archive(builtIn?.version_id)).status]).toEqual([[], 404]);
  });

  it("opens the last release's files: a summary without a child, and a run without an end", async () => {
    const prepared = await lab.prepare(aDay('released'));
    const { snapshot_id: id, child, dates, language, ...rest } = prepared;
    const run = {
      run_id: 'run-1',
      version_id: version.version_id,
      status: 'queued',
      created_at: rest.created_at,
    };
    store(`index/${id}/2`, { snapshot_id: id, ...rest });
    store(`data/${id}/records/runs/run-1`, run);
    expect([child, dates, language]).toEqual(['Felipe', ['2026-06-15', '2026-06-15'], 'es']);
    expect(await lab.ok(`/snapshots/${id}`)).toEqual(prepared);
    expect(fates(await runsOf(`/snapshots/${id}`))).toEqual(['prompt_lab_run_interrupted']);
  });

  it('gives up a run that three replicas have begun and none has ended', async () => {
    const snapshot = await prepare('poison');
    const batch_id = 'poison';
    const runs = [{ run_id: 'run-1', snapshot_id: snapshot.split('/')[2], version_id: version.version_id }];
    // The folder appears whole, as the lease would otherwise be swept or the run begun.
    store(`staged/run-1.7`, { holder: 'dead', attempt: 3 });
    store(`staged/order`, { batch_id, created_at: new Date().toISOString(), runs });
    mkdirSync(inRepository('queue'), { recursive: true });
    renameSync(inRepository('staged'), inRepository(`queue/${batch_id}`));
    expect([fates(await ended(snapshot)), (await system.provider.count()).count]).toEqual([
      ['prompt_lab_run_interrupted'],
      0,
    ]);
  });

  describeSets(() => ({ system, lab }));

  it('shares runs between replicas, calls the model once for each, and stops them from either', async () => {
    const other = new Lab(system, await system.startApp('prompt-lab-api'));
    try {
      const snapshot = await holdRuns('shared', 6);
      await system.provider.waitForRequests(4);
      const { runs } = await other.ok<ExperimentRunList>(`${snapshot}/runs`);
      expect(fates(runs)).toEqual([...Array<string>(4).fill('running'), 'queued', 'queued']);
      // Leases that are renewed this often have outlasted their time twice, and nobody took them over.
      const queue = inRepository(`queue/${runs[0]?.batch_id ?? ''}`);
      await system.waitFor('the leases to be renewed', () =>
        readdirSync(queue).some((name) => name.includes('.9.')),
      );
      await system.provider.behave({});
      expect(fates(await ended(snapshot))).toEqual(Array(6).fill('completed'));
      expect((await system.provider.count()).count).toBe(6);

      await system.provider.reset();
      await holdRuns('shared', 6);
      await system.provider.waitForRequests(4);
      await other.ok(`${snapshot}/runs/stop`, { method: 'POST' });
      expect(fates((await runsOf(snapshot)).slice(6))).toEqual(Array(6).fill('prompt_lab_run_stopped'));
      await system.waitFor('the calls to be dropped', async () => (await system.provider.count()).held === 0);
    } finally {
      await other.app.kill();
    }
  });

  it('finishes its runs after a kill, and keeps what earlier ones ran across a new release', async () => {
    const snapshot = await prepare('killed');
    const [builtIn] = await versions();
    await start(snapshot, 1, [builtIn?.version_id ?? '']);
    const [finished] = await ended(snapshot);
    await system.provider.clearRequests();
    await holdRuns('killed', 3);

    await lab.app.kill();
    await system.provider.reset();
    await lab.app.restart({ REPORT_MODEL: 'vendor/next-model' });
    const runs = await ended(snapshot);
    expect(runs[0]).toEqual(finished);
    expect([fates(runs.slice(1)), (await system.provider.count()).count]).toEqual([
      Array(3).fill('completed'),
      3,
    ]);
    expect((await versions()).find(({ version_id }) => version_id === finished?.version_id)).toMatchObject({
      name: `${builtIn?.name ?? ''} (formerly built in)`,
      model: builtIn?.model,
    });
  });
});
