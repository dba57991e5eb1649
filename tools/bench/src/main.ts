import 'reflect-metadata';
import { readdirSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { basename } from 'node:path';
import { workspacePath } from '@cis/stack';
import { program } from 'commander';
import type { Benchmark, Measurement } from './benchmark';

const NAMES = readdirSync(workspacePath('tools/bench/src/benchmarks')).map((file) => basename(file, '.ts'));

const rounded = (value: number) => Number(value.toPrecision(3));

function describe({ name, unit, value, baseline, target = {} }: Measurement): string {
  const { atMost = Infinity, atLeast = 0 } = target;
  const ratio = value / baseline.value;
  const bound = atLeast > 0 ? `at least ${atLeast}` : `at most ${atMost}`;
  const verdict =
    atLeast > 0 || atMost < Infinity
      ? `; target ${bound}: ${ratio <= atMost && ratio >= atLeast ? 'met' : 'MISSED'}`
      : '';
  return `  ${name}: ${rounded(value)} ${unit}\n    ${rounded(ratio)} × ${baseline.name} (${rounded(baseline.value)} ${unit})${verdict}`;
}

async function runAll(names: string[]): Promise<void> {
  const unknown = names.find((name) => !NAMES.includes(name));
  if (unknown) program.error(`There is no benchmark "${unknown}". Choose from: ${NAMES.join(', ')}`);
  console.log(
    `${cpus().length} × ${cpus()[0]?.model ?? 'CPU'}, Node ${process.version}, load ${rounded(loadavg()[0] ?? 0)}`,
  );
  for (const name of names.length > 0 ? names : NAMES) {
    // The bundler includes every file that this pattern can name.
    const { benchmark } = (await import(`./benchmarks/${name}.ts`)) as { benchmark: Benchmark };
    console.log(`\n${benchmark.title} (${name})`);
    for (const measurement of await benchmark.run()) console.log(describe(measurement));
  }
}

void program
  .name('npm run bench --')
  .argument('[names...]', `the benchmarks to run, of: ${NAMES.join(', ')}`)
  .action(runAll)
  .parseAsync();
