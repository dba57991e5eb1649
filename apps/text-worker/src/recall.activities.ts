import { CisError, jsonBytes, type MediaResult, payloadBytes } from '@cis/contracts/core';
import { openPayload } from '@cis/temporal-connection';
import { Activity } from '@cis/worker';
import { cancellationMarkerId, isWorthKeeping, MEDIA_ROUTES, type RecallInput, TALLY } from '@cis/workflows';
import { Injectable } from '@nestjs/common';
import { Context } from '@temporalio/activity';
import { type Client, WorkflowNotFoundError } from '@temporalio/client';

/** An execution that was a retry itself holds the readings of those before it in its own recall. */
const READERS = ['recall_media', ...Object.values(MEDIA_ROUTES).map(({ activity }) => activity)];

function unlessNotFound(error: unknown): undefined {
  if (error instanceof WorkflowNotFoundError) return undefined;
  throw new CisError('temporal_unavailable', { cause: error });
}

async function eventsOf({ workflow }: Client, workflowId: string, executionId: string) {
  const history = await workflow.getHandle(workflowId, executionId).fetchHistory().catch(unlessNotFound);
  return history?.events ?? [];
}

/** A partition's readings are in the history of the child that had its id in the repeated execution. */
async function earlierEvents(client: Client, { run_id, retry_of }: RecallInput, workflowId = run_id) {
  const events = await eventsOf(client, run_id, retry_of);
  if (workflowId === run_id) return events;
  const child = events
    .map((event) => event.childWorkflowExecutionStartedEventAttributes?.workflowExecution)
    .find((execution) => execution?.workflowId === workflowId);
  return child?.runId ? eventsOf(client, workflowId, child.runId) : [];
}

@Injectable()
export class RecallActivities {
  /** Gives the media readings of the execution that a retry repeats, oldest first, as many as fit. */
  @Activity('recall_media')
  async recallMedia(input: RecallInput): Promise<MediaResult[]> {
    const { client, info } = Context.current();
    // This is a retry's first step, so a cancellation that came just before its start costs no model call.
    const marker = client.workflow.getHandle(cancellationMarkerId(input.run_id));
    if (await marker.describe().catch(unlessNotFound)) throw new CisError('workflow_canceled');

    const events = await earlierEvents(client, input, info.workflowExecution?.workflowId);
    const readers = new Set(
      events
        .filter((event) =>
          READERS.includes(event.activityTaskScheduledEventAttributes?.activityType?.name ?? ''),
        )
        .map(({ eventId }) => String(eventId)),
    );
    const kept: MediaResult[] = [];
    let roomBytes = input.result_budget_bytes - payloadBytes([]);
    for (const { activityTaskCompletedEventAttributes: completed } of events) {
      if (!readers.has(String(completed?.scheduledEventId))) continue;
      const returned = (await openPayload(client, completed?.result?.payloads?.[0])) as
        MediaResult | MediaResult[];
      for (const result of [returned].flat().filter(isWorthKeeping)) {
        Reflect.deleteProperty(result, TALLY);
        roomBytes -= jsonBytes(result) + 1;
        if (roomBytes < 0) return kept;
        kept.push(result);
      }
    }
    return kept;
  }
}
