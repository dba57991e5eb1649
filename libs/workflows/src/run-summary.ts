import type { RunTally } from '@cis/contracts/core';
import { defineSearchAttributeKey } from '@temporalio/common';

/** Temporal stores a search attribute unencrypted, so this one holds a digest of the tenant's id. */
export const TENANT_ATTRIBUTE = defineSearchAttributeKey('CisTenant', 'KEYWORD');

/**
 * A workflow writes its summary to this field of its memo as it ends, so that a listing needs no history. It
 * does so only if it was started with the field, so a history without it replays as it ran.
 */
export const SUMMARY_FIELD = 'wardian_summary';

export interface RunSummary extends RunTally {
  error_code?: string;
}

/**
 * A workflow asks for an activity's tally with a header of this name, and finds it in the result's member of
 * this name. So a workflow that knows of no tally is handed none.
 */
export const TALLY = 'cis_tally';
