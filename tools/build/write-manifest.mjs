import { readFile, writeFile } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import { basename, join } from 'node:path';

const packageOf = (specifier) => specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');

/** Gives the packages that a bundle imports or resolves, at their locked versions. */
export async function dependenciesOf(metafile, outdir) {
  const { packages } = JSON.parse(await readFile('package-lock.json', 'utf8'));
  const names = Object.values(metafile.outputs)
    .flatMap(({ imports }) => imports)
    .filter(({ external, path }) => external && !isBuiltin(path) && !path.startsWith('.'))
    .map(({ path }) => packageOf(path))
    .sort();
  const versionOf = (name) => {
    const locked = packages[`node_modules/${name}`];
    if (!locked) throw new Error(`${outdir} imports ${name}, which is not in package-lock.json`);
    return locked.version;
  };
  return Object.fromEntries(names.map((name) => [name, versionOf(name)]));
}

export async function writeManifest(metafile, outdir) {
  // It has no version, so that a release alone does not rebuild an image's dependency layer.
  const manifest = {
    name: `wardian-cis-${basename(outdir)}`,
    private: true,
    type: 'commonjs',
    scripts: { start: 'node main.js' },
    engines: { node: '>=24' },
    dependencies: await dependenciesOf(metafile, outdir),
  };
  await writeFile(join(outdir, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
}
