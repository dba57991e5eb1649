import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { workspacePath } from '@cis/stack';

const TEMPLATE = parseEnv(readFileSync(workspacePath('deploy/production.env'), 'utf8'));
const APPS = readdirSync(workspacePath('apps')).filter((name) => !name.includes('.'));

function check(app: string, env: NodeJS.ProcessEnv) {
  const main = workspacePath('dist/apps', app, 'main.js');
  return spawnSync(process.execPath, [main, '--check-settings'], { env, encoding: 'utf8' });
}

describe('the production settings', () => {
  it('start nothing without a key for the payload codec', () => {
    const { status, stdout } = check('orchestration-worker', TEMPLATE);

    expect(status).toBe(78);
    expect(stdout).toContain('TEMPORAL_PAYLOAD_KEYS');
  });

  it("pass every app's checks once filled in, with one capabilities digest", () => {
    const filledIn = Object.entries(TEMPLATE).map(([name, value]) => [
      name,
      value && value !== 'REPLACE_ME' ? value : `key-1:${'k'.repeat(64)}`,
    ]);
    const answers = APPS.map((app) => check(app, Object.fromEntries(filledIn) as NodeJS.ProcessEnv).stdout);

    expect([...new Set(answers)]).toEqual([
      expect.stringMatching(/^\{"capabilities_digest":"[0-9a-f]{64}"\}\n$/),
    ]);
  });
});
