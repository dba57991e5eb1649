import { join } from 'node:path';
import { startProcess, temporaryDirectory, workspacePath } from '@cis/stack';

/** A run waits two minutes for what is missing before it names it. */
const TIMEOUT_MS = 360_000;

async function chaos(directory: string, ...args: string[]) {
  const run = startProcess({
    name: 'chaos',
    command: process.execPath,
    args: [workspacePath('dist/tools/chaos/main.js'), '--out', directory, ...args],
    logFile: join(directory, 'chaos.log'),
  });
  const { code } = await run.exited;
  return { code, output: run.output() };
}

describe('npm run chaos', () => {
  it(
    'finds nothing lost under one fault of each type',
    async () => {
      await using folder = await temporaryDirectory('chaos');
      const { code, output } = await chaos(folder.path, '--seed=1', '--requests=200', '--faults=9');

      expect(output).toContain('No violation.');
      expect(output).toMatch(/^Requests +200: \d+ cancelled, \d+ completed/m);
      expect(output).toMatch(/^Faults +9:/m);
      expect(output).toMatch(/^Workflows .* ProcessSplitConversationReport/m);
      expect(output).toMatch(/^Model calls .* image_description/m);
      expect(code).toBe(0);
    },
    TIMEOUT_MS,
  );

  it(
    'fails on brokers that commit early, and again on the saved history',
    async () => {
      await using folder = await temporaryDirectory('chaos');
      const run = await chaos(folder.path, '--seed=1', '--requests=10', '--faults=0', '--commit-early');
      const recheck = await chaos(folder.path, '--check', join(folder.path, 'history.json'));

      expect(run.output.match(/^VIOLATED \w+/gm)).toEqual(['VIOLATED commit_after_result']);
      expect(run.output).toContain(recheck.output);
      expect([run.code, recheck.code]).toEqual([1, 1]);
    },
    TIMEOUT_MS,
  );
});
