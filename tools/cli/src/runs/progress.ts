import type { Execution, PendingActivity } from '../servers/temporal';
import { plain } from '../terminal';

export function activitiesOf({ pending_activities, pending_children }: Execution): PendingActivity[] {
  return [...pending_activities, ...pending_children.flatMap(activitiesOf)];
}

function labelOf({ activity, state, attempt, task_queue, last_error }: PendingActivity): string {
  if (last_error) return `${activity} (attempt ${attempt}, after ${last_error})`;
  return state === 'scheduled' ? `${activity} (queued on ${task_queue})` : activity;
}

/** One line on what a run is doing. */
export function describeProgress(run: Execution): string {
  if (run.status !== 'running') return 'the run has ended; waiting for the broker to publish';
  const groups = Map.groupBy(activitiesOf(run), labelOf);
  const labels = [...groups].map(([label, { length }]) => (length > 1 ? `${length} × ${label}` : label));
  return plain(labels.length > 0 ? labels.sort().join(', ') : 'waiting for the orchestration worker');
}
