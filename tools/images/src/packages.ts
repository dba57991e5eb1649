import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { cp, mkdir, symlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { workspacePath } from '@cis/stack';

const run = promisify(execFile);

export interface LockedPackage {
  version: string;
  integrity: string;
  dev?: boolean;
}

/** The entries of a folder's lock file, by their path under it. */
export function lockedPackages(folder: string): Record<string, LockedPackage> {
  const { packages } = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8')) as {
    packages: Record<string, LockedPackage>;
  };
  return Object.fromEntries(Object.entries(packages).filter(([path]) => path !== ''));
}

/** Runs an app's `package` target, and copies the outcome to a folder outside the checkout. */
export async function packageInto(app: string, folder: string): Promise<void> {
  await run(process.execPath, ['tools/build/package.mjs', `apps/${app}`], { cwd: workspacePath() });
  await cp(workspacePath('dist/packages', app), folder, { recursive: true });
}

export async function install(folder: string): Promise<void> {
  await run('npm', ['ci', '--ignore-scripts', '--prefer-offline', '--no-audit'], { cwd: folder });
}

/**
 * Lays out what `npm ci` would, from the checkout's copies and at no cost.
 * Node then needs --preserve-symlinks, or a package would find all its neighbours in the checkout.
 */
export async function link(folder: string): Promise<void> {
  const outermost = Object.keys(lockedPackages(folder)).filter((path) => !path.includes('/node_modules/'));
  for (const path of outermost) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await symlink(workspacePath(path), join(folder, path));
  }
}
