import type { FlowResultEnvelope } from '@cis/contracts';
import { type FlowRunResult, memberAt } from '@cis/contracts/core';
import type { RecordedRequest } from '@cis/scripted-provider';
import { ControlPlane } from '../control-plane';
import type { TestSystem } from '../harness';

export const SPLIT_APPS = [
  'broker',
  'orchestration-worker',
  'text-worker',
  'report-split-worker',
  'vision-worker',
];

export const partitionId = (runId: string, index: number): string => `${runId}-partition-${index}`;

export async function callsFor(system: TestSystem, schema: string): Promise<RecordedRequest[]> {
  const calls = await system.provider.requests();
  return calls.filter(({ body }) => memberAt(body, 'response_format', 'json_schema', 'name') === schema);
}

export async function reportIn(system: TestSystem, envelope: FlowResultEnvelope): Promise<FlowRunResult> {
  if (envelope.status !== 'completed') throw new Error(`The run failed with ${String(envelope.error)}`);
  return (envelope.result ??
    JSON.parse(String(await new ControlPlane(system).resolve(envelope.result_ref)))) as FlowRunResult;
}

export async function childrenOf(system: TestSystem, runId: string) {
  const { events } = await system.temporal.workflow.getHandle(runId).fetchHistory();
  return (events ?? [])
    .flatMap(
      (event) => event.childWorkflowExecutionStartedEventAttributes?.workflowExecution?.workflowId ?? [],
    )
    .map((workflowId) => system.temporal.workflow.getHandle(workflowId));
}
