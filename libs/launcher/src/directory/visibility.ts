import type { RunStatus } from '@cis/contracts';
import { TENANT_ATTRIBUTE } from '@cis/workflows';
import { type Execution, executionOf } from '../execution';
import type { TemporalGateway } from '../temporal-gateway';
import { tenantDigest } from '../tenant-attribute';

const PAGE_SIZE = 200;

/** A run that an operator cancelled in Temporal can count as failed, and one in any state as cancelled. */
const TEMPORAL_STATUSES: Record<RunStatus, string[]> = {
  running: ['Running'],
  completed: ['Completed'],
  failed: ['Failed', 'Terminated', 'TimedOut', 'Canceled'],
  canceled: [],
};

export interface Search {
  workflowTypes: string[];
  tenant?: string;
  /** These bound the start, in epoch milliseconds. The second is exclusive. */
  since?: number;
  until?: number;
  status?: RunStatus;
}

export interface VisibilityPage {
  executions: Execution[];
  nextToken?: string;
}

/** No caller's text enters the query: only a digest, times, and names of our own. */
function queryOf({ workflowTypes, tenant, since, until, status }: Search, hasAttribute: boolean): string {
  const anyOf = (name: string, values: string[]) =>
    values.map((value) => `${name} = '${value}'`).join(' OR ');
  const { name } = TENANT_ATTRIBUTE;
  return [
    anyOf('WorkflowType', workflowTypes),
    status && anyOf('ExecutionStatus', TEMPORAL_STATUSES[status]),
    since !== undefined && `StartTime >= '${new Date(Math.max(since, 0)).toISOString()}'`,
    until !== undefined && `StartTime < '${new Date(Math.max(until, 0)).toISOString()}'`,
    // A run that began without the attribute is told by its memo.
    tenant !== undefined && hasAttribute && `${name} = '${tenantDigest(tenant)}' OR ${name} IS NULL`,
  ]
    .flatMap((condition) => (condition ? `(${condition})` : []))
    .join(' AND ');
}

/** Searches Temporal's visibility store, which lags a moment behind the runs themselves. */
export class Visibility {
  constructor(private readonly temporal: TemporalGateway) {}

  /** An execution whose memo cannot be opened may be any tenant's, so it stays in. */
  async page(search: Search, token = ''): Promise<VisibilityPage> {
    const { temporal } = this;
    const { executions, nextPageToken } = await temporal.call((client) =>
      temporal.tenantAttribute.ifRegistered((isRegistered) =>
        client.workflowService.listWorkflowExecutions({
          namespace: temporal.namespace,
          query: queryOf(search, isRegistered),
          pageSize: PAGE_SIZE,
          nextPageToken: Buffer.from(token, 'base64url'),
        }),
      ),
    );
    const tenant = search.tenant?.trim();
    const found = await Promise.all(executions.map((info) => executionOf(temporal, info)));
    return {
      executions: found.filter(
        ({ memo, isUnreadable }) => tenant === undefined || isUnreadable || memo.tenantId.trim() === tenant,
      ),
      nextToken: Buffer.from(nextPageToken).toString('base64url') || undefined,
    };
  }

  async *all(search: Search): AsyncGenerator<Execution> {
    for (let token: string | undefined = ''; token !== undefined;) {
      const page: VisibilityPage = await this.page(search, token);
      yield* page.executions;
      token = page.nextToken;
    }
  }
}
