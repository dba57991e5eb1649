import { join, resolve } from 'node:path';

/** Sources (tools/stack/src) and bundles (dist/tools/<name>) both lie three levels below the root. */
export function workspacePath(...parts: string[]): string {
  return resolve(__dirname, '../../..', ...parts);
}

/** Where tools, servers and their data live. */
export function cisPath(...parts: string[]): string {
  return join(resolve(process.env.CIS_HOME ?? workspacePath('.cis')), ...parts);
}
