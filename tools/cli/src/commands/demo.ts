import { Command } from 'commander';
import { ArtifactSettings, ArtifactStore } from '@cis/artifact-store';
import { parseJson, type FlowResultEnvelope, type FlowRunResult } from '@cis/contracts';
import { CisError } from '@cis/contracts/core';
import { serveExampleDay } from '@cis/examples';
import { FeatureSettings, loadSettings } from '@cis/runtime';
import { ensureFfmpeg, temporaryDirectory } from '@cis/stack';
import { generateSecrets, type Settings } from '@cis/stack/system';
import { checkInput, readInput } from '../demo/input';
import { renderDailyReport } from '../demo/render-report';
import { roundTrip } from '../demo/round-trip';
import { startLocalSystem } from '../local/local-system';
import { inertJson } from '../terminal';

async function resultOf(envelope: FlowResultEnvelope, settings: Settings): Promise<unknown> {
  if (envelope.error) {
    throw new Error(
      `The run failed with ${envelope.error}. ${CisError.fromWireCode(envelope.error).definition.meaning}`,
    );
  }
  if (!envelope.result_ref) return envelope.result;
  const read = loadSettings([ArtifactSettings, FeatureSettings], settings);
  const store = ArtifactStore.create(read(ArtifactSettings), read(FeatureSettings));
  return parseJson(await store.read(envelope.result_ref).finally(() => store.close()));
}

async function demo(
  file: string | undefined,
  { scripted, json }: { scripted: boolean; json: boolean },
): Promise<void> {
  await using example =
    file === undefined ? await serveExampleDay((await ensureFfmpeg()).FFMPEG_BIN) : undefined;
  const { envelope, request } = file === undefined ? checkInput(example?.envelope) : await readInput(file);
  await using directory = await temporaryDirectory('demo');
  await using system = await startLocalSystem({
    directory: directory.path,
    durable: false,
    scripted,
    secrets: generateSecrets(),
    settings: example?.settings,
  });

  const conversations = request.payload.conversations ?? [];
  const messageCount = conversations.reduce((count, { messages }) => count + messages.length, 0);
  console.error(
    `Sending the request through Kafka (chats: ${conversations.length}, messages: ${messageCount})`,
  );
  const result = await resultOf(await roundTrip(system.settings, envelope), system.settings);

  const isFullDaily =
    request.flow === 'daily-summary-and-notifications-report' &&
    (envelope.result_delivery?.profile ?? 'full') === 'full';
  if (json) console.error(system.model.notice);
  else console.log(`\n${system.model.notice}\n`);
  console.log(
    json || !isFullDaily
      ? inertJson(result)
      : renderDailyReport(result as FlowRunResult, conversations, system.model.writer),
  );
}

export const demoCommand = new Command('demo')
  .description('Start everything, send a day of chats through Kafka, print its report, and stop.')
  .argument('[file]', 'a JSON file with an envelope or a bare request (default: an invented day)')
  .option('--scripted', 'use the scripted provider in place of a model', false)
  .option('--json', 'print the result as JSON', false)
  .action(demo);
