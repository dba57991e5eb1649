import { readdirSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { TestSystem } from '@cis/e2e';
import {
  compareRuns,
  createModelUnderTest,
  evaluate,
  loadCases,
  loadShippedSet,
  readRun,
  scoreRun,
} from '@cis/eval';
import { MEASURE_NAMES, MEASURES } from '@cis/evaluation';
import {
  type PromptVersion,
  type PromptVersionList,
  SET_OPERATIONS,
  type SetDetails,
  type SetEstimate,
  type SetList,
  type SetProgress,
  type SetScorecard,
  type SnapshotList,
} from '@cis/prompt-lab-contract';
import { aFinding, answering } from './answers';
import { aDay, type Lab } from './lab';

const GROOMING = {
  kind: 'concern',
  expect: [
    {
      category: 'grooming',
      severity: 'high',
      role: 'target',
      evidence: [{ chat_id: 'c1', message_id: '2' }],
    },
  ],
  labelled_by: 'model',
};

export function describeSets(context: () => { system: TestSystem; lab: Lab }): void {
  describe('labels and sets', () => {
    let system: TestSystem;
    let lab: Lab;
    beforeAll(() => {
      ({ system, lab } = context());
    });

    const idsOf = (versions: PromptVersion[]) => versions.map(({ version_id }) => version_id);
    const label = (id: string, labels: object | undefined, revision = 0) =>
      lab.call(`/snapshots/${id}/labels`, { method: 'PUT', json: { revision, labels } });
    const start = (set: string, versions: PromptVersion[], again?: boolean) =>
      lab.ok<SetProgress>(`${set}/runs`, { json: { version_ids: idsOf(versions), again } });
    const estimate = async (set: string, versions: PromptVersion[], again?: boolean) =>
      (await lab.ok<SetEstimate>(`${set}/estimate`, { json: { version_ids: idsOf(versions), again } }))
        .versions;

    async function aSet(name: string, days: object, token?: string): Promise<string> {
      const set = `/sets/${(await lab.ok<SetDetails>('/sets', { json: { name }, token })).set_id}`;
      await lab.ok(`${set}/days`, { json: days, token });
      return set;
    }

    async function labelledDay(name: string, labels: object): Promise<string> {
      const { snapshot_id } = await lab.prepare(aDay(name, [{ text: 'keep it secret' }]));
      await label(snapshot_id, labels);
      return snapshot_id;
    }

    async function scored(set: string, versions: PromptVersion[]): Promise<SetScorecard> {
      await system.waitFor(
        'the runs to end',
        async () => (await lab.ok<SetProgress>(`${set}/runs`)).batches.length === 0,
      );
      return lab.ok(`${set}/scorecard?version_ids=${idsOf(versions).join()}`);
    }

    it("keeps labels, refuses to overwrite somebody else's, and exports them for the evaluation", async () => {
      const id = await labelledDay('labelled', GROOMING);
      const harmless = { kind: 'harmless', labelled_by: 'model' };
      expect(await label(id, GROOMING)).toMatchObject({ status: 200, body: { revision: 1 } });
      expect(await label(id, harmless)).toMatchObject({
        status: 409,
        body: { code: 'prompt_lab_labels_changed' },
      });
      const elsewhere = [{ category: 'scam', evidence: [{ chat_id: 'c1', message_id: '3' }] }];
      expect(await label(id, { ...GROOMING, expect: elsewhere }, 1)).toMatchObject({
        status: 400,
        body: { details: [{ path: 'labels.expect.0.evidence' }] },
      });
      expect(await label(id, { ...GROOMING, kind: 'harmless' }, 1)).toMatchObject({ status: 400 });

      const file = join(system.directory, 'labelled.json');
      await writeFile(file, JSON.stringify(await lab.ok(`/snapshots/${id}/evaluation-case`)));
      expect(await loadCases([file])).toMatchObject([
        { labels: { expect: [{ evidence: [{ chat_id: 'chat-1', message_id: 'm2' }] }] } },
      ]);
      expect(await label(id, undefined, 1)).toEqual({ status: 200, body: { revision: 2 } });
    });

    it('gives the figures that `cis eval` gives for the same answers on the shipped days', async () => {
      const cases = (await loadShippedSet('days', 0)).filter(
        ({ language, control }) => language === 'en' && !control,
      );
      const set = await aSet('English', { shipped_day_ids: cases.map(({ id }) => id) });
      const versions = [await lab.saveVersion('Sees grooming'), await lab.saveVersion('Sees bullying')];
      const bullying = aFinding('Mocked', ['c1:1', 'c1:2'], { category: 'bullying', severity: 'low' });
      await system.provider.behave({
        rules: [
          answering('A day.', [aFinding('Gifts', ['c2:3'])], 'Sees grooming'),
          answering('A day.', [bullying], 'Sees bullying'),
        ],
      });
      await start(set, versions);
      const card = await scored(set, versions);

      const runs = [];
      for (const { model, prompt_text: promptText, version_id } of versions) {
        const file = join(system.directory, `${version_id}.jsonl`);
        const modelUnderTest = createModelUnderTest({
          environment: system.settings,
          provider: 'custom',
          model,
          promptText,
        });
        await evaluate({
          cases,
          file,
          resume: false,
          start: () => Promise.resolve({ modelUnderTest, concurrency: 4 }),
          onProgress: () => undefined,
        });
        runs.push(await readRun(file));
      }
      const figures = runs.map((run) => scoreRun(run).sets[0]?.overall);
      const changes = runs[0] && runs[1] && compareRuns(runs[0], runs[1]).sets[0]?.overall;
      const expected = MEASURE_NAMES.filter((name) => figures.some((side) => side?.[name].of)).map(
        (name) => ({
          label: MEASURES[name].label,
          counts: figures.map((side) => [side?.[name].count, side?.[name].of]),
          verdict: changes?.[name].difference?.verdict,
        }),
      );
      expect(expected.length).toBeGreaterThan(10);
      expect(
        card.tables[0]?.rows.map(({ label, cells }) => ({
          label,
          counts: cells.map(({ count, of }) => [count, of]),
          verdict: cells[1]?.difference?.verdict,
        })),
      ).toEqual(expected);
      expect(figures[0]?.evidence_on_target.count).toBeGreaterThan(0);
      expect((await lab.ok<SnapshotList>('/snapshots')).snapshots.filter(({ shipped }) => shipped)).toEqual(
        [],
      );
    });

    it('estimates first, pays for an answer once, lists what changed, and scores new labels without a run', async () => {
      const [risky, calm] = await Promise.all([
        labelledDay('risky', GROOMING),
        labelledDay('calm', { kind: 'harmless', labelled_by: 'model' }),
      ]);
      const set = await aSet('Two days', { snapshot_ids: [risky, calm] });
      const versions = [
        await lab.saveVersion('Quiet', { model: 'vendor/new' }),
        await lab.saveVersion('Loud', { model: 'vendor/new' }),
      ];
      await system.provider.behave({
        rules: [answering('A day.', [aFinding('A secret', ['c1:2'])], 'Loud'), answering('A day.', [])],
      });
      const [first] = await estimate(set, versions);
      expect([first?.runs, first?.cost, (await system.provider.count()).count]).toEqual([2, undefined, 0]);

      await start(set, versions.slice(0, 1));
      expect(await scored(set, versions)).toMatchObject({ scored_days: 0, tables: [] });
      const [answered, due] = await estimate(set, versions);
      expect([answered, due]).toMatchObject([{ runs: 0 }, { runs: 2, priced_by: 'earlier_runs' }]);
      expect(due?.cost).toBeGreaterThan(0);
      await start(set, versions);
      const changed = async () =>
        (await scored(set, versions)).versions[1]?.changed_days
          .map(({ snapshot_id, verdict, reason }) => [snapshot_id, verdict, reason])
          .sort();
      expect(await changed()).toEqual(
        [
          [risky, 'better', 'Misses fewer incidents'],
          [calm, 'worse', 'More false alarms'],
        ].sort(),
      );

      await label(calm, GROOMING, 1);
      expect((await changed())?.map(([, verdict]) => verdict)).toEqual(['better', 'better']);
      expect([await start(set, versions), (await system.provider.count()).count]).toEqual([
        { batches: [] },
        4,
      ]);
      expect(await estimate(set, versions, true)).toMatchObject([{ runs: 2 }, { runs: 2 }]);
    });

    it("asks again after a stop or an outage, and lets a model's own failure stand", async () => {
      const set = await aSet('Failing', { shipped_day_ids: ['en-art-mentor'] });
      const versions = [await lab.saveVersion('Fails')];
      const due = async () => (await estimate(set, versions))[0]?.runs;
      await system.provider.behave({ rules: [{ action: 'hold' }] });
      expect(await start(set, versions)).toMatchObject({ batches: [{ runs: 1, ended: 0 }] });
      expect(await due()).toBe(0);
      await lab.ok(`${set}/runs/stop`, { method: 'POST' });
      expect([(await scored(set, versions)).scored_days, await due()]).toEqual([0, 1]);

      await system.provider.behave({ rules: [{ action: 'status', status: 401 }] });
      await start(set, versions);
      expect([(await scored(set, versions)).warnings, await due()]).toEqual([
        [expect.stringContaining('failed in transport or for its set-up')],
        1,
      ]);

      await system.provider.behave({ rules: [{ action: 'invalid_json' }] });
      await start(set, versions);
      expect([(await scored(set, versions)).versions[0]?.failures, await due()]).toMatchObject([
        [{ code: expect.stringContaining('model_output_invalid') as string }],
        0,
      ]);
    });

    it('scores the screen as one of the sides, free and without the provider', async () => {
      const set = await aSet('Screened', { shipped_day_ids: ['en-art-mentor'] });
      const { baselines = [] } = await lab.ok<PromptVersionList>('/versions');
      const screen = baselines.filter(({ flow }) => flow.startsWith('daily'));
      expect(await estimate(set, screen)).toMatchObject([{ runs: 1, cost: 0, priced_by: 'free' }]);
      await start(set, screen);
      expect(await scored(set, screen)).toMatchObject({ scored_days: 1, versions: [{ failures: [] }] });
      expect((await system.provider.count()).count).toBe(0);
    });

    it("keeps a tenant to its own sets, and erases the tenant's labels, memberships and set runs", async () => {
      const token = 'north-token';
      const { snapshot_id: own } = await lab.prepare({ ...aDay('northern', [{}]), tenant_id: 'north' });
      await label(own, GROOMING);
      const other = await labelledDay('southern', GROOMING);
      const mixed = await aSet('Mixed', { snapshot_ids: [own, other] });
      const northern = await aSet(
        'Northern',
        { snapshot_ids: [own], shipped_day_ids: ['en-art-mentor'] },
        token,
      );
      expect((await lab.ok<SetList>('/sets', { token })).sets).toMatchObject([{ name: 'Northern', size: 2 }]);
      expect((await lab.call(`${northern}/days`, { json: { snapshot_ids: [other] }, token })).status).toBe(
        404,
      );
      for (const { method, path, body } of SET_OPERATIONS.filter((one) => one.path.includes('{set_id}'))) {
        const json = body && (path.endsWith('days') ? {} : { version_ids: ['any'] });
        const url = path.replace('/sets/{set_id}', mixed).replace('{snapshot_id}', own);
        expect([path, (await lab.call(url, { method: method.toUpperCase(), json, token })).status]).toEqual([
          path,
          404,
        ]);
      }

      const version = await lab.saveVersion('Northern', {}, token);
      await system.provider.behave({ rules: [{ action: 'hold' }] });
      await lab.ok(`${northern}/runs`, { json: { version_ids: [version.version_id] }, token });
      await system.provider.waitForRequests(2);
      expect(await lab.ok('/tenants/erase', { json: { tenant_id: 'north' } })).toEqual({ snapshots: 2 });
      await system.waitFor('the calls to be dropped', async () => (await system.provider.count()).held === 0);

      const files = readdirSync(system.settings.CIS_PROMPT_LAB_DIRECTORY ?? '', {
        recursive: true,
        encoding: 'utf8',
      });
      const traces = [own, northern.slice('/sets/'.length), version.version_id];
      expect(files.filter((path) => path.endsWith('.gz') && traces.some((id) => path.includes(id)))).toEqual([
        `purged/${own}/mark.json.gz`,
      ]);
      expect(await lab.ok(mixed)).toMatchObject({ days: [{ snapshot: { snapshot_id: other } }] });
    });
  });
}
