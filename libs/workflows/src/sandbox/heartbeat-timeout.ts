import { defaultPayloadConverter, type Payload } from '@temporalio/common';
import type { WorkflowInterceptorsFactory } from '@temporalio/workflow';

/** The client that starts a run sets this where heartbeats are to be slower than by default. */
const HEADER = 'heartbeat-timeout-ms';

/** Raises the heartbeat timeout of a run's activities, and of its children's. A run without the header is left as it is. */
export const interceptors: WorkflowInterceptorsFactory = () => {
  let header: Payload | undefined;
  return {
    inbound: [
      {
        execute(input, next) {
          header = input.headers[HEADER];
          return next(input);
        },
      },
    ],
    outbound: [
      {
        scheduleActivity(input, next) {
          if (!header) return next(input);
          // `proxyActivity` gives every timeout in milliseconds.
          const ownMs = Number(input.options.heartbeatTimeout ?? 0);
          const heartbeatTimeout = Math.max(ownMs, defaultPayloadConverter.fromPayload<number>(header));
          return next({ ...input, options: { ...input.options, heartbeatTimeout } });
        },
        startChildWorkflowExecution: (input, next) =>
          next(header ? { ...input, headers: { ...input.headers, [HEADER]: header } } : input),
      },
    ],
  };
};
