import type { FlowRunEnvelope } from '@cis/contracts';
import { CisError, hasErrorCode } from '@cis/contracts/core';
import { isBoundByIdAlone, type Run, type RunClaim, WorkflowLauncher } from '@cis/launcher';
import { negotiatePrivacy, unnegotiatedPrivacy } from '@cis/privacy';
import { Capabilities } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { Admission, faultOfUnaddressed } from './admission';
import { CancellationFence } from './cancellation-fence';
import { type AddressedDelivery, type Delivery, isAddressed } from './delivery';
import type { Fate } from './fate';
import { Previews } from './previews';
import { isPreview } from './record-mode';
import { RunWaiter } from './run-waiter';
import { Verdicts } from './verdicts';

const ARTIFACT_FAULTS = [
  'invalid_flow_run_artifact',
  'artifact_ref_expired',
  'artifact_store_unavailable',
] as const;

/** The broker's steps, in order, for every contract version. A step refuses a record by throwing a permanent CisError. */
@Injectable()
export class FlowRunPipeline {
  constructor(
    private readonly admission: Admission,
    private readonly fence: CancellationFence,
    private readonly launcher: WorkflowLauncher,
    private readonly waiter: RunWaiter,
    private readonly verdicts: Verdicts,
    private readonly previews: Previews,
    private readonly capabilities: Capabilities,
  ) {}

  async decide(delivery: Delivery): Promise<Fate> {
    if (!isAddressed(delivery)) return this.verdicts.unaddressed(delivery, faultOfUnaddressed(delivery));
    if (isPreview(delivery.record)) return this.previews.answer(delivery);
    const fate = await this.serve(delivery);
    if (fate.kind !== 'leave_uncommitted') await this.fence.pass(delivery, 'before_publication');
    return fate;
  }

  private async serve(delivery: AddressedDelivery): Promise<Fate> {
    let envelope: FlowRunEnvelope;
    let run: Run;
    try {
      envelope = this.admission.checkEnvelope(delivery);
      await this.fence.pass(delivery, 'before_hydration', { readTombstone: envelope.payload_ref != null });
      run = await this.obtainRun(delivery, envelope);
    } catch (error) {
      if (error instanceof CisError && !error.transient) return this.verdicts.refused(delivery, error);
      throw error;
    }
    // A redelivery is answered under what its run was started with, whatever has changed since.
    Object.assign(delivery.acknowledged, {
      privacy_decision: run.memo.privacy,
      identity_ack: run.memo.identityAck,
    });

    const outcome = await this.waiter.wait(delivery, run);
    switch (outcome.status) {
      case 'completed':
        return this.verdicts.completed(delivery, envelope, run, outcome.result);
      case 'failed':
        return this.verdicts.failed(delivery, run, outcome.error);
      case 'canceled':
        return this.fence.abandon(delivery, 'run');
      case 'running':
        return { kind: 'leave_uncommitted', outcome: 'broker_split_result_pending', handOverAgain: false };
    }
  }

  /** Hydrate, verify, and only then look up: a cached run must never answer a request that would be refused. */
  private async obtainRun(delivery: AddressedDelivery, envelope: FlowRunEnvelope): Promise<Run> {
    try {
      return await this.admission.withClaim(delivery, envelope, async (claim) => {
        delivery.subject = { flow: claim.facts.flow, recipe: claim.facts.recipe };
        const [hasTombstone, existing] = await Promise.all([
          this.fence.hasTombstone(delivery),
          this.launcher.findFor(claim),
        ]);
        if (hasTombstone) return this.fence.abandon(delivery, 'before_start');
        if (!existing) return this.startRun(delivery, envelope, claim);
        delivery.logger.info('flow_run_reused', { status: existing.status });
        return existing;
      });
    } catch (error) {
      const wasAdmitted = delivery.subject !== undefined;
      if (wasAdmitted || !hasErrorCode(error, ...ARTIFACT_FAULTS)) throw error;
      return this.runOutlivingItsPayload(delivery, error);
    }
  }

  /** Where neither side has an intent or a seal to check, a redelivery does not need its artifact. */
  private async runOutlivingItsPayload({ sender, logger }: AddressedDelivery, error: CisError): Promise<Run> {
    if (sender.version.intent !== 'unbound') throw error;
    const run = await this.launcher.find(sender.runId);
    if (!run || !isBoundByIdAlone(run.memo)) throw error;
    logger.info('flow_run_reused', { status: run.status, payload_error_code: error.wireCode });
    return run;
  }

  private async startRun(
    delivery: AddressedDelivery,
    envelope: FlowRunEnvelope,
    claim: RunClaim,
  ): Promise<Run> {
    const { privacy: capability } = this.capabilities.manifest;
    const privacy = claim.needsNegotiatedPrivacy
      ? negotiatePrivacy(envelope.privacy_request, capability)
      : unnegotiatedPrivacy(capability);
    delivery.acknowledged.privacy_decision = privacy;
    delivery.logger.info('flow_run_privacy_decided', { ...privacy });
    if (privacy.reason_code) throw CisError.fromWireCode(privacy.reason_code);

    await this.fence.pass(delivery, 'before_start', { readTombstone: false });
    const run = await this.launcher.start(
      { ...claim, privacy },
      {
        signal: delivery.record.signal,
        afterPreflight: ({ storedObjects }) =>
          this.fence.pass(delivery, 'after_preflight', { readTombstone: storedObjects }),
      },
    );
    delivery.logger.info('flow_run_started', delivery.subject);
    // A cancellation command with such an id is refused, so only CP's fence can stop this run.
    if ([claim.tenantId, claim.requestId].some((id) => id !== id.trim()))
      delivery.logger.warn('flow_run_id_padded');
    return run;
  }
}
