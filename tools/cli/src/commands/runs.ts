import { Command } from 'commander';
import { SplitObjects } from '@cis/artifact-store';
import type { FlowRunResult } from '@cis/contracts/core';
import { readReturned, scopeAt } from '@cis/launcher';
import { EXIT } from '../exit';
import { type CommonOptions, envFileOption, examples, jsonOption } from '../options';
import { authorBy, printReport } from '../report/print-report';
import { runIdOf, type RunSelection, selectingRun } from '../runs/run-selection';
import { renderRun, type RunView, viewRun } from '../runs/run-view';
import { Store } from '../servers/store';
import { Temporal } from '../servers/temporal';
import { findSettings } from '../settings/find-settings';
import { print } from '../terminal';

/** The exit code when a report is asked of a run that has none. */
const WITHOUT_REPORT = {
  running: EXIT.tryAgain,
  failed: EXIT.failed,
  canceled: EXIT.canceled,
  completed: EXIT.failed,
};

/** Unlike the view, it tolerates nothing: no report is shown unless the store says that its run is not cancelled. */
async function reportOf(
  { run_id: runId, status }: RunView,
  temporal: Temporal,
  store: Store,
): Promise<FlowRunResult | undefined> {
  if (status !== 'completed') return undefined;
  const [{ tenantId, requestId, flow }, closure] = await Promise.all([
    temporal.memo(runId),
    temporal.closure(runId),
  ]);
  // Only a report's workflow has a flow.
  if (!flow || closure.status !== 'completed' || (await store.isCanceled(runId))) return undefined;
  return readReturned(
    closure.returned,
    scopeAt({ runId, tenantId, requestId }),
    new SplitObjects(store.artifacts),
  );
}

async function show(
  given: string | undefined,
  options: CommonOptions & RunSelection & { content?: boolean },
): Promise<void> {
  const found = await findSettings(options);
  const runId = runIdOf(given, options, found);
  await using temporal = new Temporal(found);
  using store = new Store(found);
  const view = await viewRun(temporal, store, runId);
  const result = options.content ? await reportOf(view, temporal, store) : undefined;

  if (result) {
    if (!options.json) console.log(`${renderRun(view)}\n`);
    printReport(result, {
      json: options.json ? { ...view, result } : undefined,
      author: authorBy(found.variables),
    });
    return;
  }
  print(options, view, renderRun(view));
  if (!options.content) return;
  console.error('This run has no report to show.');
  process.exitCode = WITHOUT_REPORT[view.status];
}

const showCommand = selectingRun(new Command('show'))
  .description(
    "Show a run's status, its error and the activities that it waits for. No chat content, unless asked.",
  )
  .option('--http', 'the run came through POST /analyze, and --request is its Idempotency-Key')
  .option('--content', 'also print the report')
  .addOption(envFileOption())
  .addOption(jsonOption())
  .addHelpText(
    'after',
    examples(
      'runs show 5e0c8f0a-6f43-5b7e-9d21-3c1f7a9b2d44',
      'runs show --tenant family-7 --request monday --content',
    ),
  )
  .action(show);

export const runsCommand = new Command('runs')
  .description('Look at runs in Temporal.')
  .addCommand(showCommand)
  .addHelpText('after', examples('runs show --tenant family-7 --request monday'));
