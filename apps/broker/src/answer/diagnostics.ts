import { FLOW_DIAGNOSTICS_V1, type FlowDiagnosticEnvelope, type ReportNotice } from '@cis/contracts';
import { CisError, type FlowRunResult, type MediaIssue, type MediaResult } from '@cis/contracts/core';
import { maskIdentifiers, MASKS } from '@cis/privacy';
import { MEDIA_ROUTES } from '@cis/workflows';
import { isUUID } from 'class-validator';
import type { Findings } from '../intake/intake';
import { type Sender, tracedAddressOf } from '../intake/parsed-record';

/**
 * Whatever an activity reported, only a catalogued code and its fixed
 * sentence are published, so no credential, URL or chat text can be.
 */
function described(reportedCode: string): Pick<FlowDiagnosticEnvelope, 'error_code' | 'error'> {
  const { wireCode, definition } = CisError.fromWireCode(reportedCode);
  return { error_code: wireCode, error: `${wireCode}: ${definition.meaning}` };
}

export function runFailedDiagnostic(
  sender: Sender,
  subject: Findings['subject'],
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

export function noticeDiagnostic(
  sender: Sender,
  { run_id, flow, recipe }: FlowRunResult,
  { code, reasons }: ReportNotice,
): FlowDiagnosticEnvelope {
  return {
    contract_version: FLOW_DIAGNOSTICS_V1,
    event_type: 'report_notice',
    severity: 'warning',
    ...tracedAddressOf(sender),
    run_id,
    flow,
    recipe,
    ...described(code),
    metadata: { reasons },
  };
}

/** An item that failed counts once. One that was usable counts by the parts that could not be read. */
export function failuresOf({
  status,
  error_code = 'internal_error',
  issues = [],
}: MediaResult): MediaIssue[] {
  return status === 'activity_failed' ? [{ error_code }] : issues;
}

type Addressed = Pick<MediaResult, 'identity' | 'conversation_index' | 'media_type'>;

const NUMBER_IN_WHATSAPP_ID = /\d[\d:-]{4,63}(?=@(?:c\.us|g\.us|s\.whatsapp\.net|lid))/gi;

/** Diagnostics go to operators' tools, and a chat's id is often a child's contact. A UUID only looks like one. */
function placeOf({ identity: { chat_id, message_id }, conversation_index }: Addressed) {
  const isOpaque = isUUID(chat_id, 'loose') || maskIdentifiers(chat_id) === chat_id;
  const masked = message_id.replace(NUMBER_IN_WHATSAPP_ID, MASKS.phone);
  return isOpaque
    ? { conversation_index, chat_id, message_id: masked }
    : { conversation_index, message_id: masked.replaceAll(chat_id, MASKS.phone) };
}

export function mediaDiagnostics(
  sender: Sender,
  { run_id, flow, recipe, media_processed, metadata }: FlowRunResult,
): FlowDiagnosticEnvelope[] {
  const about = (media: Addressed, code: string) =>
    ({
      contract_version: FLOW_DIAGNOSTICS_V1,
      event_type: 'media_activity_failed',
      severity: 'warning',
      ...tracedAddressOf(sender),
      run_id,
      flow,
      recipe,
      ...placeOf(media),
      media_type: media.media_type,
      ...described(code),
    }) as const;
  const ofActivities = media_processed.flatMap((media) =>
    failuresOf(media).map(({ error_code, frame_index, link_index }) => ({
      ...about(media, error_code),
      activity: MEDIA_ROUTES[media.read_as ?? media.media_type].activity,
      metadata: (frame_index ?? link_index) === undefined ? undefined : { frame_index, link_index },
    })),
  );
  return [...ofActivities, ...(metadata.media_unopened ?? []).map((media) => about(media, media.error_code))];
}
