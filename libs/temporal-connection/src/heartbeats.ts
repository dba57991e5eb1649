import type { WorkflowClientInterceptor } from '@temporalio/client';
import { defaultPayloadConverter } from '@temporalio/common';

export const DEFAULT_HEARTBEAT_SECONDS = 2;
const HEARTBEATS_PER_TIMEOUT = 5;

/**
 * Tells a new workflow the heartbeat timeout that goes with this interval. The header is part of the history,
 * so a replay sees the same value, and a release that does not know it keeps the shorter timeout.
 */
export function handHeartbeatTimeoutToWorkflow(intervalSeconds: number): WorkflowClientInterceptor {
  const timeout = defaultPayloadConverter.toPayload(intervalSeconds * HEARTBEATS_PER_TIMEOUT * 1000);
  return {
    startWithDetails: (input, next) =>
      intervalSeconds === DEFAULT_HEARTBEAT_SECONDS
        ? next(input)
        : next({ ...input, headers: { ...input.headers, 'heartbeat-timeout-ms': timeout } }),
  };
}

/** A run keeps the timeout that it began with, so a worker beats faster than its setting where a run needs that. */
export function heartbeatIntervalMs(intervalSeconds: number, timeoutMs: number | undefined): number {
  const neededMs = timeoutMs ? timeoutMs / HEARTBEATS_PER_TIMEOUT : Infinity;
  return Math.max(DEFAULT_HEARTBEAT_SECONDS * 1000, Math.min(intervalSeconds * 1000, neededMs));
}
