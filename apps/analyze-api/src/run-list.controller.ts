import type { IncomingHttpHeaders } from 'node:http';
import { RUN_STATUSES, type RunList, RUNS_PER_PAGE } from '@cis/contracts';
import { CisError, PAST_INSTANT_RULE, pastInstantMs } from '@cis/contracts/core';
import { Callers, invalidParameter, wholeNumber } from '@cis/http';
import {
  ERROR_FILTER_RULE,
  isErrorFilter,
  RunDirectory,
  type RunFilter,
  withoutExecution,
} from '@cis/launcher';
import { Logger } from '@cis/runtime';
import { Controller, Get, Headers, Query } from '@nestjs/common';

const PARAMETERS = ['tenant', 'since', 'status', 'error', 'limit', 'cursor'] as const;
type Parameters = Partial<Record<(typeof PARAMETERS)[number], string>>;

/** A mistyped or empty filter is refused, since ignoring it would list every family. */
function parametersOf(query: Record<string, unknown>): Parameters {
  for (const [name, value] of Object.entries(query)) {
    const known = PARAMETERS.find((parameter) => parameter === name);
    if (!known) throw invalidParameter('query', `may hold only ${PARAMETERS.join(', ')}`);
    if (typeof value !== 'string' || value.trim() === '')
      throw invalidParameter(known, 'must be given once, and not be empty');
  }
  return query;
}

function filterOf({ since: age, status: state, error }: Parameters): RunFilter {
  const since = age === undefined ? undefined : pastInstantMs(age);
  if (Number.isNaN(since)) throw invalidParameter('since', `${PAST_INSTANT_RULE}, with + written as %2B`);
  const status = RUN_STATUSES.find((known) => known === state?.trim().toLowerCase());
  if (state && !status) throw invalidParameter('status', `must be one of ${RUN_STATUSES.join(', ')}`);
  if (error && !isErrorFilter(error)) throw invalidParameter('error', ERROR_FILTER_RULE);
  return { since, status, error };
}

@Controller()
export class RunListController {
  constructor(
    private readonly directory: RunDirectory,
    private readonly callers: Callers,
    private readonly logger: Logger,
  ) {}

  @Get('runs')
  async list(
    @Headers() headers: IncomingHttpHeaders,
    @Query() query: Record<string, unknown>,
  ): Promise<RunList> {
    const caller = this.callers.tenantOf(headers);
    const parameters = parametersOf(query);
    const { tenant = caller, cursor, limit } = parameters;
    if (caller !== undefined && tenant !== caller) throw new CisError('tenant_forbidden');
    const { runs, next_cursor, unreadable } = await this.directory.page(
      { ...filterOf(parameters), tenant },
      wholeNumber(limit, 'limit', RUNS_PER_PAGE),
      cursor,
    );
    if (unreadable > 0) this.logger.warn('run_memos_unreadable', { count: unreadable });
    // The directory ignores spaces around an id, but a token is for one id exactly.
    const allowed = runs.filter(({ tenant_id }) => caller === undefined || tenant_id === caller);
    return { runs: allowed.map(withoutExecution), next_cursor };
  }
}
