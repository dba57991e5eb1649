import { openApiDocument } from '@cis/contracts';
import { promptLabOpenApi } from '@cis/prompt-lab-contract';
import { asyncApiDocument } from './asyncapi';
import { errorsPage } from './errors-page';
import { exampleEnvelopes } from './example-envelopes';
import { publishedSchemas } from './schemas';
import { settingsPage } from './settings-page';
import { digestVectors } from './vectors';

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** Everything under docs/reference, by path. The apps must be built, since each describes its own settings. */
export async function referenceFiles(): Promise<Record<string, string>> {
  const files: [string, string][] = [
    ['errors.md', errorsPage()],
    ['settings.md', await settingsPage()],
    ['openapi.json', json(openApiDocument())],
    ['prompt-lab.openapi.json', json(promptLabOpenApi())],
    ['asyncapi.json', json(asyncApiDocument())],
    ['vectors.json', json(digestVectors())],
    ...Object.entries(publishedSchemas()).map(([name, schema]): [string, string] => [
      `schemas/${name}.json`,
      json(schema),
    ]),
    ...exampleEnvelopes().map((envelope, index): [string, string] => [
      `examples/flow-run.v${index + 1}.json`,
      json(envelope),
    ]),
  ];
  return Object.fromEntries(files.map(([name, text]) => [`docs/reference/${name}`, text]));
}
