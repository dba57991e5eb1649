import type { History } from '../history';
import { RULES } from './rules';
import { storiesOf } from './stories';

export interface Violation {
  rule: string;
  /** A request's id, or whatever else is at fault. */
  subject: string;
  problem: string;
}

/** What belongs to no request, and so is in no story. */
function* strays(history: History): Iterable<Omit<Violation, 'rule'>> {
  const known = new Set(history.requests.flatMap(({ requestId, runId }) => [requestId, runId]));
  for (const { runId } of history.workflows)
    if (!known.has(runId)) yield { subject: runId, problem: 'this workflow belongs to no request' };
  for (const { requestId } of [...history.results, ...history.modelCalls])
    if (!known.has(requestId))
      yield { subject: requestId, problem: 'a result or a model call belongs to no request' };
  for (const { topic, partition, offset } of history.deadLetters)
    yield { subject: `${topic}/${partition}@${offset}`, problem: 'a valid record was dead-lettered' };
  for (const { replica, atMs } of history.crashes)
    yield { subject: replica, problem: `it ended by itself at ${new Date(atMs).toISOString()}` };
}

export function checkHistory(history: History): Violation[] {
  const ofRequests = storiesOf(history).flatMap((story) =>
    Object.entries(RULES).flatMap(([rule, problemsOf]) =>
      [...problemsOf(story, history.faults)].map((problem) => ({ rule, subject: story.requestId, problem })),
    ),
  );
  return [...ofRequests, ...[...strays(history)].map((stray) => ({ rule: 'nothing_stray', ...stray }))];
}
