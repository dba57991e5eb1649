import type { FlowArtifactRef, FlowResultEnvelope } from '@cis/contracts';
import type { Flow } from '@cis/contracts/core';
import type { KafkaRecord } from '@cis/kafka/core';
import { errorFields } from '@cis/runtime/core';
import type { Parts } from './parts';
import { send, versionOf } from './send';
import { type Ticket, ticketOf } from './ticket';
import type { Envelope, Report, SendOptions, VerifiedResult } from './types';
import { addressFaults, checkAnswers, checkReport, parsed, parseResult } from './verify-result';

/** An unsigned reference is taken only from a deployment that says that it signs none. */
export async function fetchReport<Name extends Flow>(
  parts: Parts,
  ref: FlowArtifactRef,
  kind: 'flow_result' | 'flow_result_evidence',
  ticket: Ticket<Name>,
  signal: AbortSignal,
): Promise<Report<Name>> {
  const address = parts.addressOf(ticket);
  const allowUnsigned =
    ref.signature == null && !(await parts.manifest(signal)).features.signed_artifact_refs;
  const bytes = await parts.store.read(ref, kind, address, { allowUnsigned, signal });
  return checkReport(parsed(bytes, 'result_invalid'), ticket, address.runId);
}

export async function verify<Name extends Flow>(
  parts: Parts,
  answer: FlowResultEnvelope,
  ticket: Ticket<Name>,
  signal: AbortSignal,
): Promise<VerifiedResult<Name>> {
  const { runId } = parts.addressOf(ticket);
  checkAnswers(answer, ticket, runId);
  if (answer.status === 'failed') {
    // The request may have frozen a manifest that has changed since.
    if (answer.privacy_decision?.decision === 'rejected') parts.manifests.expire();
    return answer as VerifiedResult<Name>;
  }
  const result = answer.result_ref
    ? await fetchReport(parts, answer.result_ref, 'flow_result', ticket, signal)
    : checkReport(answer.result, ticket, runId);
  return { ...answer, status: 'completed', result };
}

/** Sends the envelope, and verifies the first result that is addressed to it. */
export async function roundTrip<Name extends Flow>(
  parts: Parts,
  envelope: Envelope<Name>,
  options: SendOptions,
  signal: AbortSignal,
): Promise<VerifiedResult<Name>> {
  const topic = parts.topics.resultsTopic(versionOf(envelope).number);
  const ticket = ticketOf(envelope);
  const pick = ({ value, partition, offset }: KafkaRecord) => {
    try {
      const answer = parseResult(value);
      return addressFaults(answer, ticket).length === 0 ? answer : undefined;
    } catch (error) {
      parts.log.warn('result_unreadable', { topic, partition, offset, ...errorFields(error) });
      return undefined;
    }
  };
  const sending = () => send(parts, envelope, options, signal);
  const key = ticket.request_id.toWellFormed();
  const answer = await parts.kafka.exchange(
    { topic, key, keyOf: (record) => record.key?.toString() },
    sending,
    pick,
    signal,
  );
  return verify(parts, answer, ticket, signal);
}
