import { RunIdentitySettings } from '@cis/admission';
import { conforms, FLOW_RETRIES_V1, type FlowRunEnvelope, RetryOrder } from '@cis/contracts';
import { memberAt } from '@cis/contracts/core';
import { RunRetries, WorkflowLauncher } from '@cis/launcher';
import { Injectable } from '@nestjs/common';
import type { Fate } from '../answer/fate';
import { CancellationChecks } from '../cancellation-checks';
import { type Accepted, accepted } from './intake';
import { type AddressedRecord, logFieldsOf, type ParsedRecord, senderOf } from './parsed-record';

export type OrderRecord = ParsedRecord & { readonly json: RetryOrder };

/** The version is read first, so that an ordinary record is not validated twice. */
export const isRetryOrder = (record: ParsedRecord): record is OrderRecord =>
  memberAt(record.json, 'contract_version') === FLOW_RETRIES_V1 && conforms(RetryOrder, record.json);

const dropped = (outcome: string): Fate => ({ kind: 'drop', outcome });

/**
 * Takes in an operator's order to retry a run. The broker starts the retry, and not the operator's command, so
 * that it passes CP's fence, and so that its record stays uncommitted until CP has the result.
 */
@Injectable()
export class RetryOrders {
  constructor(
    private readonly launcher: WorkflowLauncher,
    private readonly retries: RunRetries,
    private readonly cancellation: CancellationChecks,
    private readonly identity: RunIdentitySettings,
  ) {}

  /** Gives the order the sender of the run's first record, so that it is answered as that was. */
  async takeIn(order: OrderRecord): Promise<{ record: AddressedRecord; intake: Accepted } | Fate> {
    const { run_id, execution_id } = order.json;
    const memo = (await this.launcher.find(run_id))?.memo;
    const envelope = {
      ...memo?.delivery?.envelope,
      tenant_id: memo?.tenantId,
      request_id: memo?.requestId,
      intent_fingerprint: memo?.fingerprint,
    };
    const sender = senderOf(envelope, this.identity.FLOW_RUN_ID_NAMESPACE);
    if (sender?.runId !== run_id) return dropped('retry_run_unknown');

    const record = { ...order, sender, logger: order.logger.with(logFieldsOf(sender)) };
    await this.cancellation.check(record, 'before_start');
    const run = await this.retries.retry(run_id, execution_id);
    if (!run) return dropped('retry_outdated');
    record.logger.info('flow_run_retried', { retry: run.memo.retry?.number });
    // Guessing the version or the profile could hand CP more than it asked for. Its resend gets the result.
    if (!run.memo.delivery) return dropped('retry_awaits_resend');
    return { record, intake: accepted(envelope as FlowRunEnvelope, run) };
  }
}
