// Bundles one project into dist/<project root>. Packages stay external, and its package.json names them.
// Entry points: src/main.ts, and each src/entries/*.ts (code that runs in a thread or child process).
// A project with src/workflows.ts also gets that file as a Temporal workflow bundle.
import { existsSync } from 'node:fs';
import { glob, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { transformFile } from '@swc/core';
import { build } from 'esbuild';
import { bundlePage } from './bundle-page.mjs';
import { writeManifest } from './write-manifest.mjs';

const TSCONFIG = resolve('tsconfig.base.json');
// Temporal's SDK takes a failure converter only as the path of a file.
const FAILURE_CONVERTER = resolve('libs/temporal-connection/src/failure-converter.ts');
const WORKFLOW_TRACING = resolve('libs/workflows/src/sandbox/tracing.ts');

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

async function bundleProgram(projectRoot, outdir) {
  const files = await Array.fromAsync(glob(['src/main.ts', 'src/entries/*.ts'], { cwd: projectRoot }));
  const { metafile } = await build({
    entryPoints: [...files.map((file) => join(projectRoot, file)), FAILURE_CONVERTER].map((file) => ({
      in: file,
      out: basename(file, '.ts'),
    })),
    outdir,
    bundle: true,
    packages: 'external',
    platform: 'node',
    target: 'node24',
    format: 'cjs',
    keepNames: true,
    sourcemap: true,
    tsconfig: TSCONFIG,
    loader: { '.md': 'text' },
    plugins: [swcPlugin],
    metafile: true,
    logLevel: 'warning',
  });
  await writeManifest(metafile, outdir);
}

async function bundleWorkflows(workflowsPath, outdir) {
  const { bundleWorkflowCode, DefaultLogger } = await import('@temporalio/worker');
  const { code } = await bundleWorkflowCode({
    workflowsPath,
    failureConverterPath: FAILURE_CONVERTER,
    workflowInterceptorModules: [WORKFLOW_TRACING],
    // Otherwise the sandbox evaluates every module again for each run. These hold no state.
    preloadModules: [workflowsPath, FAILURE_CONVERTER],
    logger: new DefaultLogger('WARN'),
    webpackConfigHook: (config) => ({ ...config, resolve: { ...config.resolve, tsconfig: TSCONFIG } }),
  });
  await writeFile(join(outdir, 'workflow-bundle.js'), code);
}

for (const projectRoot of process.argv.slice(2)) {
  const outdir = join('dist', projectRoot);
  await bundleProgram(projectRoot, outdir);
  await bundlePage(projectRoot, outdir);
  const workflowsPath = resolve(projectRoot, 'src/workflows.ts');
  if (existsSync(workflowsPath)) await bundleWorkflows(workflowsPath, outdir);
}
