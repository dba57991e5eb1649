import { IntentFingerprint } from '../request/intent';
import type { FlowRunResult } from '../results/flow-run-result';
import type { MinimalFlowRunResult } from '../results/minimal-result';
import { Field, OPTIONAL } from '../schema/field';
import { ViolationDetail } from '../schema/violation-detail';
import { IdentityAck } from '../side-contracts/identity';
import { PrivacyDecision } from '../side-contracts/privacy';
import { ReportContextSeal } from '../side-contracts/report-context-seal';
import { FlowArtifactRef } from './artifact-ref';
import { TracedAddress } from './flow-run-envelope';
import { SafeFailure } from './safe-failure';
import { CONTRACT_VERSIONS } from './versions';

export class ResultEnvelopeMetadata {
  @Field.flag('On every failure: whether sending the same id again may succeed.', OPTIONAL)
  retryable?: boolean;

  @Field.object("The request's seal, once verified.", ReportContextSeal, OPTIONAL)
  report_context_seal?: ReportContextSeal;

  @Field.object("The request's identity snapshot, for identity v2.", IdentityAck, OPTIONAL)
  identity_ack?: IdentityAck;

  @Field.count(
    'How often an operator has retried the run. Of two completed results, the one with more retries stands.',
    OPTIONAL,
  )
  retry?: number;
}

export class FlowResultEnvelope extends TracedAddress {
  @Field.choice(
    "The request's version, or v1 where that is unknown.",
    CONTRACT_VERSIONS.map(({ result }) => result),
  )
  contract_version!: string;

  @Field.text('Empty where no run was started or disclosed.')
  run_id!: string;

  @Field.choice('A completed result supersedes any failure under the same id.', ['completed', 'failed'])
  status!: 'completed' | 'failed';

  @Field.record(
    'A FlowRunResult or MinimalFlowRunResult. A completed envelope has this or `result_ref`.',
    OPTIONAL,
  )
  result?: FlowRunResult | MinimalFlowRunResult;

  @Field.object('The same result, stored.', FlowArtifactRef, OPTIONAL)
  result_ref?: FlowArtifactRef;

  @Field.text('On a failure: a code from the error catalogue.', OPTIONAL)
  error?: string;

  @Field.objects('On a refusal: the first 20 faults at most.', ViolationDetail, OPTIONAL)
  details?: ViolationDetail[];

  @Field.object(
    'On a failure, where it was negotiated. Never on a completed envelope.',
    SafeFailure,
    OPTIONAL,
  )
  failure?: SafeFailure;

  @Field.object('Acknowledgements, which survive failure and compaction.', ResultEnvelopeMetadata)
  metadata!: ResultEnvelopeMetadata;

  @Field.object("In v3 and v5: the request's own.", IntentFingerprint, OPTIONAL)
  intent_fingerprint?: IntentFingerprint;

  @Field.object('In v4 and v5, once privacy was negotiated.', PrivacyDecision, OPTIONAL)
  privacy_decision?: PrivacyDecision;
}
