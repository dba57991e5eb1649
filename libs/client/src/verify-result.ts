import { canonicalSha256 } from '@cis/canonicalization';
import {
  checked,
  contractVersionNamed,
  FlowResultEnvelope,
  parseJson,
  pinAssessment,
  refuseOn,
  ReportCore,
} from '@cis/contracts';
import { CisError, type Flow, memberAt, type Violation } from '@cis/contracts/core';
import type { Ticket } from './ticket';
import type { Received, Report } from './types';

/** A model's traces nest deeper than a request may. */
const MAX_DEPTH = 256;

export function parsed(received: Received, code: 'result_invalid' | 'receipt_invalid' | 'api_unavailable') {
  if (typeof received !== 'string' && !ArrayBuffer.isView(received)) return received;
  try {
    return parseJson(
      typeof received === 'string' ? Buffer.from(received) : (received as Uint8Array),
      MAX_DEPTH,
    );
  } catch (error) {
    throw new CisError(code, { details: CisError.from(error).details });
  }
}

/** Lists the paths whose check failed. */
export function failing(checks: Record<string, boolean>, rule: string): Violation[] {
  return Object.entries(checks).flatMap(([path, holds]) => (holds ? [] : [{ path, rule }]));
}

/** Checks a result's shape alone. It tells whose it claims to be, and proves nothing. */
export function parseResult(received: Received): FlowResultEnvelope {
  const answer = checked(FlowResultEnvelope, parsed(received, 'result_invalid'), 'result_invalid');
  const reports = [answer.result, answer.result_ref].filter((each) => each != null).length;
  const isCompleted = answer.status === 'completed';
  const checks = { result: reports === Number(isCompleted), error: isCompleted === (answer.error == null) };
  refuseOn(failing(checks, 'must agree with status'), 'result_invalid');
  return answer;
}

/** Other tenants use the same request ids, and other senders the same run. */
export function addressFaults(answer: FlowResultEnvelope, ticket: Ticket): Violation[] {
  const { intent_fingerprint: echoed } = answer;
  const checks = {
    tenant_id: answer.tenant_id === ticket.tenant_id,
    request_id: answer.request_id === ticket.request_id,
    contract_version: answer.contract_version === contractVersionNamed(ticket.contract_version)?.result,
    intent_fingerprint:
      echoed?.digest === ticket.fingerprint?.digest && echoed?.key_id === ticket.fingerprint?.key_id,
  };
  return failing(checks, "must be the request's");
}

/** A refusal may come before the run, the seal and privacy were looked at, so only a report must show them. */
export function checkAnswers(answer: FlowResultEnvelope, ticket: Ticket, runId: string): void {
  const isFailed = answer.status === 'failed';
  const seal = answer.metadata.report_context_seal?.digest;
  const negotiates = contractVersionNamed(ticket.contract_version)?.negotiatesPrivacy;
  const checks = {
    run_id: answer.run_id === runId || (isFailed && answer.run_id === ''),
    'metadata.report_context_seal': isFailed || seal === (ticket.seal_digest ?? seal),
    privacy_decision:
      isFailed || !negotiates || answer.privacy_decision?.decision.startsWith('accepted') === true,
  };
  refuseOn(
    [...addressFaults(answer, ticket), ...failing(checks, "must be the request's")],
    'result_mismatch',
  );
}

function digestOf(output: object): string {
  try {
    return canonicalSha256(output);
  } catch {
    throw new CisError('result_invalid', {
      details: [{ path: 'result.output', rule: 'must have a canonical form' }],
    });
  }
}

/**
 * The report's own fields are checked only for being there. A later release may add a category or a reason to
 * them, and that must not cost a family its report.
 */
export function checkReport<Name extends Flow>(
  value: unknown,
  { flow, trust }: Pick<Ticket<Name>, 'flow' | 'trust'>,
  runId: string,
): Report<Name> {
  const report = checked(ReportCore, value, 'result_invalid', 'result');
  const present = {
    'result.output.summary': typeof memberAt(report.output, 'summary') === 'string',
    'result.output.notifications': Array.isArray(memberAt(report.output, 'notifications')),
  };
  refuseOn(failing(present, 'is required'), 'result_invalid');

  const given = report.content_trust_assessment;
  const checks = {
    'result.run_id': report.run_id === runId,
    'result.flow': report.flow === (flow ?? report.flow),
    'result.content_trust_assessment':
      !trust ||
      (given?.mode === trust &&
        given.deliverable === pinAssessment(given, trust).deliverable &&
        given.output_sha256 === digestOf(report.output)),
  };
  refuseOn(failing(checks, 'must be that of this request and its report'), 'result_mismatch');
  return value as Report<Name>;
}
