import { Command, InvalidArgumentError } from 'commander';
import { ERASURE_STATEMENT_V1, type ErasureStatement } from '@cis/contracts';
import { RunIdentitySettings } from '@cis/launcher';
import { FeatureSettings, loadSettings } from '@cis/runtime';
import { EraseSettings } from '../erase/erase.settings';
import { eraseInPromptLab } from '../erase/prompt-lab';
import { expiringPrefixes, expiringTopics, NOT_COVERED, renderStatement } from '../erase/statement';
import { TenantEraser } from '../erase/tenant-eraser';
import { Traces } from '../erase/traces';
import { CommandError, EXIT, UsageError } from '../exit';
import { asCommandError } from '../explain';
import { type CommonOptions, envFileOption, examples, jsonOption, tenantId, timeoutOption } from '../options';
import { Kafka } from '../servers/kafka';
import { RunServices } from '../servers/run-services';
import { findSettings, requireServer } from '../settings/find-settings';
import { print } from '../terminal';

const PARTS = { kafka: 'Kafka, which was not searched.', store: 'The object store, which was not searched.' };
type Part = keyof typeof PARTS;

interface EraseOptions extends CommonOptions {
  tenant: string;
  yes?: boolean;
  backlogOnly?: boolean;
  without?: Part[];
  timeout: number;
}

function part(text: string, earlier: Part[] = []): Part[] {
  const name = text.trim().toLowerCase();
  if (Object.hasOwn(PARTS, name)) return [...earlier, name as Part];
  throw new InvalidArgumentError('It must be kafka or store.');
}

async function erase(options: EraseOptions): Promise<void> {
  const { tenant, timeout, without = [] } = options;
  if (!options.yes)
    throw new UsageError(
      'This cannot be undone. To see what there is, use runs list. To erase it, add --yes.',
    );
  const found = await findSettings(options);
  // A shell that lacks a server's address must not end in a statement that all is gone.
  if (!without.includes('store')) requireServer(found, 'FLOW_ARTIFACTS_ENDPOINT');
  else if (found.variables.FLOW_ARTIFACTS_ENDPOINT)
    throw new UsageError(
      '--without store is for a deployment that has none, and FLOW_ARTIFACTS_ENDPOINT is set.',
    );
  const read = loadSettings([EraseSettings, FeatureSettings, RunIdentitySettings], found.variables);
  const {
    FLOW_CANCELLATION_KEYS: keys,
    PROMPT_LAB_URL: url,
    CIS_INTERNAL_API_TOKEN: token = '',
  } = read(EraseSettings);
  await using services = await RunServices.open(found);
  await using kafka = without.includes('kafka') ? undefined : await Kafka.connect(found);

  const signal = AbortSignal.timeout(timeout * 1000);
  const traces = new Traces(tenant, read(RunIdentitySettings).FLOW_RUN_ID_NAMESPACE);
  const eraser = new TenantEraser(services, traces, signal);
  let snapshots: number | undefined;
  try {
    if (kafka) await traces.searchTopics(kafka, { seconds: timeout, backlogOnly: options.backlogOnly });
    await eraser.eraseAll();
    if (url) snapshots = await eraseInPromptLab({ url, token }, tenant, signal);
  } catch (error) {
    const late = `The erasure is not done after ${timeout} s. A run stops only while its workers are up.`;
    const { exitCode, code, message } = signal.aborted
      ? new CommandError(EXIT.tryAgain, 'timeout', late)
      : asCommandError(error);
    throw new CommandError(exitCode, code, `${message}\nRun the same command again to go on.`, {
      erased: eraser.counts,
    });
  }

  const statement: ErasureStatement = keys.sign({
    contract_version: ERASURE_STATEMENT_V1,
    tenant_id: tenant,
    completed_at: new Date().toISOString(),
    erased: { ...eraser.counts, snapshots },
    expiring: [
      ...(kafka ? await expiringTopics(kafka) : []),
      ...(without.includes('store') ? [] : await expiringPrefixes(services.store)),
    ],
    not_covered: [
      ...without.map((name) => PARTS[name]),
      ...(url ? [] : ['Prompt Lab, since PROMPT_LAB_URL is not set.']),
      ...NOT_COVERED,
    ],
  });
  print(options, statement, renderStatement(statement));
}

export const eraseCommand = new Command('erase')
  .description(
    "Stop a family's runs, erase all that CIS holds of it, and print a signed statement. Run it again to resume.",
  )
  .requiredOption('--tenant <id>', 'the family', tenantId)
  .option('--yes', 'confirm that it cannot be undone')
  .option('--backlog-only', 'of the flow-run topics, read only what the brokers have not committed')
  .option('--without <part>', 'the deployment has no kafka, or no store; repeatable', part)
  .addOption(timeoutOption('give up after this long', 1800))
  .addOption(envFileOption())
  .addOption(jsonOption())
  .addHelpText('after', examples('erase --tenant family-7 --yes --json > statement.json'))
  .action(erase);
