import { execFile } from 'node:child_process';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { workspacePath } from '@cis/stack';

/** Gives what the program printed. A failure shows that too, since the compiler writes its errors there. */
export async function printedBy(command: string[], cwd: string, env = process.env): Promise<string> {
  const [program = '', ...args] = command;
  const { stdout } = await promisify(execFile)(program, args, { cwd, env }).catch((error: unknown) => {
    throw new Error(`${String(error)}\n${(error as { stdout: string }).stdout}`);
  });
  return stdout.trim();
}

/** Packs the client, and has npm install it in a new folder beside the kafkajs and the types of a program's own. */
export async function installPackage(directory: string): Promise<string> {
  const packing = [process.execPath, 'tools/build/pack-client.mjs', join(directory, 'packed')];
  const tarball = await printedBy(packing, workspacePath());
  const folder = join(directory, 'program');
  await mkdir(folder);
  const dependencies = { '@wardian/cis-client': `file:${tarball}`, '@types/node': '*', kafkajs: '*' };
  await writeFile(join(folder, 'package.json'), JSON.stringify({ private: true, dependencies }));
  // With our lock file, npm takes the versions that are in its cache, and drops all that is not needed.
  await copyFile(workspacePath('package-lock.json'), join(folder, 'package-lock.json'));
  await printedBy(['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund'], folder);
  return folder;
}
