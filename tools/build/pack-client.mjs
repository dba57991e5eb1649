// Builds @wardian/cis-client, and packs it into a file that npm can install or publish. Prints that file's path.
// Usage: pack-client.mjs [folder], by default dist/packages
import { execFileSync } from 'node:child_process';
import { cp, readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { NODE_BUNDLE } from './node-bundle.mjs';
import { writeDeclarations } from './write-declarations.mjs';
import { dependenciesOf } from './write-manifest.mjs';

const ENTRY = 'libs/client/src/index.ts';
const destination = resolve(process.argv[2] ?? 'dist/packages');
const folder = join(destination, 'cis-client');

await rm(folder, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: [ENTRY],
  outfile: join(folder, 'index.js'),
  ...NODE_BUNDLE,
  tsconfig: 'tsconfig.base.json',
});
const types = await writeDeclarations(ENTRY, folder);

// Both module systems load one copy, so that `instanceof` holds in a program that uses both.
await writeFile(join(folder, 'index.mjs'), "export * from './index.js';\n");
for (const name of ['index.d.ts', 'index.d.mts'])
  await writeFile(join(folder, name), `export * from '${types}';\n`);

// The Kafka library patches kafkajs's decoders and codecs, which would break a program's own use of a shared copy.
await cp('node_modules/kafkajs', join(folder, 'node_modules/kafkajs'), { recursive: true });

const { version, license } = JSON.parse(await readFile('package.json', 'utf8'));
const manifest = {
  name: '@wardian/cis-client',
  version,
  description: "Signs and sends requests to Wardian's Content Intelligence Service, and verifies its answers",
  license,
  type: 'commonjs',
  main: './index.js',
  types: './index.d.ts',
  exports: { '.': { import: './index.mjs', require: './index.js' }, './package.json': './package.json' },
  engines: { node: '>=24' },
  dependencies: await dependenciesOf(metafile, folder),
  bundleDependencies: ['kafkajs'],
  publishConfig: { access: 'restricted' },
};
await writeFile(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);

const packed = execFileSync('npm', ['pack', '--silent', '--pack-destination', destination], { cwd: folder });
console.log(join(destination, String(packed).trim()));
