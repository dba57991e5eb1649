import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { answerCiting } from '@cis/e2e/reports';
import type { Comparison, Scorecard } from '@cis/eval';
import { ScriptedProviderClient, startScriptedProvider } from '@cis/scripted-provider';
import { temporaryDirectory, type TemporaryDirectory, workspacePath } from '@cis/stack';

let folder: TemporaryDirectory;
beforeAll(async () => {
  folder = await temporaryDirectory('eval');
});
afterAll(() => folder[Symbol.asyncDispose]());

async function cisEval(commandLine: string, env: Record<string, string> = {}) {
  const args = [workspacePath('dist/tools/dev-cli/main.js'), 'eval', ...commandLine.split(' ')];
  const child = spawn(process.execPath, args, { cwd: folder.path, env: { CIS_HOME: folder.path, ...env } });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, exitCode: child.exitCode };
}

describe('cis eval', () => {
  it('runs every shipped day on the scripted provider, and says everywhere that this is no quality figure', async () => {
    const { stdout, stderr, exitCode } = await cisEval('--scripted --out all.jsonl');
    expect(exitCode).toBe(0);
    expect(stderr).toMatch(/\[(\d{2,})\/\1\]/);
    expect(stdout).toMatch(/^SCRIPTED PROVIDER.*Recall +0\.0% .* 100\.0% +0\.0%.*no quality figures\.\n$/s);
    expect(await readFile(join(folder.path, 'all.html'), 'utf8')).toContain('no quality figures');
    expect(await readFile(join(folder.path, 'all.jsonl'), 'utf8')).toContain('"provider":"scripted"');
  });

  it('finishes a broken run on a configured provider, and compares it with an edited prompt', async () => {
    const server = await startScriptedProvider();
    try {
      const provider = new ScriptedProviderClient(server.url);
      const env = { ...server.settings, OPENROUTER_MAX_RETRIES: '0' };
      const days = '--category grooming --sample 6 --json';
      await provider.behave({
        rules: [
          { action: 'status', status: 503, times: 1 },
          { match: { body_includes: 'Suspect everyone.' }, action: 'output', output: answerCiting('c1:1') },
        ],
      });
      const broken = await cisEval(`${days} --out before.jsonl`, env);
      expect(broken.exitCode).toBe(5);
      expect((JSON.parse(broken.stdout) as Scorecard).days).toMatchObject({ answered: 6, unsettled: 1 });
      const ungated = await cisEval('--compare before.jsonl before.jsonl');
      const gated = await cisEval('--compare before.jsonl before.jsonl --fail-if-worse');
      expect([ungated.exitCode, gated.exitCode]).toEqual([0, 5]);
      expect(gated.stderr).toContain('before.jsonl is unfinished: 1 of its 6 days');
      expect((await cisEval(`${days} --out before.jsonl --resume`, env)).exitCode).toBe(0);

      await writeFile(join(folder.path, 'mine.md'), 'Suspect everyone.');
      await cisEval(`${days} --prompt mine.md --model other --out after.jsonl`, env);
    } finally {
      await server.close();
    }

    const { stdout } = await cisEval('--compare before.jsonl after.jsonl --json');
    const { after, sets, quality_figures } = JSON.parse(stdout) as Comparison;
    expect([after.subject.model, quality_figures]).toEqual(['other', false]);
    expect(after.subject.prompt_version).toMatch(/^daily\.v2\+edit\./);
    expect(sets[0]?.by_category.grooming?.recall).toMatchObject({
      before: 0,
      after: 1,
      difference: { p: 2 / 64, verdict: 'better' },
    });
  });

  // These take the two runs of the test above.
  it.each([
    ['--show before.jsonl --fail-under recall=0.9', 7, 'Gate failed. days: recall is 0.000, under 0.9.'],
    ['--show after.jsonl --fail-under recall=0.9', 0, ''],
    ['--compare after.jsonl before.jsonl --fail-if-worse', 7, 'Gate failed. days: recall is worse.'],
    ['--compare after.jsonl after.jsonl --fail-if-worse', 0, ''],
    ['--compare before.jsonl after.jsonl --fail-under recall=0.9', 2, 'cannot be used with'],
  ])('as the gate %s exits with %d', async (commandLine, code, message) => {
    const { exitCode, stderr } = await cisEval(commandLine);
    expect([exitCode, stderr]).toEqual([code, expect.stringContaining(message)]);
  });

  it('refuses a faulty day before it starts a model', async () => {
    await writeFile(join(folder.path, 'bad.yml'), '- id: mine\n  language: fr\n');
    const { stderr, exitCode } = await cisEval('--days bad.yml');
    expect(exitCode).toBe(2);
    expect(stderr).toContain('bad.yml: mine: language: Invalid option');
  });
});
