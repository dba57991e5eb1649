import { type Command, InvalidArgumentError } from 'commander';
import { RUN_STATUSES, type RunStatus } from '@cis/contracts';
import {
  ERROR_FILTER_RULE,
  type FoundRun,
  isErrorFilter,
  type RunDirectory,
  type RunFilter,
} from '@cis/launcher';
import { EXIT } from '../exit';
import { pastInstant } from '../options';

function status(text: string): RunStatus {
  const typed = text.trim().toLowerCase().replace('cancelled', 'canceled');
  const known = RUN_STATUSES.find((each) => each === typed);
  if (known) return known;
  throw new InvalidArgumentError(`It must be one of ${RUN_STATUSES.join(', ')}. For a notice, use --error.`);
}

function errorCode(text: string): string {
  if (isErrorFilter(text.trim())) return text.trim();
  throw new InvalidArgumentError(`It ${ERROR_FILTER_RULE}.`);
}

export function filteringRuns(command: Command): Command {
  return command
    .option('--since <time>', 'only runs begun since then: 30m, 2h, 7d, or an RFC 3339 time', pastInstant)
    .option('--status <status>', `only runs that are ${RUN_STATUSES.join(', ')}`, status)
    .option(
      '--error <code>',
      'only runs that failed with this code, or whose report has this notice',
      errorCode,
    );
}

/** Says that the command's answer is incomplete, in words and by its exit code. */
export function warnOfUnreadable(count: number): void {
  if (count === 0) return;
  console.error(`${count} runs are left out: TEMPORAL_PAYLOAD_KEYS cannot open their memos.`);
  process.exitCode = EXIT.partial;
}

/** Reads on until it has `limit` runs or there are no more. */
export async function findRuns(directory: RunDirectory, filter: RunFilter, limit = Infinity, from?: string) {
  const runs: FoundRun[] = [];
  let [next_cursor, unreadable] = [from, 0];
  do {
    const page = await directory.page(filter, limit - runs.length, next_cursor);
    for (const run of page.runs) runs.push(run);
    unreadable += page.unreadable;
    ({ next_cursor } = page);
  } while (next_cursor !== undefined && runs.length < limit);
  warnOfUnreadable(unreadable);
  return { runs, next_cursor };
}
