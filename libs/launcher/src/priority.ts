import { DAILY_FLOW, TRIAGE_FLOW } from '@cis/contracts/core';
import type { Priority } from '@temporalio/common';
import { tenantDigest } from './tenant-attribute';

/** A lower number goes first, and 3 is Temporal's default. */
const PRIORITY_KEYS: Partial<Record<string, number>> = { [TRIAGE_FLOW]: 1, [DAILY_FLOW]: 3 };
const LOOKING_BACK = 4;

/**
 * Orders a run's tasks where a queue has a backlog: a triage goes first, then today's chats, then past
 * weeks, and tenants take turns. Temporal stores the key unencrypted, so it is a digest.
 */
export function priorityOf(tenantId: string, flow: string): Priority {
  return {
    priorityKey: PRIORITY_KEYS[flow] ?? LOOKING_BACK,
    fairnessKey: tenantDigest(tenantId),
  };
}
