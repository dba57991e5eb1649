import { join } from 'node:path';
import { build } from 'esbuild';

// The slow spec looks at what npm installs. This one is quick, and names the file to mend.
it('loads neither Nest nor Temporal', async () => {
  const { metafile } = await build({
    absWorkingDir: join(__dirname, '../../..'),
    entryPoints: ['libs/client/src/index.ts'],
    tsconfig: 'tsconfig.base.json',
    bundle: true,
    packages: 'external',
    platform: 'node',
    write: false,
    metafile: true,
  });
  const imports = Object.entries(metafile.inputs).flatMap(([file, input]) =>
    input.imports.map(({ path }) => `${file} imports ${path}`),
  );
  expect(imports).toContain('libs/kafka/src/client/kafka-client.ts imports kafkajs');
  // Behind a library's `core` entry point, import `@cis/runtime/core` in place of `@cis/runtime`.
  expect(imports.filter((line) => line.endsWith(' libs/runtime/src/index.ts'))).toEqual([]);
  const loaded = Object.values(metafile.outputs).flatMap((output) => output.imports.map(({ path }) => path));
  expect(loaded.filter((name) => /^@(?:nestjs|temporalio)\//.test(name))).toEqual([]);
});
