import 'reflect-metadata';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { workspacePath } from '@cis/stack';
import { referenceFiles } from './reference-files';

void referenceFiles().then((files) => {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(workspacePath(path)), { recursive: true });
    writeFileSync(workspacePath(path), text);
  }
  console.log(`Wrote ${Object.keys(files).length} files under docs/reference.`);
});
