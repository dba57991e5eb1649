import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import ts from 'typescript';

const asScript = (file) => file.replace(/\.ts$/, '.js');

function declarationOf(program, file) {
  let text;
  const keep = (_name, written) => (text = written);
  const { diagnostics } = program.emit(program.getSourceFile(file), keep, undefined, true);
  const faults = diagnostics.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'));
  if (text === undefined || faults.length > 0)
    throw new Error(`${file} has no declaration: ${faults.join('\n')}`);
  return text;
}

/**
 * Writes the declarations that an entry point's types reach into `<outdir>/types`, with the workspace's aliases
 * turned into relative paths. Returns the specifier of the entry point's own.
 */
export async function writeDeclarations(entry, outdir) {
  const { config } = ts.readConfigFile('tsconfig.base.json', ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent({ ...config, include: [entry] }, ts.sys, process.cwd());
  Object.assign(options, { noEmit: false, declaration: true, emitDeclarationOnly: true, types: ['node'] });
  const files = new Set([resolve(entry)]);
  const program = ts.createProgram([...files], options);

  for (const file of files) {
    let text = declarationOf(program, file);
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      const found = ts.resolveModuleName(fileName, file, options, ts.sys).resolvedModule;
      if (!found || found.isExternalLibraryImport) continue;
      files.add(found.resolvedFileName);
      const specifier = `./${asScript(relative(dirname(file), found.resolvedFileName))}`;
      for (const quote of `'"`) text = text.replaceAll(quote + fileName + quote, `'${specifier}'`);
    }
    const target = join(outdir, 'types', relative('.', file)).replace(/\.ts$/, '.d.ts');
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, text);
  }
  return `./types/${asScript(entry)}`;
}
