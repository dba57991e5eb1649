import { FLOW_DIAGNOSTICS_V1, type FlowDiagnosticEnvelope } from '@cis/contracts';
import { CisError, type FlowRunResult, type MediaIssue, type MediaResult } from '@cis/contracts/core';
import { MEDIA_ROUTES } from '@cis/workflows';
import { type AddressedDelivery, type Sender, tracedAddressOf } from './delivery';

/**
 * Sanitizes by construction. Whatever an activity reported, only a catalogued code and its fixed
 * sentence are published, so no credential, URL or chat text can be.
 */
function described(reportedCode: string): Pick<FlowDiagnosticEnvelope, 'error_code' | 'error'> {
  const { wireCode, definition } = CisError.fromWireCode(reportedCode);
  return { error_code: wireCode, error: `${wireCode}: ${definition.meaning}` };
}

export function runFailedDiagnostic(
  { sender, subject }: AddressedDelivery,
  runId: string,
  error: CisError,
): FlowDiagnosticEnvelope {
  return {
    contract_version: FLOW_DIAGNOSTICS_V1,
    event_type: 'flow_run_failed',
    severity: 'error',
    ...tracedAddressOf(sender),
    run_id: runId,
    ...subject,
    ...described(error.wireCode),
  };
}

/** The item's own failure or, where it was usable, those of its parts. */
export function failuresOf({
  status,
  error_code = 'internal_error',
  issues = [],
}: MediaResult): MediaIssue[] {
  return status === 'activity_failed' ? [{ error_code }] : issues;
}

export function mediaDiagnostics(
  sender: Sender,
  { run_id, flow, recipe, media_processed }: FlowRunResult,
): FlowDiagnosticEnvelope[] {
  return media_processed.flatMap((media) =>
    failuresOf(media).map(({ error_code, frame_index, link_index }) => ({
      contract_version: FLOW_DIAGNOSTICS_V1,
      event_type: 'media_activity_failed',
      severity: 'warning',
      ...tracedAddressOf(sender),
      run_id,
      flow,
      recipe,
      chat_id: media.identity.chat_id,
      message_id: media.identity.message_id,
      media_type: media.media_type,
      activity: MEDIA_ROUTES[media.media_type].activity,
      ...described(error_code),
      metadata: (frame_index ?? link_index) === undefined ? undefined : { frame_index, link_index },
    })),
  );
}
