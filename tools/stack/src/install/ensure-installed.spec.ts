import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { temporaryDirectory, type TemporaryDirectory } from '../process/temporary-directory';
import { ensureInstalled } from './ensure-installed';

describe('ensureInstalled', () => {
  let home: TemporaryDirectory;
  let directory: string;

  beforeEach(async () => {
    jest.spyOn(console, 'error').mockImplementation();
    home = await temporaryDirectory('spec');
    directory = join(home.path, 'tool');
  });
  afterEach(() => home[Symbol.asyncDispose]());

  const installing = (file: string) =>
    jest.fn(async () => {
      await mkdir(directory);
      await writeFile(join(directory, file), '');
    });
  const ensure = (install: () => Promise<void>, recipe = 'v1') =>
    ensureInstalled({ directory, label: 'tool', recipe, install });

  it('installs once for callers at the same time and later', async () => {
    const install = installing('program');
    await Promise.all([ensure(install), ensure(install), ensure(install)]);
    await ensure(install);
    expect(install).toHaveBeenCalledTimes(1);
  });

  it('starts afresh after an install that broke off', async () => {
    const brokenOff = () => installing('half')().then(() => Promise.reject(new Error('offline')));
    await expect(ensure(brokenOff)).rejects.toThrow('offline');
    await ensure(installing('program'));
    expect(await readdir(directory)).toEqual(['.installed', 'program']);
  });

  it('installs again when the recipe changes', async () => {
    await ensure(installing('old'));
    await ensure(installing('new'), 'v2');
    expect(await readdir(directory)).toEqual(['.installed', 'new']);
  });
});
