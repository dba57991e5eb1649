import { noticesOf, type PrivacyDecision, type ReportNotice } from '@cis/contracts';
import { CisError, definitionOf, hasErrorCode } from '@cis/contracts/core';
import type { RunMemo } from '@cis/launcher';
import { CANCELED_PLACEHOLDER_WORKFLOW } from '@cis/workflows';
import { CommandError } from '../exit';
import type { Store } from '../servers/store';
import type { Execution, Temporal } from '../servers/temporal';
import { plain, table } from '../terminal';
import { activitiesOf, waitsOf } from './progress';
import { reportOf } from './run-report';
import { notFound } from './run-selection';

/** A view holds only ids, codes and times. */
export interface RunView extends Partial<Omit<Execution, 'workflow_id' | 'status'>> {
  run_id: string;
  /** This is the status by CIS's rules, under which a completed run is `canceled` once it has a tombstone. */
  status: 'running' | 'completed' | 'failed' | 'canceled';
  /** This is the status as Temporal reports it. */
  workflow_status?: string;
  tenant_id?: string;
  request_id?: string;
  flow?: string;
  recipe?: string;
  privacy_decision?: PrivacyDecision;
  error_code?: string;
  retries?: number;
  /** This names what wrote the report. */
  model?: string;
  notices?: ReportNotice[];
  waiting_for?: string[];
  /** Each warning names something that could not be found out. */
  warnings: string[];
}

function statusOf({ workflow, status }: Execution): RunView['status'] {
  if (workflow === CANCELED_PLACEHOLDER_WORKFLOW || status === 'canceled') return 'canceled';
  return status === 'running' || status === 'completed' ? status : 'failed';
}

async function errorCodeOf(
  run: Execution,
  memo: RunMemo | undefined,
  temporal: Temporal,
): Promise<string | undefined> {
  const runId = run.workflow_id;
  if (run.status === 'canceled' && memo?.safetyNet && (await temporal.wasCanceledByOperator(runId)))
    return 'workflow_canceled';
  const closure = statusOf(run) === 'failed' ? await temporal.closure(runId) : undefined;
  return closure?.status === 'failed' ? closure.error.wireCode : undefined;
}

/** Tells what it can without the payload key, and while the store is away: that is when it is needed most. */
export async function viewRun(temporal: Temporal, store: Store, runId: string): Promise<RunView> {
  const warnings = new Set<string>();
  const tolerate = (error: unknown) => {
    if (hasErrorCode(error, 'artifact_store_unavailable'))
      warnings.add('The store is unavailable, so a cancellation or a notice may not show.');
    else if (error instanceof CommandError && error.code === 'payload_key_missing')
      warnings.add(error.message);
    else if (error instanceof CisError && !error.transient)
      warnings.add(`The report cannot be read (${error.wireCode}), so its notices do not show.`);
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
  const error_code = await errorCodeOf(run, memo, temporal).catch(tolerate);
  const status = isCanceled ? 'canceled' : error_code ? 'failed' : statusOf(run);
  // The store was away if it is not known whether the run is cancelled, and is not asked a second time.
  const mayRead = status === 'completed' && isCanceled === false;
  const report = mayRead ? await reportOf(runId, temporal, store).catch(tolerate) : undefined;
  return {
    run_id: runId,
    status,
    error_code,
    retries: memo?.retry?.number,
    model: report?.metadata.model,
    notices: report && noticesOf(report),
    waiting_for: run.status === 'running' ? waitsOf(run) : undefined,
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
    'Waits for': view.waiting_for?.join(', '),
    Error: error_code && `${error_code}. ${CisError.fromWireCode(error_code).definition.meaning}`,
    Retries: view.retries,
    Tenant: view.tenant_id,
    Request: view.request_id,
    Recipe: view.recipe,
    Model: view.model,
    Privacy: privacy && `${privacy.effective_mode} (${privacy.decision})`,
    Workflow: view.workflow && `${view.workflow}, ${String(view.workflow_status)}`,
    Started: view.started_at,
    Closed: view.closed_at,
    'Workflow task':
      view.workflow_task_attempt &&
      `waits for the orchestration worker, attempt ${view.workflow_task_attempt}`,
    'Open parts': pending_children.length,
  }).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));

  for (const { code, reasons } of view.notices ?? []) {
    const why = reasons.length > 0 ? ` (${reasons.join(', ')})` : '';
    rows.push(['Notice', `${code}${why}. ${definitionOf(code).meaning}`]);
  }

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
