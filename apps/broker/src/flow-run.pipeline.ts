import type { ReceivedRequest } from '@cis/admission';
import { type FlowRunEnvelope, identityAckOf } from '@cis/contracts';
import { memberAt } from '@cis/contracts/core';
import { Injectable } from '@nestjs/common';
import { isDefect } from './answer/defects';
import type { Fate } from './answer/fate';
import { Previews } from './answer/previews';
import { RunWaiter } from './answer/run-waiter';
import { Verdicts } from './answer/verdicts';
import { CancellationChecks } from './cancellation-checks';
import { accepted, type Findings, type Intake, stopped } from './intake/intake';
import { type AddressedRecord, isAddressed, type ParsedRecord } from './intake/parsed-record';
import { faultOfUnaddressed, RecordAdmission } from './intake/record-admission';
import { isPreview } from './intake/record-mode';
import { isRetryOrder, RetryOrders } from './intake/retry-orders';
import { RunStarter } from './intake/run-starter';

/**
 * Lists the broker's steps in order, for every contract version. Intake turns a record into a run or a refusal,
 * and the answer turns that into a fate. Nothing is published here: the `Outbox` carries the fate out.
 */
@Injectable()
export class FlowRunPipeline {
  constructor(
    private readonly admission: RecordAdmission,
    private readonly runs: RunStarter,
    private readonly retries: RetryOrders,
    private readonly waiter: RunWaiter,
    private readonly verdicts: Verdicts,
    private readonly previews: Previews,
    private readonly cancellation: CancellationChecks,
  ) {}

  async decide(record: ParsedRecord): Promise<Fate> {
    if (isDefect(record.unreadable)) throw record.unreadable;
    if (isRetryOrder(record)) {
      const taken = await this.retries.takeIn(record);
      return 'kind' in taken ? taken : this.conclude(taken.record, taken.intake);
    }
    if (!isAddressed(record)) return this.verdicts.unanswered(faultOfUnaddressed(record));
    if (isPreview(record)) return this.previews.answer(record);
    return this.conclude(record, await this.takeIn(record));
  }

  private async conclude(record: AddressedRecord, intake: Intake): Promise<Fate> {
    const fate = await this.answer(record, intake);
    if (fate.kind !== 'leave_uncommitted') await this.cancellation.check(record, 'before_publication');
    return fate;
  }

  private async takeIn(record: AddressedRecord): Promise<Intake> {
    try {
      const envelope = this.admission.checkEnvelope(record);
      const readTombstone = envelope.payload_ref != null;
      await this.cancellation.check(record, 'before_hydration', { readTombstone });
      try {
        return await this.admission.withRequest(record, envelope, (received) =>
          this.obtainRun(record, envelope, received),
        );
      } catch (loadError) {
        return accepted(envelope, await this.runs.findWithoutRequest(record, envelope, loadError));
      }
    } catch (error) {
      return stopped(error, { identityAck: identityAckOf(memberAt(record.json, 'payload')) });
    }
  }

  /** The request is admitted before its run is looked up, so that no run answers a request that would be refused. */
  private async obtainRun(
    record: AddressedRecord,
    envelope: FlowRunEnvelope,
    { request, identityAck }: ReceivedRequest,
  ): Promise<Intake> {
    let findings: Findings = { identityAck };
    try {
      const claim = await this.admission.admit(envelope, request);
      const { seal, flow, recipe } = claim.facts;
      findings = { ...findings, seal, subject: { flow, recipe } };

      const existing = await this.runs.findExisting(record, claim);
      if (existing) return accepted(envelope, existing, findings);

      const privacy = this.runs.decidePrivacy(record, envelope);
      findings = { ...findings, privacy };
      return accepted(envelope, await this.runs.start(record, envelope, claim, privacy), findings);
    } catch (error) {
      return stopped(error, findings);
    }
  }

  private async answer(record: AddressedRecord, intake: Intake): Promise<Fate> {
    if (intake.status === 'stopped') {
      if (intake.error.transient) throw intake.error;
      return this.verdicts.refused(record, intake);
    }
    const outcome = await this.waiter.wait(record, intake.run);
    switch (outcome.status) {
      case 'completed':
        return this.verdicts.completed(record, intake, outcome.result);
      case 'failed':
        return this.verdicts.failed(record, intake, outcome.error);
      case 'canceled':
        return this.cancellation.abandon(record, 'run');
      case 'running':
        return { kind: 'leave_uncommitted', outcome: 'broker_split_result_pending', handOverAgain: false };
    }
  }
}
