import 'reflect-metadata';
import type { Benchmark } from '../benchmark';
import { describeMeasurement } from '../describe';

async function run(name: string): Promise<void> {
  // The bundler includes every file that this pattern can name.
  const { benchmark } = (await import(`../benchmarks/${name}.ts`)) as { benchmark: Benchmark };
  console.log(`\n${benchmark.title} (${name})`);
  for (const measurement of await benchmark.run()) console.log(describeMeasurement(measurement));
  console.log(`  Took ${Math.round(process.uptime())} s.`);
}

// Whatever this process started ends with it.
process.once('disconnect', () => process.exit(1));

run(String(process.argv[2])).then(
  () => process.exit(),
  (error: unknown) => {
    console.error(
      '  FAILED:',
      error instanceof Error && !(error instanceof SuppressedError) ? error.stack : error,
    );
    process.exit(1);
  },
);
