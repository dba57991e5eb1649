import type { PrivacyDecision } from '@cis/contracts';
import { CisError, hasErrorCode } from '@cis/contracts/core';
import { FENCE_WORKFLOW } from '@cis/workflows';
import { CommandError } from '../exit';
import type { Store } from '../servers/store';
import type { Execution, Temporal } from '../servers/temporal';
import { plain, table } from '../terminal';
import { activitiesOf } from './progress';
import { notFound } from './run-selection';

/** Ids, codes and times alone. */
export interface RunView extends Partial<Omit<Execution, 'workflow_id' | 'status'>> {
  run_id: string;
  /** CIS's word. A run that had completed is `canceled` once it has a tombstone. */
  status: 'running' | 'completed' | 'failed' | 'canceled';
  /** Temporal's word. */
  workflow_status?: string;
  tenant_id?: string;
  request_id?: string;
  flow?: string;
  recipe?: string;
  privacy_decision?: PrivacyDecision;
  error_code?: string;
  /** What could not be found out. */
  warnings: string[];
}

function statusOf({ workflow, status }: Execution): RunView['status'] {
  if (workflow === FENCE_WORKFLOW || status === 'canceled') return 'canceled';
  return status === 'running' || status === 'completed' ? status : 'failed';
}

/** Tells what it can without the payload key, and while the store is away: that is when it is needed most. */
export async function viewRun(temporal: Temporal, store: Store, runId: string): Promise<RunView> {
  const warnings = new Set<string>();
  const tolerate = (error: unknown) => {
    if (hasErrorCode(error, 'artifact_store_unavailable'))
      warnings.add('The store is unavailable, so a cancellation may not show.');
    else if (error instanceof CommandError && error.code === 'payload_key_missing')
      warnings.add(error.message);
    else throw error;
    return undefined;
  };
  const [run, isCanceled] = await Promise.all([
    temporal.execution(runId),
    store.isCanceled(runId).catch(tolerate),
  ]);
  if (!run) {
    if (isCanceled) return { run_id: runId, status: 'canceled', warnings: [] };
    throw await notFound(temporal, runId);
  }

  const { workflow_id, status: workflow_status, ...facts } = run;
  const memo = await temporal.memo(runId).catch(tolerate);
  const closure = statusOf(run) === 'failed' ? await temporal.closure(runId).catch(tolerate) : undefined;
  return {
    run_id: runId,
    status: isCanceled ? 'canceled' : statusOf(run),
    error_code: closure?.status === 'failed' ? closure.error.wireCode : undefined,
    tenant_id: memo?.tenantId,
    request_id: memo?.requestId,
    flow: memo?.flow,
    recipe: memo?.recipe,
    privacy_decision: memo?.privacy,
    workflow_status,
    ...facts,
    warnings: [...warnings],
  };
}

export function renderRun(view: RunView): string {
  const { error_code, privacy_decision: privacy, pending_activities = [], pending_children = [] } = view;
  const rows = Object.entries({
    Run: view.run_id,
    Status: view.status,
    Error: error_code && `${error_code}. ${CisError.fromWireCode(error_code).definition.meaning}`,
    Tenant: view.tenant_id,
    Request: view.request_id,
    Recipe: view.recipe,
    Privacy: privacy && `${privacy.effective_mode} (${privacy.decision})`,
    Workflow: view.workflow && `${view.workflow}, ${String(view.workflow_status)}`,
    Started: view.started_at,
    Closed: view.closed_at,
    'Workflow task':
      view.workflow_task_attempt &&
      `waits for the orchestration worker, attempt ${view.workflow_task_attempt}`,
    'Open parts': pending_children.length,
  }).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));

  const activities = [...pending_activities, ...pending_children.flatMap(activitiesOf)].map((pending) => [
    pending.activity,
    pending.task_queue,
    pending.state,
    pending.max_attempts ? `${pending.attempt} of ${pending.max_attempts}` : String(pending.attempt),
    pending.last_heartbeat_at ?? '-',
    pending.last_error ?? '-',
  ]);
  const heading = ['PENDING ACTIVITY', 'QUEUE', 'STATE', 'ATTEMPT', 'LAST HEARTBEAT', 'LAST ERROR'];
  return [
    table(rows),
    ...(activities.length > 0 ? [table([heading, ...activities])] : []),
    ...view.warnings.map(plain),
  ].join('\n\n');
}
