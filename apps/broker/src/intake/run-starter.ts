import { decidePrivacy, type RunClaim } from '@cis/admission';
import type { FlowRunEnvelope, PrivacyDecision } from '@cis/contracts';
import { CisError, hasErrorCode } from '@cis/contracts/core';
import { type Run, WorkflowLauncher } from '@cis/launcher';
import { Capabilities } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { CancellationChecks } from '../cancellation-checks';
import { answersUnread, deliveryOf } from './delivery';
import type { AddressedRecord } from './parsed-record';

const ARTIFACT_FAULTS = [
  'invalid_flow_run_artifact',
  'artifact_ref_expired',
  'artifact_store_unavailable',
] as const;

/** Finds or starts a record's run, and looks for a cancellation before each step that would cost something. */
@Injectable()
export class RunStarter {
  constructor(
    private readonly launcher: WorkflowLauncher,
    private readonly cancellation: CancellationChecks,
    private readonly capabilities: Capabilities,
  ) {}

  /** Returns undefined if the request has no run yet, and throws if its ids belong to another request. */
  async findExisting(record: AddressedRecord, claim: RunClaim): Promise<Run | undefined> {
    const [hasTombstone, run] = await Promise.all([
      this.cancellation.hasTombstone(record),
      this.launcher.findFor(claim),
    ]);
    if (hasTombstone) return this.cancellation.abandon(record, 'before_start');
    if (run) record.logger.info('flow_run_reused', { status: run.status });
    return run;
  }

  /**
   * A redelivery may come after its stored request is gone. Where neither the record nor the run has an intent
   * to verify, the run may answer without it. In every other case, `loadError` is thrown again.
   */
  async findWithoutRequest(
    { sender, logger }: AddressedRecord,
    envelope: FlowRunEnvelope,
    loadError: unknown,
  ): Promise<Run> {
    if (!hasErrorCode(loadError, ...ARTIFACT_FAULTS) || sender.version.intent !== 'unbound') throw loadError;
    const run = await this.launcher.find(sender.runId);
    if (!run || !answersUnread(run.memo, envelope)) throw loadError;
    logger.info('flow_run_reused', { status: run.status, payload_error_code: loadError.wireCode });
    return run;
  }

  decidePrivacy({ logger }: AddressedRecord, envelope: FlowRunEnvelope): PrivacyDecision {
    const privacy = decidePrivacy(envelope, this.capabilities.manifest.privacy);
    logger.info('flow_run_privacy_decided', { ...privacy });
    return privacy;
  }

  /** Refuses the request if its privacy was rejected, so that no caller can start a run on such a decision. */
  async start(
    record: AddressedRecord,
    envelope: FlowRunEnvelope,
    claim: RunClaim,
    privacy: PrivacyDecision,
  ): Promise<Run> {
    if (privacy.reason_code) throw CisError.fromWireCode(privacy.reason_code);
    await this.cancellation.check(record, 'before_start', { readTombstone: false });
    const run = await this.launcher.start(
      { ...claim, privacy, delivery: deliveryOf(envelope, claim.facts.seal) },
      {
        signal: record.signal,
        afterPreflight: ({ storedObjects }) =>
          this.cancellation.check(record, 'after_preflight', { readTombstone: storedObjects }),
      },
    );
    record.logger.info('flow_run_started', { flow: claim.facts.flow, recipe: claim.facts.recipe });
    // A cancellation command with such an id is refused, so only the fence or `cis erase` can stop this run.
    if ([claim.tenantId, claim.requestId].some((id) => id !== id.trim()))
      record.logger.warn('flow_run_id_padded');
    return run;
  }
}
