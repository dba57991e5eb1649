// Each rule reads one request's story and yields what is wrong with it.
import type { Fault } from '../history';
import { hitOf, isUsedUpByFaults } from './excuses';
import type { Story } from './stories';

type Rule = (story: Story, faults: Fault[]) => Iterable<string>;

const MEDIA_APP = 'vision-worker';

/** A split run reports a store that was away for all of an activity's attempts under a code of its own. */
const activityErrorBehind = (error: string | undefined) =>
  error === 'report_split_store_unavailable' ? 'artifact_store_unavailable' : error;

const answered: Rule = function* ({ results, canceledAtMs, commitTimes, workflows }) {
  if (results.length === 0 && canceledAtMs === undefined) yield 'it has no result';
  if (commitTimes.includes(undefined)) yield 'one of its records was never committed';
  if (workflows.some(({ isRunning }) => isRunning)) yield 'its workflow never closed';
};

const failureExplained: Rule = function* ({ results, activities }, faults) {
  const usedUp = activities.filter((activity) => isUsedUpByFaults(activity, faults));
  const { media = [], fatal = [] } = Object.groupBy(usedUp, ({ app }) =>
    app === MEDIA_APP ? 'media' : 'fatal',
  );
  const errors = new Set(results.filter(({ status }) => status === 'failed').map(({ error }) => error));
  for (const error of errors) {
    if (!fatal.some(({ last }) => last.error === activityErrorBehind(error)))
      yield `it failed with ${error ?? 'no code'}, and no fault used up an activity's attempts that way`;
  }
  if (results.some(({ degraded }) => degraded) && media.length === 0)
    yield "it is degraded, and no fault used up its media activity's attempts";
};

const sameOutput: Rule = function* ({ results, canceledAtMs }) {
  const outputs = new Set(
    results.filter(({ status }) => status === 'completed').map((each) => each.outputSha256),
  );
  // A cancellation erases the stored results.
  if (outputs.delete(undefined) && canceledAtMs === undefined) yield 'a result cannot be read';
  if (outputs.size > 1) yield `its results hold ${outputs.size} different outputs`;
};

const oneWorkflow: Rule = function* ({ workflows }) {
  const { length } = workflows.filter(({ isChild }) => !isChild);
  if (length !== 1) yield `it has ${length} workflows`;
};

const noRepeatedCall: Rule = function* ({ modelCalls, activities }, faults) {
  for (const calls of modelCalls) {
    const [first, ...repeats] = calls.filter((call) => !hitOf(call, activities, faults));
    if (first && repeats.length > 0)
      yield `${first.step} was called ${repeats.length + 1} times untouched by a fault`;
  }
};

/** Each copy of a request is answered, so the nth to be committed needs n results. */
const commitAfterResult: Rule = function* ({ commitTimes, results, canceledAtMs = Infinity }) {
  const times = commitTimes.filter((atMs) => atMs !== undefined).toSorted((a, b) => a - b);
  for (const [earlierCopies, committedAtMs] of times.entries()) {
    const published = results.filter(({ atMs }) => atMs <= committedAtMs).length;
    if (published <= earlierCopies && committedAtMs < canceledAtMs)
      yield `a record was committed at ${new Date(committedAtMs).toISOString()}, ahead of its result`;
  }
};

const cancellationKept: Rule = function* ({ canceledAtMs, receipts, objectKeys, results }) {
  if (canceledAtMs === undefined) return;
  if (!receipts.some(({ cleanup }) => cleanup === 'complete'))
    yield 'it has no receipt of a complete clean-up';
  for (const key of objectKeys) yield `${key} is left`;
  if (results.length > 0 && receipts.some(({ workflow }) => workflow !== 'already_closed'))
    yield 'it has a result, although its run was stopped';
};

export const RULES = {
  answered,
  failure_explained: failureExplained,
  same_output: sameOutput,
  one_workflow: oneWorkflow,
  no_repeated_call: noRepeatedCall,
  commit_after_result: commitAfterResult,
  cancellation_kept: cancellationKept,
};
