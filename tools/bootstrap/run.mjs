// Behind every npm script: gets the toolchain, builds what the command needs, and runs it.
// It runs before anything is installed, so it has no dependencies and works on Node 18.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run, runStep, Stop } from './child.mjs';
import { ensureNode, ensurePackages, exclusively } from './toolchain.mjs';

const CLI = join(ROOT, 'dist/tools/cli/main.js');
const BENCH = join(ROOT, 'dist/tools/bench/main.js');
const CHAOS = join(ROOT, 'dist/tools/chaos/main.js');
const COMMANDS_THAT_RUN_APPS = ['demo', 'up'];

function build(...selection) {
  return exclusively(() =>
    runStep('Building', 'nx', ['run-many', '--target=build', '--outputStyle=static', ...selection]),
  );
}

function runBuilt(file, args) {
  return run('node', ['--enable-source-maps', file, ...args], {
    // Paths among the arguments are relative to where npm was called.
    cwd: process.env.INIT_CWD ?? process.cwd(),
    // The channel closes when this process is killed, which tells the program to stop too.
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
  });
}

async function cis(args) {
  if (COMMANDS_THAT_RUN_APPS.includes(args[0])) await build();
  // Stopping must work even while the sources do not compile.
  else if (args[0] !== 'down' || !existsSync(CLI)) await build('--projects=cli');
  await runBuilt(CLI, args);
}

const commands = {
  cis,
  demo: (args) => cis(['demo', ...args]),
  up: (args) => cis(['up', ...args]),
  down: (args) => cis(['down', ...args]),
  nx: (args) => run('nx', args),
  async bench(args) {
    await build();
    await runBuilt(BENCH, args);
  },
  async chaos(args) {
    await build();
    await runBuilt(CHAOS, args);
  },
  async test(args) {
    if (args.length > 0) {
      await build();
      const NODE_OPTIONS = '--experimental-vm-modules';
      return run('jest', ['--runInBand', ...args], { env: { ...process.env, NODE_OPTIONS } });
    }
    await run('nx', ['run-many', '--targets=format-check,lint,typecheck,test-unit', '--outputStyle=static']);
    await build();
    // Alone, since the system tests run several processes of their own.
    return run('nx', ['run', 'workspace:test-system', '--outputStyle=stream-without-prefixes']);
  },
};

try {
  const [name, ...args] = process.argv.slice(2);
  if (!Object.hasOwn(commands, name))
    throw new Stop(2, `Usage: run.mjs ${Object.keys(commands).join(' | ')}`);
  await exclusively(async () => {
    await ensureNode();
    await ensurePackages();
  });
  await commands[name](args);
} catch (error) {
  if (!(error instanceof Stop)) throw error;
  if (error.message) console.error(error.message);
  process.exitCode = error.exitCode;
}
