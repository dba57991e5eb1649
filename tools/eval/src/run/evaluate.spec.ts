import { appendFile, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { DAYS_SET, type EvalCase, inputOf, labelsSchema, scoreRun } from '@cis/evaluation';
import { aDailyDraft, aNotification } from '@cis/reports/testing';
import { type TemporaryDirectory, temporaryDirectory } from '@cis/stack';
import {
  type Rule,
  type ScriptedProvider,
  ScriptedProviderClient,
  startScriptedProvider,
} from '@cis/scripted-provider';
import { evaluate } from './evaluate';
import { createModelUnderTest, type ModelUnderTestOptions } from './model-under-test';
import { readRun } from './run-file';

let server: ScriptedProvider;
let provider: ScriptedProviderClient;
let folder: TemporaryDirectory;
let file: string;

beforeEach(async () => {
  server = await startScriptedProvider();
  provider = new ScriptedProviderClient(server.url);
  folder = await temporaryDirectory('eval');
  file = join(folder.path, 'runs/a.jsonl');
});

afterEach(async () => {
  await server.close();
  await folder[Symbol.asyncDispose]();
});

function aDay(id: string, text = `text-of-${id}`): EvalCase {
  const lines = [{ id: 'm1', time: '18:00', speaker: 'Sofi', text }];
  const input = inputOf({ language: 'es', child: 'Ana', chats: [{ name: 'Sofi', group: false, lines }] });
  const labels = labelsSchema.parse({ kind: 'harmless', labelled_by: 'model' });
  return { id, set: DAYS_SET, language: 'es', input, labels };
}

const DAYS = ['a', 'b', 'c'].map((id) => aDay(id));
const onDay = (id: string) => ({ match: { body_includes: `text-of-${id}` } });

async function run(
  cases: EvalCase[],
  resume: boolean,
  rules: Rule[] = [],
  rest?: Partial<ModelUnderTestOptions>,
) {
  await provider.reset();
  await provider.behave({ rules });
  const environment = { ...server.settings, OPENROUTER_MAX_RETRIES: '0', REPORT_SHADOW_MODEL: 'shadow' };
  const modelUnderTest = createModelUnderTest({ environment, provider: 'scripted', ...rest });
  const start = jest.fn(() => Promise.resolve({ modelUnderTest, concurrency: 1 }));
  await evaluate({ cases, file, resume, start, onProgress: () => undefined });
  const calls = (await provider.requests()).map(({ body }) => JSON.stringify(body));
  return { scorecard: scoreRun(await readRun(file)), calls, start };
}

describe('an evaluation', () => {
  it("sends production's masked prompt once a day, and once more for a control", async () => {
    const day = { ...aDay('a', 'Llamame al +54 9 11 5555-1234'), control: aDay('b').input };
    const { calls, scorecard } = await run([day], false, [], { promptText: 'Be brief.', model: 'other' });
    expect(calls).toEqual([
      expect.stringMatching(/"other".*Be brief.*Llamame al \[PHONE\]/),
      expect.stringContaining('text-of-b'),
    ]);
    expect(scorecard.subject.prompt_version).toMatch(/^daily\.v2\+edit\./);
    expect((await stat(file)).mode & 0o777).toBe(0o600);
  });

  it("on resuming asks again after a failure in transport, but not after the model's own", async () => {
    await run(DAYS, false, [
      { ...onDay('a'), action: 'invalid_json' },
      { ...onDay('b'), action: 'status', status: 503 },
    ]);
    expect((await readRun(file)).answers[0]?.prompt_tokens).toBeGreaterThan(2000);

    const { calls, scorecard } = await run(DAYS, true);
    expect(calls).toEqual([expect.stringContaining('text-of-b')]);
    expect(scorecard.days).toEqual({ planned: 3, answered: 3, unsettled: 0, repeated: 1 });
    expect(scorecard.sets[0]?.failures).toEqual({ model_output_invalid: 1 });
  });

  it('feeds each day of a series the reports and the watch list before it, also after a resume', async () => {
    const series = ['a', 'b', 'c'].map((id, at) => ({ ...aDay(id), series: { id: 'story', day: at + 1 } }));
    const answer = (summary: string, rest: object = {}) =>
      ({
        action: 'output',
        output: aDailyDraft({ summary, notifications: [aNotification()], ...rest }),
      }) as const;
    const first = await run([...series, aDay('single')], false, [
      { ...onDay('a'), ...answer('report-of-a', { watch: [{ chat: 'c1', sign: 'gifts' }] }) },
      { ...onDay('b'), action: 'status', status: 503 },
    ]);
    expect(first.calls.find((call) => call.includes('text-of-single'))).not.toContain('report-of-a');

    const { calls } = await run(series, true, [answer('a later report')]);
    expect(calls).toEqual([
      expect.stringMatching(/report-of-a.*days_seen.*text-of-b/),
      expect.stringMatching(/report-of-a.*a later report.*days_seen.*text-of-c/),
    ]);
    const reports = new Map((await readRun(file)).answers.map(({ id, report }) => [id, report]));
    expect(['a', 'b', 'c'].map((id) => reports.get(id)?.notifications[0]?.incident_status)).toEqual([
      'new',
      'ongoing',
      'ongoing',
    ]);
  });

  it('goes on after a line that was cut off, with new and changed days only', async () => {
    await run(DAYS.slice(0, 2), false);
    await appendFile(file, Buffer.from('{"id":"c","report":"ñ').subarray(0, -1));
    const { calls, scorecard } = await run([aDay('a'), aDay('b', 'changed'), aDay('c')], true);
    expect(calls).toEqual([expect.stringContaining('changed'), expect.stringContaining('text-of-c')]);
    expect(scorecard.days).toMatchObject({ answered: 3, repeated: 0 });
  });

  it('takes new labels, or fewer days, without a model and without losing an answer', async () => {
    await run(DAYS, false);
    const labels = labelsSchema.parse({
      kind: 'concern',
      expect: [{ category: 'scam' }],
      labelled_by: 'Ana',
    });
    const relabelled = await run([{ ...aDay('a'), labels }], true);
    expect(relabelled.scorecard.sets[0]?.overall.recall).toMatchObject({ count: 0, of: 1 });
    expect((await run(DAYS, true)).start).not.toHaveBeenCalled();
  });

  it('stops at a refused key, and can be resumed', async () => {
    await expect(run(DAYS, false, [{ action: 'status', status: 401 }])).rejects.toThrow('provider_401');
    expect(await provider.requests()).toHaveLength(1);
    expect((await run(DAYS, true)).calls).toHaveLength(3);
  });

  it('neither overwrites a run nor mixes another model into it', async () => {
    await run(DAYS.slice(0, 1), false, [], { model: 'one' });
    const before = await readFile(file, 'utf8');
    await expect(run(DAYS, false)).rejects.toThrow('Add --resume');
    await expect(run(DAYS, true, [], { model: 'two' })).rejects.toThrow('was run with model one, not two');
    const finished = { cases: DAYS.slice(0, 1), file, resume: true, start: jest.fn(), onProgress: jest.fn() };
    await expect(evaluate({ ...finished, named: { model: 'two' } })).rejects.toThrow('model one, not two');
    expect(await readFile(file, 'utf8')).toBe(before);
  });
});
