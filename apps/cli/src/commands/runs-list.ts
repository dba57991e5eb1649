import { Command } from 'commander';
import { type ListedRun, RUNS_PER_PAGE } from '@cis/contracts';
import { type RunFilter, withoutExecution } from '@cis/launcher';
import { refusing } from '../explain';
import { type CommonOptions, envFileOption, examples, jsonOption, tenantId, wholeNumber } from '../options';
import { filteringRuns, findRuns } from '../runs/run-filter';
import { RunServices } from '../servers/run-services';
import { findSettings } from '../settings/find-settings';
import { print, table } from '../terminal';

const HEADING = ['RUN', 'STARTED', 'TENANT', 'REQUEST', 'FLOW', 'STATUS', 'RETRIES', 'ERROR OR NOTICES'];

function rowOf(run: ListedRun): string[] {
  return [
    run.run_id,
    run.started_at.replace(/\.\d+/, ''),
    run.tenant_id || '-',
    run.request_id,
    run.flow?.replace(/(-summary-and-notifications)?-report$/, '') ?? '-',
    run.status,
    String(run.retries),
    run.error ?? run.notices.join(', '),
  ];
}

async function list(options: CommonOptions & RunFilter & { limit: number; cursor?: string }): Promise<void> {
  const { tenant, since, status, error, limit, cursor } = options;
  await using services = await RunServices.open(await findSettings(options));
  const { runs, next_cursor } = await refusing('--cursor', () =>
    findRuns(services.directory, { tenant, since, status, error }, limit, cursor),
  );
  const text = runs.length > 0 ? table([HEADING, ...runs.map(rowOf)]) : 'No run matches.';
  print(options, { runs: runs.map(withoutExecution), next_cursor }, text);
  if (next_cursor && !options.json) console.error(`For more, add: --cursor ${next_cursor}`);
}

export const listCommand = filteringRuns(
  new Command('list').option('--tenant <id>', "only this tenant's runs", tenantId),
)
  .description(
    'List runs, the open ones first and then the latest: ids, codes and times, and no chat content.',
  )
  .option('--limit <count>', 'show at most so many', wholeNumber(1, 1_000_000), RUNS_PER_PAGE.fallback)
  .option('--cursor <cursor>', 'go on where a listing with the same filters ended', (text) => text.trim())
  .addOption(envFileOption())
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'runs list --tenant family-7 --since 2d',
      'runs list --status failed --since 6h',
      'runs list --error report_by_screen',
    ),
  )
  .action(list);
