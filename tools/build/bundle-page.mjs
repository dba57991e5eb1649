// Bundles a project's browser code into <outdir>/page: one script, one style sheet and the static files.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

export async function bundlePage(projectRoot, outdir) {
  const source = join(projectRoot, 'browser');
  if (!existsSync(join(source, 'main.tsx'))) return;
  await build({
    entryPoints: ['main.tsx', 'index.html', 'icon.svg'].map((file) => join(source, file)),
    outdir: join(outdir, 'page'),
    bundle: true,
    minify: true,
    platform: 'browser',
    format: 'esm',
    target: 'es2023',
    tsconfig: join(source, 'tsconfig.json'),
    loader: { '.html': 'copy', '.svg': 'copy' },
    logLevel: 'warning',
  });
}
