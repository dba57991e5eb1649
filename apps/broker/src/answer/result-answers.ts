import {
  classifyFailure,
  type FlowResultEnvelope,
  type MinimalFlowRunResult,
  type SafeFailure,
} from '@cis/contracts';
import type { CisError, FlowArtifactRef, FlowRunResult } from '@cis/contracts/core';
import { FeatureSettings, TopicSettings } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import type { Findings } from '../intake/intake';
import { type AddressedRecord, type Sender, tracedAddressOf } from '../intake/parsed-record';
import type { Message } from './fate';

interface Failure {
  error: CisError;
  runId: string;
  retryable: boolean;
}

function envelopeFor(
  sender: Sender,
  { identityAck, seal, privacy, retry }: Findings,
  runId: string,
  status: FlowResultEnvelope['status'],
): FlowResultEnvelope {
  return {
    contract_version: sender.version.result,
    ...tracedAddressOf(sender),
    run_id: runId,
    status,
    metadata: { identity_ack: identityAck, report_context_seal: seal, retry },
    intent_fingerprint: sender.fingerprint,
    privacy_decision: sender.version.negotiatesPrivacy ? privacy : undefined,
  };
}

/** Builds result envelopes, each in its request's own version. */
@Injectable()
export class ResultAnswers {
  constructor(
    private readonly topics: TopicSettings,
    private readonly features: FeatureSettings,
  ) {}

  completed(
    sender: Sender,
    findings: Findings,
    runId: string,
    content: { result: FlowRunResult | MinimalFlowRunResult } | { result_ref: FlowArtifactRef },
  ): Message {
    return this.toSender(sender, { ...envelopeFor(sender, findings, runId, 'completed'), ...content });
  }

  failed(record: AddressedRecord, findings: Findings, { error, runId, retryable }: Failure): Message {
    const envelope = envelopeFor(record.sender, findings, runId, 'failed');
    return this.toSender(record.sender, {
      ...envelope,
      error: error.wireCode,
      details: error.details.length > 0 ? error.details : undefined,
      failure: this.safeFailure(record, error),
      metadata: { ...envelope.metadata, retryable },
    });
  }

  /** The block is sent only when both sides want it: the mode is `emit`, and the request asked. */
  private safeFailure({ sender, logger }: AddressedRecord, error: CisError): SafeFailure | undefined {
    const mode = this.features.SAFE_FAILURE_ENVELOPE_MODE;
    if (mode === 'off') return undefined;
    const failure = classifyFailure(error.wireCode);
    const emitted = mode === 'emit' && sender.wantsSafeFailure;
    const { reason_code, suggested_action } = failure;
    logger.info('safe_failure_classified', {
      mode,
      reason_code,
      suggested_action,
      negotiated: sender.wantsSafeFailure,
      emitted,
    });
    return emitted ? failure : undefined;
  }

  private toSender(sender: Sender, value: FlowResultEnvelope): Message {
    return { topic: this.topics.resultsTopic(sender.version.number), key: sender.requestId, value };
  }
}
