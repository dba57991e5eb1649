// Copies a built project to dist/packages/<name>, with a lock file of its own.
// Usage: package.mjs <project root> [--without=<packages that only code which will not run there imports>]
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';

const {
  positionals: [projectRoot],
  values: { without },
} = parseArgs({ allowPositionals: true, options: { without: { type: 'string', default: '' } } });
const folder = join('dist/packages', basename(projectRoot));

rmSync(folder, { recursive: true, force: true });
cpSync(join('dist', projectRoot), folder, { recursive: true });
cpSync('package-lock.json', join(folder, 'package-lock.json'));

const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
for (const name of without.split(',')) delete manifest.dependencies[name];
writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);

// npm drops from the lock file all that this package.json does not reach.
const prune = ['install', '--package-lock-only', '--offline', '--ignore-scripts', '--no-audit', '--no-fund'];
execFileSync('npm', [...prune, '--omit-lockfile-registry-resolved', '--loglevel=error'], {
  cwd: folder,
  stdio: ['ignore', 'ignore', 'inherit'],
});
