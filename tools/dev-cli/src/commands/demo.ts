import { Command } from 'commander';
import { type CommonOptions, envFileOption, examples, jsonOption, loadEnvFiles } from '@cis/cli';
import {
  asksForExport,
  EXPORT_EXAMPLE,
  explainForbiddenMedia,
  type ExportOptions,
  htmlOption,
  type Input,
  Kafka,
  OfflineAdmission,
  PageFile,
  type PageOption,
  parseInput,
  prepare,
  prepareWithMedia,
  printReport,
  readingExports,
  readSource,
  resultOf,
  roundTrip,
  sizeOf,
  Store,
  Temporal,
  type Terms,
  versionForPolicy,
  warnOfLinks,
} from '@cis/cli/requests';
import { CONTRACT_VERSIONS } from '@cis/contracts';
import { serveExampleDay } from '@cis/examples';
import { ensureFfmpeg, temporaryDirectory } from '@cis/stack';
import { generateSecrets } from '@cis/stack/system';
import { startLocalSystem } from '../local/local-system';
import { settingsInEnvironment } from '../local/overrides';
import { holdsSound } from '../local/speech-choice';

/** A run's own last deadline. The broker answers long before, unless the run is split. */
const TIMEOUT_SECONDS = 43_200;

/** A bare request goes in v1, which spares a small model the evaluator's second call. */
function termsFor({ bare, envelope }: Input): Terms {
  return bare
    ? {
        tenant: 'demo',
        request: 'demo',
        contract: versionForPolicy(envelope.payload) ?? CONTRACT_VERSIONS[0],
      }
    : {};
}

async function demo(
  files: string[],
  options: CommonOptions & ExportOptions & PageOption & { scripted: boolean },
): Promise<void> {
  using page = PageFile.at(options.html);
  loadEnvFiles(options.envFile);
  const secrets = generateSecrets();
  // No store exists yet, so the first check leaves out the settings that would need one.
  const limit = settingsInEnvironment(process.env).FLOW_ARTIFACT_MAX_DECODED_BYTES;
  const variables = {
    FLOW_INTENT_KEYS: secrets.FLOW_INTENT_KEYS,
    ...(limit && { FLOW_ARTIFACT_MAX_DECODED_BYTES: limit }),
  };
  const early = new OfflineAdmission({ variables, deployed: false });
  await using example =
    files.length === 0 && !asksForExport(options)
      ? await serveExampleDay((await ensureFfmpeg()).FFMPEG_BIN)
      : undefined;
  const input = example
    ? parseInput('The example', Buffer.from(JSON.stringify(example.envelope)))
    : await readSource(files, options, early.maxBytes);
  const { request } = await prepare(input, termsFor(input), early);
  if (!example) warnOfLinks(request, 'this machine');

  await using directory = await temporaryDirectory('demo');
  await using system = await startLocalSystem({
    directory: directory.path,
    durable: false,
    scripted: options.scripted,
    sound: holdsSound(request),
    secrets,
    settings: example?.settings,
  });
  const found = { variables: system.settings, deployed: true };
  await using kafka = await Kafka.connect(found);
  await using temporal = new Temporal(found);
  using store = new Store(found);
  await using media = await prepareWithMedia(input, termsFor(input), new OfflineAdmission(found), store);
  const { checked } = media;

  const size = checked.request && sizeOf(checked.request);
  console.error(
    `Sending the request through Kafka (chats: ${size?.chats ?? 0}, messages: ${size?.messages ?? 0})`,
  );
  const result = resultOf(
    await roundTrip({ found, kafka, store, temporal }, checked, { timeoutSeconds: TIMEOUT_SECONDS }),
  );
  explainForbiddenMedia(input, result);
  printReport(result, {
    json: options.json ? result : undefined,
    conversations: checked.request?.payload.conversations,
    author: system.model,
  });
  page?.write(result, checked.request, system.model);
}

export const demoCommand = readingExports(new Command('demo'))
  .description('Start everything, send a day of chats through Kafka, print its report, and stop.')
  .argument(
    '[files...]',
    'WhatsApp exports, a JSON file with an envelope or a bare request, or - (default: an invented day)',
  )
  .option('--scripted', 'use the scripted provider in place of a model', false)
  .addOption(htmlOption())
  .addOption(envFileOption())
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(`demo ${EXPORT_EXAMPLE}`, 'demo --scripted', 'demo day.json --env-file provider-key.env'),
  )
  .action(demo);
