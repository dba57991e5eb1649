import { canonicalSha256 } from '@cis/canonicalization';
import {
  type ContentTrustAssessment,
  type ContentTrustMode,
  type EvidenceDescriptor,
  MINIMAL_RESULT_PROFILE,
  type MinimalFlowRunResult,
  pinAssessment,
} from '@cis/contracts';
import type { FlowRunResult } from '@cis/contracts/core';
import { Injectable } from '@nestjs/common';
import type { Accepted } from '../intake/intake';
import type { AddressedRecord } from '../intake/parsed-record';
import { failuresOf } from './diagnostics';
import { Evidence } from './evidence';

/** An assessment that is missing, or is about another output, is no pass. */
export function assessmentFor(
  { output, content_trust_assessment: given }: FlowRunResult,
  mode: ContentTrustMode,
): ContentTrustAssessment {
  const output_sha256 = canonicalSha256(output);
  if (given?.output_sha256 === output_sha256) return pinAssessment(given, mode);
  return pinAssessment({ decision: 'review', reason_codes: ['assessment_missing'], output_sha256 }, mode);
}

/** Names each field that it keeps, so that a field added to the full result does not slip into this one. */
export function minimalResult(result: FlowRunResult, evidence: EvidenceDescriptor): MinimalFlowRunResult {
  const { run_id, flow, recipe, status, output, content_trust_assessment, media_processed } = result;
  const { degraded, usage, model, prompt_version, safety_net, media_unopened = [] } = result.metadata;
  const failures = media_processed.map(failuresOf).filter((issues) => issues.length > 0);
  const degradation = {
    media_items: media_processed.length,
    media_failed: failures.length,
    error_codes: [
      ...new Set([...failures.flat(), ...media_unopened].map(({ error_code }) => error_code)),
    ].sort(),
  };
  const metadata = { degraded, usage, model, prompt_version, safety_net, degradation };
  return {
    profile: MINIMAL_RESULT_PROFILE,
    run_id,
    flow,
    recipe,
    status,
    output,
    content_trust_assessment,
    metadata,
    evidence,
  };
}

/** Gives a run's result the shape that its envelope asked for. */
@Injectable()
export class ResultShaper {
  constructor(private readonly evidence: Evidence) {}

  async shape(
    record: AddressedRecord,
    { envelope, run }: Accepted,
    result: FlowRunResult,
  ): Promise<FlowRunResult | MinimalFlowRunResult> {
    const policy = envelope.content_trust_policy;
    const full = policy
      ? { ...result, content_trust_assessment: assessmentFor(result, policy.mode) }
      : result;
    if (envelope.result_delivery?.profile !== MINIMAL_RESULT_PROFILE) return full;
    return minimalResult(full, await this.evidence.store(record, run, full));
  }
}
