import {
  classifyFailure,
  type FlowResultEnvelope,
  type MinimalFlowRunResult,
  type SafeFailure,
} from '@cis/contracts';
import type { CisError, FlowRunResult } from '@cis/contracts/core';
import { FeatureSettings, TopicSettings } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { type AddressedDelivery, tracedAddressOf } from './delivery';
import type { Outgoing } from './fate';
import { Overflow } from './overflow';

interface Failure {
  error: CisError;
  runId: string;
  retryable: boolean;
}

function envelopeFor(
  { sender, acknowledged }: AddressedDelivery,
  runId: string,
  status: FlowResultEnvelope['status'],
): FlowResultEnvelope {
  const { privacy_decision, ...metadata } = acknowledged;
  return {
    contract_version: sender.version.result,
    ...tracedAddressOf(sender),
    run_id: runId,
    status,
    metadata,
    intent_fingerprint: sender.fingerprint,
    privacy_decision: sender.version.negotiatesPrivacy ? privacy_decision : undefined,
  };
}

/** Builds result envelopes, each in its request's own version. */
@Injectable()
export class ResultAnswers {
  constructor(
    private readonly overflow: Overflow,
    private readonly topics: TopicSettings,
    private readonly features: FeatureSettings,
  ) {}

  failed(delivery: AddressedDelivery, failure: Failure): Outgoing {
    return this.toSender(delivery, [this.failedEnvelope(delivery, failure)]);
  }

  completed(delivery: AddressedDelivery, result: FlowRunResult | MinimalFlowRunResult): Outgoing {
    const envelope = envelopeFor(delivery, result.run_id, 'completed');
    const forms = this.overflow.forms(delivery, {
      kind: 'flow_result',
      body: result,
      inline: { ...envelope, result },
      byReference: (result_ref) => ({ ...envelope, result_ref }),
      tooLarge: (error) => this.failedEnvelope(delivery, { error, runId: result.run_id, retryable: true }),
    });
    return this.toSender(delivery, forms);
  }

  private failedEnvelope(
    delivery: AddressedDelivery,
    { error, runId, retryable }: Failure,
  ): FlowResultEnvelope {
    const envelope = envelopeFor(delivery, runId, 'failed');
    const failure = this.safeFailure(delivery, error);
    return { ...envelope, error: error.wireCode, failure, metadata: { ...envelope.metadata, retryable } };
  }

  /** Sent only when both sides want it: the mode is `emit`, and the request asked. */
  private safeFailure({ sender, logger }: AddressedDelivery, error: CisError): SafeFailure | undefined {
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

  private toSender({ sender }: AddressedDelivery, forms: Outgoing['forms']): Outgoing {
    return { topic: this.topics.resultsTopic(sender.version.number), key: sender.requestId, forms };
  }
}
