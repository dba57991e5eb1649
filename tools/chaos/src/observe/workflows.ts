import { cancellationMarkerId, TASK_QUEUES } from '@cis/workflows';
import type { Client } from '@temporalio/client';
import type { temporal } from '@temporalio/proto';
import type { Activity, Workflow } from '../history';

type HistoryEvent = temporal.api.history.v1.IHistoryEvent;
type Failure = temporal.api.failure.v1.IFailure;

const APP_OF_QUEUE: Record<string, string> = {
  [TASK_QUEUES.text]: 'text-worker',
  [TASK_QUEUES.reportSplit]: 'report-split-worker',
  [TASK_QUEUES.vision]: 'vision-worker',
  [TASK_QUEUES.audio]: 'audio-worker',
  [TASK_QUEUES.video]: 'video-worker',
  [TASK_QUEUES.document]: 'document-worker',
};

function codeOf(failure: Failure | null | undefined): string | undefined {
  if (!failure) return undefined;
  return failure.timeoutFailureInfo
    ? 'activity_timeout'
    : (failure.applicationFailureInfo?.type ?? 'unknown');
}

/** An event that has not happened yet counts as happening now. */
function timeOf(event: HistoryEvent | undefined): number {
  const time = event?.eventTime;
  return time ? Number(time.seconds) * 1000 + Math.floor(Number(time.nanos) / 1e6) : Date.now();
}

const endingOf = (event: HistoryEvent) =>
  event.activityTaskCompletedEventAttributes ??
  event.activityTaskFailedEventAttributes ??
  event.activityTaskTimedOutEventAttributes ??
  event.activityTaskCanceledEventAttributes;

function activitiesIn(events: HistoryEvent[], replicaOfPid: ReadonlyMap<number, string>): Activity[] {
  return events.flatMap((event) => {
    const isOurs = (attributes?: { scheduledEventId?: HistoryEvent['eventId'] } | null) =>
      String(attributes?.scheduledEventId) === String(event.eventId);
    const scheduled = event.activityTaskScheduledEventAttributes;
    const start = events.find((other) => isOurs(other.activityTaskStartedEventAttributes));
    const started = start?.activityTaskStartedEventAttributes;
    if (!scheduled || !started) return [];
    const end = events.find((other) => isOurs(endingOf(other)));
    const failed = end?.activityTaskFailedEventAttributes ?? end?.activityTaskTimedOutEventAttributes;
    return {
      name: String(scheduled.activityType?.name),
      app: APP_OF_QUEUE[String(scheduled.taskQueue?.name)] ?? 'unknown',
      maxAttempts: Number(scheduled.retryPolicy?.maximumAttempts),
      scheduledAtMs: timeOf(event),
      attempts: Number(started.attempt),
      previousError: codeOf(started.lastFailure),
      last: {
        startMs: timeOf(start),
        endMs: timeOf(end),
        // A worker's identity is `pid@host`.
        worker: replicaOfPid.get(parseInt(String(started.identity))),
        error: codeOf(failed?.failure),
      },
    };
  });
}

export async function countRunning(client: Client): Promise<number> {
  return (await client.workflow.count('ExecutionStatus = "Running"')).count;
}

/** Every execution in the namespace, with the activities of the runs in `toExplain`. */
export async function readWorkflows(
  client: Client,
  toExplain: ReadonlySet<string>,
  replicaOfPid: ReadonlyMap<number, string>,
): Promise<Workflow[]> {
  const workflows: Workflow[] = [];
  for await (const execution of client.workflow.list({ pageSize: 1000 })) {
    const { workflowId, parentExecution, type, status } = execution;
    // A cancellation's marker belongs to its run, as a child does.
    const runId = parentExecution?.workflowId ?? workflowId.replace(cancellationMarkerId(''), '');
    const { events } = toExplain.has(runId)
      ? await client.workflow.getHandle(workflowId, execution.runId).fetchHistory()
      : { events: [] };
    const activities = activitiesIn(events ?? [], replicaOfPid);
    workflows.push({
      runId,
      isChild: runId !== workflowId,
      type,
      isRunning: status.name === 'RUNNING',
      activities,
    });
  }
  return workflows;
}
