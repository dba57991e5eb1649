import { Command, InvalidArgumentError, Option } from 'commander';
import { summaryOf } from '@cis/launcher';
import { CHUNK_WORKFLOW, PARTITION_WORKFLOW, SPLIT_WORKFLOW } from '@cis/workflows';
import { UsageError } from '../exit';
import { type CommonOptions, envFileOption, examples, jsonOption, pastInstant, tenantId } from '../options';
import { warnOfUnreadable } from '../runs/run-filter';
import { RunServices } from '../servers/run-services';
import { findSettings } from '../settings/find-settings';
import { print } from '../terminal';
import { type Dimension, DIMENSIONS, UsageTable } from '../usage/usage-table';

interface UsageOptions extends CommonOptions {
  tenant?: string;
  since?: number;
  until?: number;
  by: readonly Dimension[];
  csv?: boolean;
}

function dimensions(text: string): Dimension[] {
  const named = [
    ...new Set(
      text
        .toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean),
    ),
  ];
  const known = named.flatMap((name) => DIMENSIONS.filter((dimension) => dimension === name));
  if (named.length > 0 && known.length === named.length) return known;
  throw new InvalidArgumentError(`It must list some of ${DIMENSIONS.join(', ')}.`);
}

async function usage(options: UsageOptions): Promise<void> {
  const { tenant, since, until } = options;
  if ((since ?? -Infinity) >= (until ?? Infinity)) throw new UsageError('--since must lie before --until.');
  await using services = await RunServices.open(await findSettings(options));
  const sums = new UsageTable(options.by);
  const leftOut = { running: 0, without_figures: 0, unreadable: 0 };
  const workflowTypes = [CHUNK_WORKFLOW, SPLIT_WORKFLOW, PARTITION_WORKFLOW];
  for await (const execution of services.visibility.all({ workflowTypes, tenant, since, until })) {
    const { memo, startedAt, status, isUnreadable } = execution;
    if (isUnreadable) leftOut.unreadable++;
    // A partition without a flow has no figures of its own: its run's report holds them.
    if (!memo.flow) continue;
    const { usage: spent } = await summaryOf(execution, services.temporal.gateway, services.objects);
    const run = { tenant: memo.tenantId, day: startedAt.toISOString().slice(0, 10), flow: memo.flow };
    for (const ofModel of spent ?? []) sums.add(run, ofModel);
    if (!spent && memo.requestId) leftOut[status === 'running' ? 'running' : 'without_figures']++;
  }

  if (options.csv) process.stdout.write(sums.toCsv());
  else print(options, { rows: sums.rows, total: sums.total, runs_left_out: leftOut }, sums.toText());
  if (leftOut.running > 0) console.error(`${leftOut.running} runs are left out until they end.`);
  if (leftOut.without_figures > 0) {
    const causes = 'they were terminated, timed out, or ended without a report before an upgrade';
    console.error(`${leftOut.without_figures} runs have no figures: ${causes}.`);
  }
  warnOfUnreadable(leftOut.unreadable);
}

export const usageCommand = new Command('usage')
  .description(
    'Add up the model calls, tokens and cost of the runs that Temporal retains, failed ones included.',
  )
  .option('--tenant <id>', "only this tenant's runs", tenantId)
  .option('--since <time>', 'only runs begun since then: 30m, 2h, 7d, or an RFC 3339 time', pastInstant)
  .option('--until <time>', 'only runs begun before then', pastInstant)
  .addOption(
    new Option('--by <names>', 'give a row for each of these; a day is in UTC')
      .argParser(dimensions)
      .default(DIMENSIONS, DIMENSIONS.join(',')),
  )
  .addOption(new Option('--csv', 'print CSV, in which no id can become a formula').conflicts('json'))
  .addOption(envFileOption())
  .addOption(jsonOption())
  .addHelpText('after', examples('usage --since 7d --by day,model', 'usage --tenant family-7 --csv'))
  .action(usage);
