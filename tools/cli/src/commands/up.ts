import { fork } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { lock } from 'proper-lockfile';
import { exit } from '../exit';
import { STACK_DIRECTORY, STACK_ENV_FILE, stackIsRunning } from '../local/control';
import { supervise } from '../local/supervisor';

const LOG_DIRECTORY = join(STACK_DIRECTORY, 'logs');
const RELAY_INTERVAL_MS = 200;
const WAIT_FOR_OTHER_UP = { forever: true, minTimeout: 300, maxTimeout: 300 };

interface UpOptions {
  scripted: boolean;
  json: boolean;
  supervisor: boolean;
}

/** Shows what is added to a file until the returned function is called. */
function relay(file: string): () => void {
  let shownBytes = 0;
  const show = () => {
    const added = readFileSync(file).subarray(shownBytes);
    shownBytes += added.length;
    process.stderr.write(added);
  };
  const timer = setInterval(show, RELAY_INTERVAL_MS);
  return () => {
    clearInterval(timer);
    show();
  };
}

/** Gives the supervisor's exit code if it ends before it is ready. Until then it stops when this process does. */
async function startSupervisor(scripted: boolean): Promise<number | undefined> {
  const logFile = join(LOG_DIRECTORY, 'supervisor.log');
  const log = openSync(logFile, 'w');
  const supervisor = fork(__filename, ['up', '--supervisor', ...(scripted ? ['--scripted'] : [])], {
    detached: true,
    stdio: ['ignore', log, log, 'ipc'],
  });
  closeSync(log);
  return Promise.race([
    once(supervisor, 'message').then(() => undefined),
    once(supervisor, 'exit').then(() => supervisor.exitCode ?? 1),
  ]).finally(relay(logFile));
}

async function describeStack(alreadyRunning: boolean, json: boolean): Promise<string> {
  const addressLines = (await readFile(STACK_ENV_FILE, 'utf8')).match(
    /^(KAFKA_BOOTSTRAP_SERVERS|TEMPORAL_ADDRESS|FLOW_ARTIFACTS_ENDPOINT|(ANALYZE_API|PROMPT_LAB|SCRIPTED_PROVIDER)_URL)=.+$/gm,
  );
  const addresses = (addressLines ?? []).map((line) => line.split('=', 2) as [string, string]);
  if (json) {
    const files = { env_file: STACK_ENV_FILE, logs: LOG_DIRECTORY };
    return JSON.stringify({
      already_running: alreadyRunning,
      ...files,
      addresses: Object.fromEntries(addresses),
    });
  }
  const rows = [...addresses, ['Settings and secrets', STACK_ENV_FILE], ['Logs', LOG_DIRECTORY]] as const;
  return [
    alreadyRunning
      ? 'CIS was already running, and keeps the settings that it started with.'
      : 'CIS is running.',
    ...rows.map(([name, value]) => `  ${name.padEnd(25)}${value}`),
    'Stop it with: npm run down',
  ].join('\n');
}

async function up({ scripted, json, supervisor }: UpOptions): Promise<void> {
  if (supervisor) return supervise({ scripted });

  await mkdir(LOG_DIRECTORY, { recursive: true, mode: 0o700 });
  const unlock = await lock(STACK_DIRECTORY, { stale: 20_000, retries: WAIT_FOR_OTHER_UP });
  try {
    const alreadyRunning = await stackIsRunning();
    const failure = alreadyRunning ? undefined : await startSupervisor(scripted);
    if (failure === undefined) console.log(await describeStack(alreadyRunning, json));
    else await exit(failure);
  } finally {
    await unlock();
  }
}

export const upCommand = new Command('up')
  .description('Start the whole system in the background, and write its settings to .cis/stack.env.')
  .option('--scripted', 'use the scripted provider in place of a model', false)
  .option('--json', 'print the addresses as JSON', false)
  .addOption(new Option('--supervisor').default(false).hideHelp())
  .action(up);
