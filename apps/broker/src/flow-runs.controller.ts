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
import { currentSpan, errorFields, Logger } from '@cis/runtime';
import { Controller } from '@nestjs/common';
import { FlowCanceled } from './cancellation-fence';
import { type Delivery, openDelivery } from './delivery';
import type { Fate } from './fate';
import { FlowRunPipeline } from './flow-run.pipeline';
import { dispositionOf, Outbox } from './outbox';
import { RecordMetrics, resultOf } from './record-metrics';
import { isPreview } from './record-mode';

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

  constructor(
    private readonly pipeline: FlowRunPipeline,
    private readonly outbox: Outbox,
    artifacts: ArtifactSettings,
    identity: RunIdentitySettings,
    logger: Logger,
    private readonly metrics: RecordMetrics,
  ) {
    this.deliveryOptions = {
      maxBytes: artifacts.FLOW_ARTIFACT_MAX_DECODED_BYTES,
      runIdNamespace: identity.FLOW_RUN_ID_NAMESPACE,
      logger,
    };
  }

  @KafkaRecords()
  async handle(record: InboundRecord): Promise<Disposition> {
    const startedAtMs = performance.now();
    const delivery = openDelivery(record, this.deliveryOptions);
    const settle = async (decided: Fate) => {
      const fate = await this.outbox.settle(decided, delivery.logger);
      this.report(delivery, fate, performance.now() - startedAtMs);
      return dispositionOf(fate);
    };
    try {
      return await settle(await this.pipeline.decide(delivery));
    } catch (error) {
      return settle(fateOfInterruption(error, delivery));
    }
  }

  private report({ record, sender, logger }: Delivery, fate: Fate, durationMs: number): void {
    const { kind, outcome } = fate;
    const result = resultOf(fate, isPreview(record));
    this.metrics.settled(fate, result, durationMs);
    logger.info('flow_run_record_settled', {
      fate: kind,
      outcome,
      result,
      duration_ms: Math.round(durationMs),
    });
    currentSpan().set({ 'cis.run_id': sender?.runId, 'cis.fate': kind });
    currentSpan().conclude(outcome);
  }
}
