import { currentSpan } from '@cis/runtime';
import type { WorkflowClientInterceptor } from '@temporalio/client';
import { defaultPayloadConverter } from '@temporalio/common';

/** Gives a new workflow its parent span. Headers bypass the codec, so this one holds ids and nothing else. */
export const handTraceToWorkflow: WorkflowClientInterceptor = {
  startWithDetails(input, next) {
    const traceparent = currentSpan().context?.traceparent;
    if (traceparent === undefined) return next(input);
    const headers = { ...input.headers, traceparent: defaultPayloadConverter.toPayload(traceparent) };
    return next({ ...input, headers });
  },
};
