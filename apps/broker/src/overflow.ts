import { ArtifactStore } from '@cis/artifact-store';
import { canonicalBytes } from '@cis/canonicalization';
import type { ArtifactKind } from '@cis/contracts';
import { CisError, type FlowArtifactRef, jsonBytes } from '@cis/contracts/core';
import { scopeAt } from '@cis/launcher';
import { errorFields, FeatureSettings } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { BrokerSettings } from './broker.settings';
import { CancellationFence } from './cancellation-fence';
import type { AddressedDelivery } from './delivery';

export interface LargeAnswer {
  kind: ArtifactKind;
  /** The part that is stored when the answer goes by reference. */
  body: object;
  inline: object;
  byReference: (ref: FlowArtifactRef) => object;
  tooLarge: (error: CisError) => object;
}

/** The forms of an answer that may not fit a Kafka record. */
@Injectable()
export class Overflow {
  constructor(
    private readonly store: ArtifactStore,
    private readonly fence: CancellationFence,
    private readonly settings: BrokerSettings,
    private readonly features: FeatureSettings,
  ) {}

  /** Past the inline limit a reference comes first, but whatever Kafka takes is better than no report. */
  async *forms(delivery: AddressedDelivery, answer: LargeAnswer): AsyncGenerator<object> {
    const withinLimit = jsonBytes(answer.inline) <= this.settings.BROKER_KAFKA_INLINE_RESULT_MAX_BYTES;
    if (withinLimit) yield answer.inline;
    const ref = await this.upload(delivery, answer);
    if (ref) yield answer.byReference(ref);
    if (!withinLimit) yield answer.inline;
    delivery.logger.error('kafka_message_too_large');
    yield answer.tooLarge(new CisError('kafka_message_too_large'));
  }

  private async upload(
    delivery: AddressedDelivery,
    { kind, body }: LargeAnswer,
  ): Promise<FlowArtifactRef | undefined> {
    if (!this.features.BROKER_KAFKA_RESULT_REFS_ENABLED) return undefined;
    const { sender, record, logger } = delivery;
    const ref = await this.store
      .write({ kind, scope: scopeAt(sender), body: canonicalBytes(body) }, { signal: record.signal })
      .catch((error: unknown) => {
        if (!(error instanceof CisError)) throw error;
        logger.error('result_upload_failed', errorFields(error));
        return undefined;
      });
    // Also after a failure, since an upload can land without its answer arriving.
    await this.fence.pass(delivery, 'after_upload');
    return ref;
  }
}
