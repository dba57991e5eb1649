import { Command } from 'commander';
import { CONTRACT_VERSIONS } from '@cis/contracts';
import { serveExampleDay } from '@cis/examples';
import { ensureFfmpeg, temporaryDirectory } from '@cis/stack';
import { generateSecrets } from '@cis/stack/system';
import { startLocalSystem } from '../local/local-system';
import { settingsInEnvironment } from '../local/overrides';
import { type CommonOptions, envFileOption, examples, jsonOption } from '../options';
import { printReport } from '../report/print-report';
import { OfflineAdmission, sizeOf } from '../requests/check';
import type { Terms } from '../requests/compose';
import { type Input, parseInput, readInput, versionForPolicy } from '../requests/input';
import { resultOf } from '../requests/outcome';
import { prepare } from '../requests/prepare';
import { roundTrip } from '../requests/send';
import { Kafka } from '../servers/kafka';
import { Store } from '../servers/store';
import { Temporal } from '../servers/temporal';
import { loadEnvFiles } from '../settings/env-file';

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

async function demo(file: string | undefined, options: CommonOptions & { scripted: boolean }): Promise<void> {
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
    file === undefined ? await serveExampleDay((await ensureFfmpeg()).FFMPEG_BIN) : undefined;
  const input = example
    ? parseInput('The example', Buffer.from(JSON.stringify(example.envelope)))
    : await readInput(file, early.maxBytes);
  await prepare(input, termsFor(input), early);

  await using directory = await temporaryDirectory('demo');
  await using system = await startLocalSystem({
    directory: directory.path,
    durable: false,
    scripted: options.scripted,
    secrets,
    settings: example?.settings,
  });
  const found = { variables: system.settings, deployed: true };
  const checked = await prepare(input, termsFor(input), new OfflineAdmission(found));
  await using kafka = await Kafka.connect(found);
  await using temporal = new Temporal(found);
  using store = new Store(found);

  const size = checked.request && sizeOf(checked.request);
  console.error(
    `Sending the request through Kafka (chats: ${size?.chats ?? 0}, messages: ${size?.messages ?? 0})`,
  );
  const result = resultOf(
    await roundTrip({ kafka, store, temporal }, checked, { timeoutSeconds: TIMEOUT_SECONDS }),
  );
  printReport(result, {
    json: options.json ? result : undefined,
    conversations: checked.request?.payload.conversations,
    author: system.model,
  });
}

export const demoCommand = new Command('demo')
  .description('Start everything, send a day of chats through Kafka, print its report, and stop.')
  .argument('[file]', 'a JSON file with an envelope or a bare request, or - (default: an invented day)')
  .option('--scripted', 'use the scripted provider in place of a model', false)
  .addOption(envFileOption())
  .addOption(jsonOption())
  .addHelpText('after', examples('demo --scripted', 'demo day.json --env-file provider-key.env'))
  .action(demo);
