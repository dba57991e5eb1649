import { inSpan, type Metrics, startSpan } from '@cis/runtime';
import type { TelemetrySinks } from '@cis/workflows/tracing';
import { defaultPayloadConverter } from '@temporalio/common';
import type { ActivityInterceptorsFactory, InjectedSinks } from '@temporalio/worker';

/** Counts each workflow that ends here, and records its span from start to end. */
export function workflowSinks(metrics: Metrics): InjectedSinks<TelemetrySinks> {
  const durations = metrics.durations('cis_workflow_duration_seconds', 'Workflows, by outcome.', [
    'workflow',
    'outcome',
  ]);
  return {
    telemetry: {
      workflowEnded: {
        fn({ workflowType: workflow, workflowId, startTime, parent }, { outcome, span }) {
          durations.observe({ workflow, outcome }, Math.max(0, Date.now() - startTime.getTime()) / 1000);
          if (!span) return;
          const recorded = startSpan(`workflow ${workflow}`, {
            parent: span.parent,
            past: { spanId: span.id, startedAt: startTime },
            attributes: { 'cis.run_id': parent?.workflowId ?? workflowId },
          });
          recorded.conclude(outcome);
          recorded.end();
        },
      },
    },
  };
}

/** Runs each attempt in a span under its workflow's, and measures how long it waited for a worker. */
export function activityInterceptor(metrics: Metrics): ActivityInterceptorsFactory {
  const waits = metrics.durations('cis_activity_queue_wait_seconds', 'From scheduled to started.', [
    'activity',
  ]);
  let inFlight = 0;
  metrics.gauge('cis_activities_in_flight', 'Activity attempts being run.', () => inFlight);

  return ({ info: { activityType: activity, attempt, currentAttemptScheduledTimestampMs } }) => ({
    inbound: {
      execute(input, next) {
        const waitMs = Math.max(0, Date.now() - currentAttemptScheduledTimestampMs);
        waits.observe({ activity }, waitMs / 1000);
        const { traceparent } = input.headers;
        const options = {
          parent: traceparent && defaultPayloadConverter.fromPayload<string>(traceparent),
          attributes: { 'cis.attempt': attempt, 'cis.queue_wait_ms': waitMs },
        };
        inFlight += 1;
        return inSpan(`activity ${activity}`, options, () => next(input)).finally(() => (inFlight -= 1));
      },
    },
  });
}
