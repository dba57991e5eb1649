import { existsSync } from 'node:fs';
import { workspacePath } from '@cis/stack';

const NPM_SCRIPTS = ['demo', 'up', 'down'];

/** A command as this user would type it: through npm in a checkout, and as `cis` anywhere else. */
export function commandLine(args: string): string {
  if (!existsSync(workspacePath('nx.json'))) return `cis ${args}`;
  return NPM_SCRIPTS.includes(args) ? `npm run ${args}` : `npm run -s cis -- ${args}`;
}
