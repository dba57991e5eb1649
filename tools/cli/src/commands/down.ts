import { rm } from 'node:fs/promises';
import { Command } from 'commander';
import { STACK_DIRECTORY, STACK_ENV_FILE, stopStack } from '../local/control';

async function down({ erase }: { erase: boolean }): Promise<void> {
  console.log((await stopStack()) ? 'CIS has stopped.' : 'CIS was not running.');
  await rm(STACK_ENV_FILE, { force: true });
  if (erase) await rm(STACK_DIRECTORY, { recursive: true, force: true });
}

export const downCommand = new Command('down')
  .description('Stop what `up` started. Its data and secrets stay for the next `up`.')
  .option('--erase', 'also delete its data, secrets and logs', false)
  .action(down);
