// Behind every npm script: gets the toolchain, builds what the command needs, and runs it.
// It runs before anything is installed, so it has no dependencies and works on Node 18.
import { join } from 'node:path';
import { build, ensureToolchain, runInCheckout } from './checkout.mjs';
import { main, ROOT, run, runBundle, Stop } from './child.mjs';

const BENCH = join(ROOT, 'dist/tools/bench/main.js');
const CHAOS = join(ROOT, 'dist/tools/chaos/main.js');

// Paths among the arguments are relative to where npm was called.
const cwd = process.env.INIT_CWD ?? process.cwd();
const cis = (args) => runInCheckout(args, cwd);
const runBuilt = (file, args) => runBundle(file, args, { cwd, nodeOptions: ['--enable-source-maps'] });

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

await main(async ([name, ...args]) => {
  if (!Object.hasOwn(commands, name))
    throw new Stop(2, `Usage: run.mjs ${Object.keys(commands).join(' | ')}`);
  await ensureToolchain();
  await commands[name](args);
});
