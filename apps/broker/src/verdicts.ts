import type { FlowRunEnvelope } from '@cis/contracts';
import { CisError, type ErrorCode, type FlowRunResult, hasErrorCode } from '@cis/contracts/core';
import { hasVerifiedIntent, type Run, WorkflowLauncher } from '@cis/launcher';
import { TopicSettings } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { DeadLetters } from './dead-letters';
import type { AddressedDelivery, Delivery } from './delivery';
import { mediaDiagnostics, runFailedDiagnostic } from './diagnostics';
import type { Fate, Outgoing } from './fate';
import { ResultAnswers } from './result-answers';
import { ResultShaper } from './result-shaper';

const MEDIA_IDENTITY_FAULTS = [
  'legacy_media_identity_ambiguous',
  'duplicate_media_identity',
  'media_identity_v2_invalid',
  'media_identity_result_mismatch',
] as const;

/** Faults in the record itself. Only these are copied to the DLQ, since each copy is one more place that holds a chat. */
const DEAD_LETTERED: ErrorCode[] = [
  ...MEDIA_IDENTITY_FAULTS,
  ...(['invalid_json', 'json_too_deep', 'request_too_large', 'unsupported_contract_version'] as const),
  ...(['invalid_flow_run', 'invalid_flow_run_artifact', 'identity_certainty_invalid'] as const),
  ...(['report_context_seal_invalid', 'report_context_seal_mismatch'] as const),
  ...(['intent_fingerprint_invalid', 'intent_non_finite_number', 'intent_key_collision'] as const),
];

const CONFLICTS: ErrorCode[] = [
  'idempotency_intent_conflict',
  'intent_key_unavailable',
  'report_context_seal_conflict',
];

const TOO_LARGE = new CisError('kafka_message_too_large');

/** Turns each way in which a record can end into what is published for it. */
@Injectable()
export class Verdicts {
  constructor(
    private readonly answers: ResultAnswers,
    private readonly shaper: ResultShaper,
    private readonly deadLetters: DeadLetters,
    private readonly launcher: WorkflowLauncher,
    private readonly topics: TopicSettings,
  ) {}

  unaddressed(delivery: Delivery, error: CisError): Fate {
    return { kind: 'dead_letter', outcome: error.code, letter: this.deadLetters.of(delivery, error) };
  }

  /** No run was started for this record, and none is disclosed. */
  async refused(delivery: AddressedDelivery, error: CisError): Promise<Fate> {
    // A forged copy must not be able to report a failure under the id of a genuine run.
    if (error.code === 'intent_fingerprint_invalid') {
      const genuine = await this.launcher.find(delivery.sender.runId);
      if (genuine && hasVerifiedIntent(genuine.memo)) return this.unaddressed(delivery, error);
    }
    const isConflict = CONFLICTS.includes(error.code);
    const wasAccepted =
      !isConflict && delivery.acknowledged.privacy_decision?.decision.match(/^(accepted|legacy)/);
    if (isConflict) delete delivery.acknowledged.privacy_decision;

    const answer = this.answers.failed(delivery, {
      error,
      runId: '',
      retryable: error.definition.action === 'resend',
    });
    const diagnostics = wasAccepted
      ? this.toDiagnosticsTopic(delivery, [runFailedDiagnostic(delivery, '', error)])
      : [];
    return this.failure(delivery, error, answer, diagnostics);
  }

  failed(delivery: AddressedDelivery, run: Run, error: CisError): Fate {
    // A closed run gives the same failure to every resend. Only a wait that timed out can end otherwise.
    const answer = this.answers.failed(delivery, {
      error,
      runId: run.id,
      retryable: hasErrorCode(error, 'broker_result_timeout'),
    });
    delivery.subject ??= { flow: run.memo.flow, recipe: run.memo.recipe };
    return this.failure(
      delivery,
      error,
      answer,
      this.toDiagnosticsTopic(delivery, [runFailedDiagnostic(delivery, run.id, error)]),
    );
  }

  async completed(
    delivery: AddressedDelivery,
    envelope: FlowRunEnvelope,
    run: Run,
    result: FlowRunResult,
  ): Promise<Fate> {
    const answer = this.answers.completed(delivery, await this.shaper.shape(delivery, envelope, run, result));
    const diagnostics = this.toDiagnosticsTopic(delivery, mediaDiagnostics(delivery.sender, result));
    return {
      kind: 'publish',
      outcome: result.metadata.degraded ? 'degraded' : 'completed',
      answer,
      diagnostics,
      lastResortDiagnostics: this.toDiagnosticsTopic(delivery, [
        { ...runFailedDiagnostic(delivery, run.id, TOO_LARGE), flow: result.flow, recipe: result.recipe },
      ]),
      media: result.media_processed,
    };
  }

  private failure(
    delivery: AddressedDelivery,
    error: CisError,
    answer: Outgoing,
    diagnostics: Outgoing[],
  ): Fate {
    const shared = { outcome: error.code, answer, diagnostics };
    return DEAD_LETTERED.includes(error.code)
      ? { kind: 'dead_letter', letter: this.deadLetters.of(delivery, error), ...shared }
      : { kind: 'publish', ...shared };
  }

  private toDiagnosticsTopic({ sender }: AddressedDelivery, diagnostics: object[]): Outgoing[] {
    const topic = this.topics.CONTENT_INTELLIGENCE_FLOW_DIAGNOSTICS_TOPIC;
    return diagnostics.map((diagnostic) => ({ topic, key: sender.requestId, forms: [diagnostic] }));
  }
}
