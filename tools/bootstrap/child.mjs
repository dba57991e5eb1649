import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const FORWARDED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];
const PROGRESS_INTERVAL_MS = 5000;

/** Ends the script with this exit code, after the message if there is one. */
export class Stop extends Error {
  constructor(exitCode, message = '') {
    super(message);
    this.exitCode = exitCode;
  }
}

function finished(child) {
  let received;
  const forward = (signal) => child.kill((received = signal));
  for (const signal of FORWARDED_SIGNALS) process.on(signal, forward);
  return new Promise((resolve, reject) => {
    child.once('error', reject);
    child.once('exit', (code, signal) => {
      // An interrupted step may exit with 0, and the next one must not start.
      const interruption = signal ?? (code === 0 ? received : undefined);
      resolve({ exitCode: interruption ? 128 + constants.signals[interruption] : code, received });
    });
  }).finally(() => {
    for (const signal of FORWARDED_SIGNALS) process.off(signal, forward);
  });
}

/** Runs a program on this terminal, passing signals down and a failure's exit code up. */
export async function run(command, args, options = {}) {
  const { exitCode } = await finished(spawn(command, args, { cwd: ROOT, stdio: 'inherit', ...options }));
  if (exitCode !== 0) throw new Stop(exitCode);
}

/** Runs a bundle on the Node that is first on PATH. Without the `--`, Node takes an `--env-file` for its own. */
export function runBundle(file, args, { cwd, nodeOptions = [] }) {
  // The channel closes when this process is killed, which tells the program to stop too.
  return run('node', [...nodeOptions, '--', file, ...args], {
    cwd,
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
  });
}

/** Runs a script's work, and ends with a Stop's message and exit code. */
export async function main(work) {
  try {
    await work(process.argv.slice(2));
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    const { message, exitCode } = error;
    if (message) console.error(message);
    if (message && process.argv.includes('--json'))
      console.log(JSON.stringify({ error: 'setup_failed', message }));
    process.exitCode = exitCode;
  }
}

/** Runs a set-up step with progress on stderr. Its full output is shown only if it fails. */
export async function runStep(label, command, args, cwd = ROOT) {
  console.error(label);
  const child = spawn(command, args, { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => (output += text));
  }

  const startedAt = Date.now();
  const progress = setInterval(() => {
    const latest = output.trimEnd().split('\n').at(-1).replace(/\s+/g, ' ').slice(0, 90);
    console.error(`  ${Math.round((Date.now() - startedAt) / 1000)} s ${latest}`);
  }, PROGRESS_INTERVAL_MS);
  const { exitCode, received } = await finished(child).finally(() => clearInterval(progress));
  if (exitCode !== 0) throw new Stop(exitCode, received ? '' : `${output}\nThis step failed: ${label}`);
}
