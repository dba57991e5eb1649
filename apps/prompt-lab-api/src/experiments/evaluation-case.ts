import { chatMemoriesOf, type FlowRunRequest } from '@cis/contracts';
import { DAILY_FLOW, type Flow } from '@cis/contracts/core';
import type { Labels } from '@cis/evaluation';
import type { EvaluationCase } from '@cis/prompt-lab-contract';
import { withIds } from '../labels/evidence';
import { type SnapshotContent, underFlow } from '../snapshots/snapshot-content';

/**
 * Returns a request that gives the same prompt and is valid under any flow. A seal holds only for the
 * envelope's own flow, and would forbid editing the case. Only a Daily request may have its memory in the
 * versioned form.
 */
function standalone(request: FlowRunRequest): FlowRunRequest {
  const { flow, payload } = request;
  const metadata = payload.metadata && { ...payload.metadata, report_context_seal: undefined };
  const plainMemory = Object.fromEntries(
    chatMemoriesOf(request).map(({ chat_id, summary }) => [chat_id, summary]),
  );
  const context =
    flow !== DAILY_FLOW && payload.context?.conversation_memory
      ? { ...payload.context, conversation_memory: plainMemory }
      : payload.context;
  return { ...request, payload: { ...payload, metadata, context } };
}

export function evaluationCaseOf(
  snapshotId: string,
  content: SnapshotContent,
  flow: Flow,
  labels: Labels | undefined,
): EvaluationCase {
  return {
    format: 'cis.eval-case.v1',
    id: `lab-${snapshotId}`,
    request: standalone(underFlow(content.request, flow)),
    // An evaluation pays for no media, and its figures must not say that it did.
    media_results: content.media.map(({ usage, traces, ...result }) => result),
    features: content.features,
    labels: labels ? withIds(labels, content) : null,
  };
}
