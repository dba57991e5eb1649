import { defaultPayloadConverter, type Headers } from '@temporalio/common';
import {
  isCancellation,
  proxySinks,
  TemporalFailure,
  workflowInfo,
  type WorkflowInterceptorsFactory,
} from '@temporalio/workflow';
import { errorOfFailure } from '../failures';
import type { TelemetrySinks, WorkflowEnding } from './tracing-sinks';

const { telemetry } = proxySinks<TelemetrySinks>();

/** A workflow may move between workers, so its span's id has to follow from its history. */
function spanOf(headers: Headers): WorkflowEnding['span'] {
  if (!headers.traceparent) return undefined;
  const parent = defaultPayloadConverter.fromPayload<string>(headers.traceparent);
  return { parent, id: workflowInfo().runId.replaceAll('-', '').slice(-16) };
}

/**
 * Hands the trace on to activities and children, and reports the workflow's end to its worker.
 * It issues no command, draws no random number and adds no await, so histories replay with it or without.
 */
export const interceptors: WorkflowInterceptorsFactory = () => {
  let span: WorkflowEnding['span'];

  function traced<Input extends { headers: Headers }>(input: Input): Input {
    if (!span) return input;
    const traceparent = defaultPayloadConverter.toPayload(span.parent.split('-').with(2, span.id).join('-'));
    return { ...input, headers: { ...input.headers, traceparent } };
  }

  function reportFailure(failure: unknown): void {
    // Anything else is a defect, which fails the task and leaves the workflow open.
    if (!(failure instanceof TemporalFailure)) return;
    const outcome = isCancellation(failure) ? 'canceled' : errorOfFailure(failure).code;
    telemetry.workflowEnded({ outcome, span });
  }

  return {
    inbound: [
      {
        execute(input, next) {
          span = spanOf(input.headers);
          const result = next(input);
          result.then(() => telemetry.workflowEnded({ outcome: 'completed', span }), reportFailure);
          return result;
        },
      },
    ],
    outbound: [
      {
        scheduleActivity: (input, next) => next(traced(input)),
        startChildWorkflowExecution: (input, next) => next(traced(input)),
      },
    ],
  };
};
