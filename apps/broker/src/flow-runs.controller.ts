import { ArtifactSettings } from '@cis/artifact-store';
import { CisError } from '@cis/contracts/core';
import {
  type Disposition,
  type InboundRecord,
  KafkaRecords,
  KafkaUnavailableError,
  MessageTooLargeError,
} from '@cis/kafka';
import { RunIdentitySettings } from '@cis/launcher';
import { errorFields, Logger, Metrics } from '@cis/runtime';
import { Controller } from '@nestjs/common';
import { FlowCanceled } from './cancellation-fence';
import { type Delivery, openDelivery } from './delivery';
import type { Fate } from './fate';
import { FlowRunPipeline } from './flow-run.pipeline';
import { Outbox } from './outbox';

/** The fate of a record whose steps were cut short. Any other error is a defect, and ends the process. */
function fateOfInterruption(error: unknown, { record, logger }: Delivery): Fate {
  if (error instanceof FlowCanceled) return { kind: 'drop', outcome: 'canceled' };
  if (record.signal.aborted)
    return { kind: 'leave_uncommitted', outcome: 'interrupted', handOverAgain: false };
  // Even the smallest answer is too large only where a topic is set up wrongly, which an operator can mend.
  const fromKafka = error instanceof KafkaUnavailableError || error instanceof MessageTooLargeError;
  if (!fromKafka && !(error instanceof CisError && error.transient)) throw error;
  logger.warn('flow_run_deferred', { attempt: record.attempt, ...errorFields(error) });
  return {
    kind: 'leave_uncommitted',
    outcome: error instanceof CisError ? error.code : 'kafka_unavailable',
    handOverAgain: true,
  };
}

@Controller()
export class FlowRunsController {
  private readonly deliveryOptions;
  private readonly durations;

  constructor(
    private readonly pipeline: FlowRunPipeline,
    private readonly outbox: Outbox,
    artifacts: ArtifactSettings,
    identity: RunIdentitySettings,
    logger: Logger,
    metrics: Metrics,
  ) {
    this.deliveryOptions = {
      maxBytes: artifacts.FLOW_ARTIFACT_MAX_DECODED_BYTES,
      runIdNamespace: identity.FLOW_RUN_ID_NAMESPACE,
      logger,
    };
    this.durations = metrics.durations(
      'cis_flow_run_record_duration_seconds',
      'Handlings of a flow-run record.',
      ['fate', 'outcome'],
    );
  }

  @KafkaRecords()
  async handle(record: InboundRecord): Promise<Disposition> {
    const observe = this.durations.startTimer();
    const delivery = openDelivery(record, this.deliveryOptions);
    const settle = async (fate: Fate) => {
      const disposition = await this.outbox.settle(fate, delivery.logger);
      const labels = { fate: fate.kind, outcome: fate.outcome };
      delivery.logger.info('flow_run_record_settled', {
        ...labels,
        duration_ms: Math.round(observe(labels) * 1000),
      });
      return disposition;
    };
    try {
      return await settle(await this.pipeline.decide(delivery));
    } catch (error) {
      return settle(fateOfInterruption(error, delivery));
    }
  }
}
