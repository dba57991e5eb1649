import { randomUUID } from 'node:crypto';
import { Command } from 'commander';
import { CisClient } from '@cis/client';
import type { CancellationReceipt, RequestAddress } from '@cis/contracts';
import { SettingsError } from '@cis/runtime';
import { CommandError, EXIT, UsageError } from '../exit';
import {
  type CommonOptions,
  envFileOption,
  examples,
  identifier,
  jsonOption,
  timeoutOption,
} from '../options';
import { hearing } from '../requests/client';
import { requireRun, runIdOf, type RunSelection, selectingRun } from '../runs/run-selection';
import { Kafka } from '../servers/kafka';
import { Temporal } from '../servers/temporal';
import { waitWithProgress } from '../servers/wait';
import { findSettings, type FoundSettings, requireServer } from '../settings/find-settings';
import { print, table } from '../terminal';

const WORKFLOW_OUTCOMES: Record<CancellationReceipt['workflow'], string> = {
  canceled: 'the run was stopped',
  fenced: 'no run had begun under these ids, and none can now',
  already_closed: 'the run had already ended',
};

interface CancelOptions extends CommonOptions, RunSelection {
  reason?: string;
  wait: boolean;
  timeout: number;
}

/** A command names a tenant and a request, and a run's memo has both. */
async function addressOfRun(runId: string, found: FoundSettings): Promise<RequestAddress> {
  await using temporal = new Temporal(found);
  await requireRun(temporal, runId);
  const { tenantId: tenant, requestId: request } = await temporal.memo(runId);
  if (runIdOf(undefined, { tenant, request }, found) === runId)
    return { tenant_id: tenant, request_id: request };
  throw new UsageError(
    'No command can name this run: it did not come through Kafka, or FLOW_RUN_ID_NAMESPACE differs.',
  );
}

/** A cancellation must not fail for the settings of a store that it does not use. */
function withoutStore({ variables }: FoundSettings): FoundSettings['variables'] {
  return Object.fromEntries(Object.entries(variables).filter(([name]) => !name.startsWith('FLOW_ARTIFACT')));
}

function printReceipt(receipt: CancellationReceipt, json: boolean): void {
  const { run_id, workflow, cleanup, deleted_objects, key_id } = receipt;
  if (cleanup === 'partial') process.exitCode = EXIT.partial;
  const rest = cleanup === 'partial' ? '. Some may be left: cancel again later' : '';
  const rows = [
    ['Run', run_id],
    ['Workflow', `${workflow}: ${WORKFLOW_OUTCOMES[workflow]}`],
    ['Clean-up', `${cleanup} (objects deleted: ${deleted_objects})${rest}`],
    ['Receipt', `verified under the key ${key_id}`],
  ];
  print({ json }, receipt, table(rows));
}

async function cancel(given: string | undefined, options: CancelOptions): Promise<void> {
  const found = await findSettings(options);
  const run_id = runIdOf(given, options, found);
  requireServer(found, 'KAFKA_BOOTSTRAP_SERVERS');
  if (!found.variables.FLOW_CANCELLATION_KEYS?.trim())
    throw new SettingsError(['FLOW_CANCELLATION_KEYS is required']);
  const sent = Promise.withResolvers<unknown>();
  const watch = { sawUnverified: false };
  const log = hearing({
    cancellation_sent: sent.resolve,
    receipt_unverified: () => (watch.sawUnverified = true),
  });
  await using client = new CisClient(withoutStore(found), { log });
  const { tenant, request, reason: reason_code } = options;
  const address =
    tenant && request ? { tenant_id: tenant, request_id: request } : await addressOfRun(run_id, found);
  const ids = { command_id: randomUUID(), ...address, run_id };

  await using kafka = await Kafka.connect(found);
  kafka.require(kafka.topics.CONTENT_INTELLIGENCE_FLOW_CANCELLATIONS_TOPIC);
  if (options.wait) kafka.require(kafka.topics.CONTENT_INTELLIGENCE_FLOW_CANCELLATION_RECEIPTS_TOPIC);
  const canceling = options.wait ? client.cancel({ ...ids, reason_code }) : undefined;
  await Promise.race([sent.promise, canceling ?? client.sendCancellation({ ...ids, reason_code })]);
  console.error(`Sent the command ${ids.command_id}`);
  if (!canceling) {
    print(options, { ...ids, status: 'sent' }, 'The run is not cancelled until a worker serves it.');
    return;
  }

  const group = kafka.topics.CONTENT_INTELLIGENCE_FLOW_CANCELLATIONS_CONSUMER_GROUP;
  const receipt = await waitWithProgress(canceling, options.timeout, async () => {
    if (watch.sawUnverified) return 'a receipt came that does not verify; waiting for another';
    return (await kafka.isServed(group))
      ? 'waiting for the receipt'
      : `no cancellation worker is in the group ${group}`;
  });
  if (receipt) {
    printReceipt(receipt, options.json);
    return;
  }
  if (watch.sawUnverified) {
    throw new CommandError(
      EXIT.failed,
      'receipt_invalid',
      'The only receipt that came does not verify under FLOW_CANCELLATION_KEYS.',
      ids,
    );
  }
  const message =
    `No receipt came within ${options.timeout} s. The command stays in Kafka, and sending another is safe. ` +
    'A worker answers none whose key or FLOW_RUN_ID_NAMESPACE differs from its own.';
  throw new CommandError(EXIT.tryAgain, 'no_answer', message, ids);
}

export const cancelCommand = selectingRun(new Command('cancel'))
  .description(
    'Send a signed cancellation, wait for its receipt and verify it. The run stops, its objects are erased, and its ids can never run again.',
  )
  .option('--reason <code>', "the command's reason_code", identifier)
  .option('--no-wait', 'return once Kafka has the command')
  .addOption(timeoutOption('how long to wait for the receipt', 120))
  .addOption(envFileOption())
  .addOption(jsonOption())
  .addHelpText('after', examples('cancel --tenant family-7 --request monday --reason consent_withdrawn'))
  .action(cancel);
