import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import { cisPath, workspacePath } from '@cis/stack';
import { appNames } from '@cis/stack/system';

/**
 * The tests start hundreds of apps, and compiling their libraries is a third of each start. Node writes its
 * cache only at a clean exit, while a test's apps are killed, so each built app is run once to fill it.
 */
export async function shareCompiledCode(): Promise<void> {
  process.env.NODE_COMPILE_CACHE = cisPath('compile-cache');
  const bundles = appNames().map((name) => workspacePath('dist/apps', name, 'main.js'));
  for (const bundle of bundles.filter(existsSync)) {
    await promisify(execFile)(process.execPath, [bundle, '--describe-settings'], {
      env: { ...process.env, NODE_OPTIONS: undefined },
    });
  }
}
