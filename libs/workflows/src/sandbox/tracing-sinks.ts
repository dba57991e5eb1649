import type { ErrorCode } from '@cis/contracts/core';
import type { Sinks } from '@temporalio/workflow';

export interface WorkflowEnding {
  outcome: 'completed' | 'canceled' | ErrorCode;
  /** Only for a run that was started in a trace. `parent` is a W3C `traceparent`. */
  span?: { parent: string; id: string };
}

/** A workflow's way out of the sandbox. Temporal leaves these calls out of the history, and out of a replay. */
export interface TelemetrySinks extends Sinks {
  telemetry: { workflowEnded(ending: WorkflowEnding): void };
}
