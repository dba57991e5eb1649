import { Command } from 'commander';
import type { FoundRun, RunFilter } from '@cis/launcher';
import { CommandError, EXIT, UsageError } from '../exit';
import { asCommandError } from '../explain';
import { commandLine } from '../invocation';
import { type CommonOptions, envFileOption, examples, jsonOption } from '../options';
import { DELIVERIES, Retrier, type Retry, SKIP_REASONS } from '../runs/retrier';
import { filteringRuns, findRuns } from '../runs/run-filter';
import { httpOption, notFound, runIdOf, type RunSelection, selectingRun } from '../runs/run-selection';
import { RunServices } from '../servers/run-services';
import { findSettings, type FoundSettings } from '../settings/find-settings';
import { inertJson, plain } from '../terminal';

type RetryOptions = CommonOptions & RunSelection & RunFilter & { all?: boolean; dryRun?: boolean };

const DONE = { ordered: 'is ordered to run again', started: 'runs again', would_retry: 'would run again' };

function lineOf(retry: Retry): string {
  const run = `${retry.run_id} (${retry.tenant_id || '-'}, ${retry.request_id})`;
  return plain(
    retry.outcome === 'skipped'
      ? `${run} skipped: ${SKIP_REASONS[retry.reason]}`
      : `${run} ${DONE[retry.outcome]}: ${DELIVERIES[retry.delivery]}`,
  );
}

async function namedRun(
  given: string | undefined,
  options: RunSelection,
  found: FoundSettings,
  { directory, temporal }: RunServices,
): Promise<FoundRun> {
  const runId = runIdOf(given, options, found);
  // This ends the command with the right message if the run is under a key that it lacks.
  if (await temporal.execution(runId)) await temporal.memo(runId);
  const run = await directory.find(runId);
  if (!run) throw await notFound(temporal, runId);
  return run;
}

async function retry(given: string | undefined, options: RetryOptions): Promise<void> {
  const { tenant, since, status, error, all, dryRun = false } = options;
  const isNamed = (given ?? options.request ?? options.http) !== undefined;
  const isFiltered = (since ?? status ?? error ?? (isNamed ? undefined : tenant)) !== undefined;
  if ([isNamed, isFiltered, all].filter(Boolean).length !== 1) {
    throw new UsageError(
      'Select the runs in one way: by id, by --tenant and --request, by --tenant, --since, --status or --error, or with --all.',
    );
  }
  const found = await findSettings(options);
  await using services = await RunServices.open(found);
  // All are found before any is retried, since a retry moves its run in the listing.
  const runs = isNamed
    ? [await namedRun(given, options, found, services)]
    : (await findRuns(services.directory, { tenant, since, status, error, retryable: true })).runs;
  if (runs.length === 0)
    throw new CommandError(
      EXIT.notFound,
      'run_not_found',
      'No failed, withheld or screen-written run matches.',
    );

  await using retrier = new Retrier(found, services, dryRun);
  const retries: Retry[] = [];
  for (const run of runs) {
    const done = await retrier.retry(run).catch((failure: unknown) => {
      // A caller has to learn which were ordered before the failure.
      const { exitCode, code, message } = asCommandError(failure);
      throw new CommandError(exitCode, code, `At ${run.run_id}: ${message}`, { runs: retries });
    });
    retries.push(done);
    if (!options.json) console.log(lineOf(done));
  }
  if (options.json) console.log(inertJson({ dry_run: dryRun, runs: retries }));
  else if (retries.some(({ outcome }) => outcome === 'ordered'))
    console.error(
      `A broker starts each in its turn. Follow them with: ${commandLine('runs list --since 1h')}`,
    );
  if (retries.some(({ outcome }) => outcome === 'skipped')) process.exitCode = EXIT.partial;
}

export const retryCommand = filteringRuns(selectingRun(new Command('retry')))
  .description(
    'Run failed, withheld and screen-written reports again under their own ids, without reading finished media again.',
  )
  .addOption(httpOption())
  .option('--all', 'every such run that Temporal retains')
  .option('--dry-run', 'tell what would happen, and retry nothing')
  .addOption(envFileOption())
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'runs retry --error report_by_screen --since 12h --dry-run',
      'runs retry --tenant family-7',
      'runs retry --tenant family-7 --request monday',
    ),
  )
  .action(retry);
