import { Command, InvalidArgumentError, Option } from 'commander';
import {
  CONTENT_TRUST_MODES,
  CONTRACT_VERSIONS,
  type ContractVersion,
  REQUESTED_PRIVACY_MODES,
} from '@cis/contracts';
import { UsageError } from '../exit';
import { refusing } from '../explain';
import { EXPORT_EXAMPLE, type ExportOptions, readingExports } from '../exports/export-options';
import { warnOfLinks } from '../exports/opened-links';
import { readSource } from '../exports/read-exports';
import {
  checkMediaCanWait,
  explainForbiddenMedia,
  prepareWithMedia,
  whileMediaIsNeeded,
} from '../exports/uploaded-media';
import { commandLine } from '../invocation';
import {
  type CommonOptions,
  envFileOption,
  examples,
  identifier,
  jsonOption,
  timeoutOption,
} from '../options';
import { htmlOption, PageFile, type PageOption } from '../report/page-file';
import { authorBy, printReport } from '../report/print-report';
import { idsOf, OfflineAdmission } from '../requests/check';
import { clientFor } from '../requests/client';
import type { Terms } from '../requests/compose';
import { resultOf } from '../requests/outcome';
import { prepare } from '../requests/prepare';
import { roundTrip, send } from '../requests/send';
import { Kafka } from '../servers/kafka';
import { Store } from '../servers/store';
import { Temporal } from '../servers/temporal';
import { findSettings, requireServer } from '../settings/find-settings';
import { inertJson, plain, print } from '../terminal';

/** This covers the broker's default wait, and a minute for it to publish its answer. */
const DEFAULT_TIMEOUT_SECONDS = 960;

interface SubmitOptions extends CommonOptions, ExportOptions, PageOption, Terms {
  byReference?: boolean;
  asIs?: boolean;
  dryRun?: boolean;
  wait: boolean;
  timeout: number;
}

function contractVersion(text: string): ContractVersion {
  const name = text.trim().toLowerCase();
  const version = CONTRACT_VERSIONS.find(({ number, run }) =>
    [`${number}`, `v${number}`, run].includes(name),
  );
  if (version) return version;
  throw new InvalidArgumentError(`It must be one of v1 to v${CONTRACT_VERSIONS.length}.`);
}

async function submit(files: string[], options: SubmitOptions): Promise<void> {
  using page = PageFile.at(options.html);
  const found = await findSettings(options);
  if (!options.dryRun) requireServer(found, 'KAFKA_BOOTSTRAP_SERVERS');
  const admission = new OfflineAdmission(found);
  using store = new Store(found);
  await using client = clientFor(found);
  const input = await readSource(files, options, admission.maxBytes);
  checkMediaCanWait(input, options);
  if (options.asIs && input.bare)
    throw new UsageError('--as-is needs an envelope, and this is a bare request.');
  // Without an evaluator no report passes, so `enforce` would withhold every one.
  const hasNoEvaluator = found.variables.CONTENT_TRUST_EVALUATOR_ENABLED?.trim().toLowerCase() === 'false';
  const terms: Terms = { ...options, ...(hasNoEvaluator && { defaultTrust: 'observe' }) };
  let checked = options.asIs
    ? await refusing(input.name, () => admission.check(input.envelope))
    : await prepare(input, terms, admission, client);
  if (options.dryRun) {
    console.log(inertJson(checked.envelope));
    return;
  }

  warnOfLinks(input.imported?.request, "the workers' machine");
  await using kafka = await Kafka.connect(found);
  await using temporal = found.variables.TEMPORAL_ADDRESS ? new Temporal(found) : undefined;
  await using media = input.imported && (await prepareWithMedia(input, terms, admission, store));
  checked = media?.checked ?? checked;
  const servers = { found, kafka, store, temporal };
  const sending = options.asIs
    ? { bytes: input.bytes }
    : { byReference: options.byReference ?? input.envelope.payload_ref != null };
  const { tenantId, requestId, runId } = checked.address;
  console.error(
    plain(`Sending request ${requestId} of tenant ${tenantId} as v${checked.version.number}, run ${runId}`),
  );

  if (!options.wait) {
    const receipt = await send(servers, checked, sending);
    const text = `Sent. Follow it with: ${commandLine(`runs show ${runId}`)}`;
    print(options, { ...idsOf(checked), status: 'sent', ...receipt }, text);
    return;
  }
  const answer = await whileMediaIsNeeded(input, runId, () =>
    roundTrip(servers, checked, { ...sending, timeoutSeconds: options.timeout }),
  );
  explainForbiddenMedia(input, resultOf(answer));
  printReport(resultOf(answer), {
    json: options.json ? answer : undefined,
    conversations: checked.request?.payload.conversations,
    author: authorBy(found.variables),
  });
  page?.write(resultOf(answer), checked.request, authorBy(found.variables));
}

export const submitCommand = readingExports(new Command('submit'))
  .description(
    'Sign a request, send it through Kafka, wait for its result and print the report. A large request goes through the store.',
  )
  .argument(
    '[files...]',
    'a JSON file with a bare request or an envelope, or WhatsApp exports (default: standard input)',
  )
  .option(
    '--contract <version>',
    "v1 to v5 (default: the envelope's, else the newest that the settings allow)",
    contractVersion,
  )
  .option('--tenant <id>', "the tenant (default: the envelope's, else cli)", identifier)
  .option('--request <id>', "the request id (default: the envelope's, else a new one)", identifier)
  .addOption(
    new Option('--profile <profile>', 'the shape of the result, from v2 on').choices(['full', 'minimal']),
  )
  .addOption(
    new Option('--privacy <mode>', 'the privacy mode to ask for, from v4 on').choices(
      REQUESTED_PRIVACY_MODES,
    ),
  )
  .addOption(
    new Option(
      '--trust <mode>',
      "the content trust mode, in v5 (default: the file's, else enforce, or observe where the evaluator is off)",
    ).choices(CONTENT_TRUST_MODES),
  )
  .option('--by-reference', 'upload the request even if it is small')
  .addOption(
    new Option('--as-is', "send the envelope's bytes, signing nothing").conflicts([
      'contract',
      'tenant',
      'request',
      'profile',
      'privacy',
      'trust',
      'byReference',
    ]),
  )
  .addOption(
    new Option('--dry-run', 'print the signed inline envelope, and send nothing').conflicts('byReference'),
  )
  .option('--no-wait', 'return once Kafka has the request')
  .addOption(timeoutOption('how long to wait for the result', DEFAULT_TIMEOUT_SECONDS))
  .addOption(htmlOption().conflicts(['wait', 'dryRun']))
  .addOption(envFileOption())
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'submit day.json',
      `submit ${EXPORT_EXAMPLE}`,
      'submit --contract v3 --tenant family-7 --request monday --json < day.json',
    ),
  )
  .action(submit);
