import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT, runStep, Stop } from './child.mjs';

/** The npm package holds the sources too, but not what it takes to develop them. */
export const IS_CHECKOUT = existsSync(join(ROOT, 'nx.json'));
const USER_DATA = process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share');
export const HOME = resolve(
  process.env.CIS_HOME?.trim() || (IS_CHECKOUT ? join(ROOT, '.cis') : join(USER_DATA, 'wardian-cis')),
);
const NODE_PREFIX = join(HOME, 'conda', 'node');
const NODE_MARKER = join(NODE_PREFIX, '.installed');
// npm on an old Node leaves out the optional packages that ask for a newer one.
const OWN_NODE_MARKER = join(ROOT, 'node_modules', '.installed-with-own-node');
const LOCK_STALE_MS = 15_000;

/** Jest can load ES modules from CommonJS from 24.9 on. */
function runningNodeIsRecent() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  return major > 24 || (major === 24 && minor >= 9);
}

function findPackageManager() {
  const { MAMBA_EXE, CONDA_EXE } = process.env;
  const found = ['micromamba', MAMBA_EXE, 'mamba', 'conda', CONDA_EXE].find(
    (command) => command && spawnSync(command, ['--version']).status === 0,
  );
  if (found) return found;
  throw new Stop(
    1,
    'micromamba is needed to install Node 24 and the local servers (mamba or conda will also do). Get it with ' +
      '"brew install micromamba", or see https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html',
  );
}

/** One set-up at a time. The holder keeps touching the lock, so that of a killed one goes stale. */
export async function exclusively(work) {
  const lock = join(HOME, 'bootstrap.lock');
  mkdirSync(HOME, { recursive: true });
  for (let tries = 0; ; tries++) {
    try {
      writeFileSync(lock, '', { flag: 'wx' });
      break;
    } catch (error) {
      if (error.code !== 'EEXIST') throw error;
    }
    if (tries === 4) console.error('Waiting for another set-up');
    if (Date.now() - statSync(lock, { throwIfNoEntry: false })?.mtimeMs > LOCK_STALE_MS)
      rmSync(lock, { force: true });
    await sleep(500);
  }
  const touching = setInterval(() => utimesSync(lock, new Date(), new Date()), LOCK_STALE_MS / 5);
  try {
    return await work();
  } finally {
    clearInterval(touching);
    rmSync(lock, { force: true });
  }
}

/** Puts a recent Node, and the project's own programs, first on PATH. */
export async function ensureNode() {
  const node = runningNodeIsRecent() ? process.execPath : join(NODE_PREFIX, 'bin', 'node');
  if (!runningNodeIsRecent() && !existsSync(NODE_MARKER)) {
    const create = ['create', '--yes', '--prefix', NODE_PREFIX, '--override-channels', '-c', 'conda-forge'];
    rmSync(NODE_PREFIX, { recursive: true, force: true });
    await runStep('Installing Node 24 from conda-forge (first run only)', findPackageManager(), [
      ...create,
      'nodejs=24',
    ]);
    writeFileSync(NODE_MARKER, '');
  }
  process.env.PATH = [dirname(node), join(ROOT, 'node_modules', '.bin'), process.env.PATH].join(delimiter);
}

/** Compares the lock file with npm's own record of what it installed. */
function packagesMatchLockFile() {
  const read = (file) => JSON.parse(readFileSync(join(ROOT, file), 'utf8')).packages;
  const record = 'node_modules/.package-lock.json';
  if (!existsSync(join(ROOT, record))) return false;
  const installed = read(record);
  return Object.entries(read('package-lock.json')).every(
    ([path, wanted]) =>
      path === '' || (path in installed ? installed[path].version === wanted.version : wanted.optional),
  );
}

export async function ensurePackages() {
  if (packagesMatchLockFile() && (runningNodeIsRecent() || existsSync(OWN_NODE_MARKER))) return;
  await runStep('Installing the npm packages', 'npm', [
    'ci',
    '--include=dev',
    '--no-audit',
    '--loglevel=http',
  ]);
  writeFileSync(OWN_NODE_MARKER, '');
}

/** `--json` may stand before the command's name. */
export const commandOf = (args) => args.find((argument) => argument !== '--json');

/** Whether a command line of `cis` runs the apps. `doctor` runs their checks of the settings. */
export function needsApps(args) {
  return (
    ['demo', 'up', 'doctor', 'rollout'].includes(commandOf(args)) &&
    !args.includes('--help') &&
    !args.includes('-h')
  );
}

/** Empty for a file that is not there. */
export function textOf(file) {
  return existsSync(file) ? readFileSync(file, 'utf8') : '';
}
