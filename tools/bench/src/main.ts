import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { basename, join } from 'node:path';
import { workspacePath } from '@cis/stack';
import { program } from 'commander';
import { rounded } from './describe';

const NAMES = readdirSync(workspacePath('tools/bench/src/benchmarks'))
  .filter((file) => file.endsWith('.ts'))
  .map((file) => basename(file, '.ts'));

/** In a process of its own, so that neither its crash nor its heap reaches the next one. */
async function succeeds(name: string): Promise<boolean> {
  const exit = await once(fork(join(__dirname, 'run-benchmark.js'), [name]), 'exit');
  return exit[0] === 0;
}

async function runAll(names: string[]): Promise<void> {
  const unknown = names.find((name) => !NAMES.includes(name));
  if (unknown) program.error(`There is no benchmark "${unknown}". Choose from: ${NAMES.join(', ')}`);
  console.log(
    `${cpus().length} × ${cpus()[0]?.model ?? 'CPU'}, Node ${process.version}, load ${rounded(loadavg()[0] ?? 0)}`,
  );
  const failed: string[] = [];
  for (const name of names.length > 0 ? names : NAMES) if (!(await succeeds(name))) failed.push(name);
  if (failed.length > 0) program.error(`\nThese benchmarks failed: ${failed.join(', ')}`);
}

// The channel closes when npm's script is killed.
process.once('disconnect', () => process.exit(1));

void program
  .name('npm run bench --')
  .argument('[names...]', `the benchmarks to run, of: ${NAMES.join(', ')}`)
  .action(runAll)
  .parseAsync()
  .then(() => process.exit());
