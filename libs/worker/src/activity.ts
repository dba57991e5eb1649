import type { RunScope } from '@cis/contracts/core';
import type { Logger } from '@cis/runtime';
import { SetMetadata } from '@nestjs/common';

export const ACTIVITY_NAME = Symbol('activity name');

export interface ActivityContext {
  /** Aborts on cancellation, at the attempt's deadline, and when the worker's drain budget is spent. */
  signal: AbortSignal;
  /** From 1. */
  attempt: number;
  /** When this attempt ends, in epoch milliseconds. */
  deadlineMs: number;
  logger: Logger;
}

export type ActivityHandler = (input: RunScope, context: ActivityContext) => Promise<unknown>;

/** Marks a provider's method as a Temporal activity of this name. */
export const Activity = (name: string): MethodDecorator => SetMetadata(ACTIVITY_NAME, name);
