import { Command } from 'commander';
import { EXIT } from '../exit';
import { type CommonOptions, envFileOption, examples, jsonOption } from '../options';
import { htmlOption, PageFile, type PageOption } from '../report/page-file';
import { authorBy, printReport } from '../report/print-report';
import { reportOf } from '../runs/run-report';
import { requestOfRun } from '../runs/run-request';
import { httpOption, runIdOf, type RunSelection, selectingRun } from '../runs/run-selection';
import { renderRun, viewRun } from '../runs/run-view';
import { Store } from '../servers/store';
import { Temporal } from '../servers/temporal';
import { findSettings } from '../settings/find-settings';
import { print } from '../terminal';
import { listCommand } from './runs-list';
import { retryCommand } from './runs-retry';

/** These are the exit codes for asking for the report of a run that has none. */
const WITHOUT_REPORT = {
  running: EXIT.tryAgain,
  failed: EXIT.failed,
  canceled: EXIT.canceled,
  completed: EXIT.failed,
};

async function show(
  given: string | undefined,
  options: CommonOptions & RunSelection & PageOption & { content?: boolean },
): Promise<void> {
  using page = PageFile.at(options.html);
  const found = await findSettings(options);
  const runId = runIdOf(given, options, found);
  await using temporal = new Temporal(found);
  using store = new Store(found);
  const view = await viewRun(temporal, store, runId);
  const wantsReport = options.content ?? page !== undefined;
  const result =
    wantsReport && view.status === 'completed' ? await reportOf(runId, temporal, store) : undefined;
  const request = page && result && (await requestOfRun(runId, temporal, store));
  const author = authorBy(found.variables);

  if (result && options.content) {
    if (!options.json) console.log(`${renderRun(view)}\n`);
    printReport(result, { json: options.json ? { ...view, result } : undefined, author });
  } else {
    print(options, view, renderRun(view));
  }
  if (result) {
    page?.write(result, request, author);
  } else if (wantsReport) {
    console.error('This run has no report to show.');
    process.exitCode = WITHOUT_REPORT[view.status];
  }
}

const showCommand = selectingRun(new Command('show'))
  .description(
    "Show a run's status, its error, its notices and the activities that it waits for. No chat content, unless asked.",
  )
  .addOption(httpOption())
  .option('--content', 'also print the report')
  .addOption(htmlOption())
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
  .description('Find runs in Temporal, look at one, and run reports again.')
  .addCommand(listCommand)
  .addCommand(showCommand)
  .addCommand(retryCommand)
  .addHelpText(
    'after',
    examples('runs list --tenant family-7', 'runs show --tenant family-7 --request monday'),
  );
