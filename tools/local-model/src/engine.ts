import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cisPath, ensureInstalled, startProcess } from '@cis/stack';

const ENGINE_VERSION = '3.22.3';

const BINARY_PACKAGES = new Map([
  ['linux-x64', '@node-llama-cpp/linux-x64'],
  ['linux-arm64', '@node-llama-cpp/linux-arm64'],
  ['darwin-x64', '@node-llama-cpp/mac-x64'],
  ['darwin-arm64', '@node-llama-cpp/mac-arm64-metal'],
]);

/**
 * Installs llama.cpp as node-llama-cpp, whose binaries use the vector instructions that the processor has.
 * conda-forge's x86 build stops at SSE3, which is too slow for a day of chats on a small machine.
 * It is no workspace dependency, since npm would then fetch its CUDA builds for everyone.
 */
export async function ensureEngine(): Promise<string> {
  const platform = `${process.platform}-${process.arch}`;
  const binaries = BINARY_PACKAGES.get(platform);
  if (!binaries) throw new Error(`llama.cpp has no build for ${platform}`);

  const directory = cisPath('llama');
  const dependencies = { 'node-llama-cpp': ENGINE_VERSION, [binaries]: ENGINE_VERSION };
  await ensureInstalled({
    directory,
    label: 'llama.cpp',
    recipe: dependencies,
    async install() {
      await mkdir(directory);
      await writeFile(join(directory, 'package.json'), JSON.stringify({ private: true, dependencies }));
      await startProcess({
        name: 'npm',
        command: 'npm',
        args: [
          'install',
          '--prefix',
          directory,
          '--omit=optional',
          '--ignore-scripts',
          '--no-audit',
          '--no-fund',
        ],
        logFile: cisPath('logs', 'install-llama.log'),
      }).succeeded();
    },
  });
  return directory;
}
