// Bundles one project into dist/<project root>. Packages stay external, and its package.json names them.
// Entry points: src/main.ts, and each src/entries/*.ts (code that runs in a thread or child process).
// A project with src/workflows.ts also gets that file as a Temporal workflow bundle.
// With --fuzz-entries, the apps' *.fuzz.ts files are entry points too, since no tool may import an app.
import { existsSync } from 'node:fs';
import { glob, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { transformFile } from '@swc/core';
import { build } from 'esbuild';
import { bundlePage } from './bundle-page.mjs';
import { NODE_BUNDLE } from './node-bundle.mjs';
import { writeManifest } from './write-manifest.mjs';

const TSCONFIG = resolve('tsconfig.base.json');
// Temporal's SDK takes a failure converter only as the path of a file.
const FAILURE_CONVERTER = resolve('libs/temporal-connection/src/failure-converter.ts');
// The preparer starts the decoder in a parser process, by the path of its file.
const IMAGE_PREPARER = 'libs/media/vision/src/image-preparer.ts';
const IMAGE_DECODER = resolve('libs/media/vision/src/decoder/image-decoder.ts');
const WORKFLOW_INTERCEPTORS = ['tracing', 'summarizing', 'heartbeat-timeout'].map((name) =>
  resolve(`libs/workflows/src/sandbox/${name}.ts`),
);

// esbuild cannot emit decorator metadata, which Nest needs to resolve dependencies.
const swcPlugin = {
  name: 'swc',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const { code } = await transformFile(path, { sourceMaps: 'inline' });
      return { contents: code, loader: 'js' };
    });
  },
};

async function bundleEntries(files, outdir) {
  const { metafile } = await build({
    entryPoints: files.map((file) => ({ in: file, out: basename(file, '.ts') })),
    outdir,
    ...NODE_BUNDLE,
    sourcemap: true,
    tsconfig: TSCONFIG,
    loader: { '.md': 'text', '.yml': 'text' },
    plugins: [swcPlugin],
  });
  return metafile;
}

async function bundleProgram(projectRoot, outdir, moreEntries) {
  const files = await Array.fromAsync(glob(['src/main.ts', 'src/entries/*.ts'], { cwd: projectRoot }));
  const entries = [...files.map((file) => join(projectRoot, file)), ...moreEntries, FAILURE_CONVERTER];
  const { inputs, outputs } = await bundleEntries(entries, outdir);
  const decoder = IMAGE_PREPARER in inputs ? await bundleEntries([IMAGE_DECODER], outdir) : undefined;
  await writeManifest({ outputs: { ...outputs, ...decoder?.outputs } }, outdir);
}

async function bundleWorkflows(workflowsPath, outdir) {
  const { bundleWorkflowCode, DefaultLogger } = await import('@temporalio/worker');
  const { code } = await bundleWorkflowCode({
    workflowsPath,
    failureConverterPath: FAILURE_CONVERTER,
    workflowInterceptorModules: WORKFLOW_INTERCEPTORS,
    // Otherwise the sandbox evaluates every module again for each run. These hold no state.
    preloadModules: [workflowsPath, FAILURE_CONVERTER],
    logger: new DefaultLogger('WARN'),
    webpackConfigHook: (config) => ({ ...config, resolve: { ...config.resolve, tsconfig: TSCONFIG } }),
  });
  await writeFile(join(outdir, 'workflow-bundle.js'), code);
}

const { values, positionals } = parseArgs({
  options: { 'fuzz-entries': { type: 'boolean' } },
  allowPositionals: true,
});
const fuzzEntries = values['fuzz-entries'] ? await Array.fromAsync(glob('apps/*/src/**/*.fuzz.ts')) : [];

for (const projectRoot of positionals) {
  const outdir = join('dist', projectRoot);
  await bundleProgram(projectRoot, outdir, fuzzEntries);
  await bundlePage(projectRoot, outdir);
  const workflowsPath = resolve(projectRoot, 'src/workflows.ts');
  if (existsSync(workflowsPath)) await bundleWorkflows(workflowsPath, outdir);
}
