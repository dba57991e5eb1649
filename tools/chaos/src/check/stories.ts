import type { Activity, History, ModelCall, Receipt, Result, SentRequest, Workflow } from '../history';
import { firstCommitTimes } from './commits';

/** The part of a history that concerns one request. */
export interface Story extends SentRequest {
  /** For each of its records, when it was first committed. */
  commitTimes: (number | undefined)[];
  results: Result[];
  receipts: Receipt[];
  /** Grouped by step. */
  modelCalls: ModelCall[][];
  workflows: Workflow[];
  activities: Activity[];
  objectKeys: string[];
}

function lookUp<Item>(items: Item[], keyOf: (item: Item) => string | undefined): (key: string) => Item[] {
  const groups = Map.groupBy(items, keyOf);
  return (key) => groups.get(key) ?? [];
}

export function storiesOf(history: History): Story[] {
  const byRequest = <Item extends { requestId: string }>(items: Item[]) =>
    lookUp(items, ({ requestId }) => requestId);
  const records = byRequest(history.records);
  const results = byRequest(history.results);
  const receipts = byRequest(history.receipts);
  const calls = byRequest(history.modelCalls);
  const workflows = lookUp(history.workflows, ({ runId }) => runId);
  const objectKeys = lookUp(history.objectKeys, (key) => /^flow-artifacts\/\w+\/([^/]+)\//.exec(key)?.[1]);
  const commitTimes = firstCommitTimes(history.records, history.commits);

  return history.requests.map(({ requestId, runId, canceledAtMs }) => ({
    requestId,
    runId,
    canceledAtMs,
    commitTimes: records(requestId).map((record) => commitTimes.get(record)),
    results: results(requestId),
    receipts: receipts(requestId),
    modelCalls: [...Map.groupBy(calls(requestId), ({ step }) => step).values()],
    workflows: workflows(runId),
    activities: workflows(runId).flatMap(({ activities }) => activities),
    objectKeys: objectKeys(runId),
  }));
}
