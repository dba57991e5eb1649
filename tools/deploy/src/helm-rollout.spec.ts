import { spawnSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { temporaryDirectory, workspacePath } from '@cis/stack';

/** Stands in for both programs. It notes each call, and fails the one whose number is given. */
const PROGRAM = `#!/bin/sh
echo "\${0##*/} $*" >>calls
[ "$(wc -l <calls)" -ne "$FAILING_CALL" ] || exit 1
if [ "\${0##*/}" = kubectl ] && rm draining 2>/dev/null; then echo pod/broker; fi`;

async function rollOut(failingCall = 0, { draining = false } = {}) {
  await using folder = await temporaryDirectory('helm-rollout');
  for (const name of ['helm', 'kubectl']) await writeFile(join(folder.path, name), PROGRAM, { mode: 0o755 });
  if (draining) await writeFile(join(folder.path, 'draining'), '');
  const { status } = spawnSync(
    workspacePath('deploy/helm/rollout.sh'),
    ['wardian', 'cis', '-f', 'new.yaml'],
    {
      cwd: folder.path,
      env: { PATH: `${folder.path}:/usr/bin:/bin`, FAILING_CALL: String(failingCall) },
    },
  );
  const calls = (await readFile(join(folder.path, 'calls'), 'utf8')).trim().split('\n');
  const steps = calls.map((call) => {
    const phase = /rollout\.phase=(\w+)/.exec(call)?.[1];
    return phase ? `${phase} ${call.includes('-f new.yaml') ? 'new' : 'old'}` : call.split(' ')[1];
  });
  return { status, steps };
}

const STEPS = ['template', 'quiesced old', 'closed old', 'get', 'closed old', 'replacing new', 'serving new'];

describe('the rollout script for Helm', () => {
  it('counts twice under the old values, with the launchers gone in between, and only then replaces', async () => {
    expect(await rollOut(0, { draining: true })).toEqual({ status: 0, steps: STEPS.toSpliced(3, 0, 'get') });
  });

  it('changes nothing when the new values do not render', async () => {
    expect(await rollOut(1)).toEqual({ status: 1, steps: ['template'] });
  });

  it.each([3, 4, 5, 6])('stops every app when its call %i proves no zero', async (call) => {
    expect(await rollOut(call)).toEqual({ status: 1, steps: [...STEPS.slice(0, call), 'stopped old'] });
  });

  it('puts the marker back when the new release does not come up', async () => {
    expect(await rollOut(7)).toEqual({ status: 5, steps: [...STEPS, 'quiesced new'] });
  });
});
