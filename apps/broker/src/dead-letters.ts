import { ArtifactStore } from '@cis/artifact-store';

import type { DeadLetter } from '@cis/contracts';
import { CisError } from '@cis/contracts/core';
import { OVERSIZED_BATCH_HEADER } from '@cis/kafka';
import { type RunAddress, scopeAt } from '@cis/launcher';
import { TopicSettings } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { CancellationFence } from './cancellation-fence';
import { type Delivery, isAddressed } from './delivery';
import type { Outgoing } from './fate';

type Original = Pick<DeadLetter, 'original_ref' | 'original_omitted'>;

/** A record that names no run is signed for its own place in Kafka. */
function addressOf({ sender, record: { topic, partition, offset } }: Delivery): RunAddress {
  return sender ?? { runId: 'unattributed', tenantId: '', requestId: `${topic}/${partition}/${offset}` };
}

@Injectable()
export class DeadLetters {
  constructor(
    private readonly store: ArtifactStore,
    private readonly fence: CancellationFence,
    private readonly topics: TopicSettings,
  ) {}

  of(delivery: Delivery, error: CisError): Outgoing {
    return {
      topic: this.topics.CONTENT_INTELLIGENCE_FLOW_RUNS_DLQ_TOPIC,
      key: delivery.sender?.requestId ?? null,
      forms: this.forms(delivery, error),
    };
  }

  private async *forms(delivery: Delivery, error: CisError): AsyncGenerator<DeadLetter> {
    const { topic, partition, offset, value, headers } = delivery.record;
    const letter = {
      error: error.wireCode,
      details: error.details.length > 0 ? error.details : undefined,
      source: { topic, partition, offset: Number(offset) },
    };
    if (!(OVERSIZED_BATCH_HEADER in headers))
      yield { ...letter, original_base64: value?.toString('base64') ?? null };
    yield { ...letter, ...(await this.storeOriginal(delivery)) };
  }

  private async storeOriginal(delivery: Delivery): Promise<Original> {
    const { value: body, signal } = delivery.record;
    if (!body || !this.store.configured) return { original_omitted: 'kafka_message_too_large' };
    const object = {
      kind: 'flow_run_payload',
      scope: scopeAt(addressOf(delivery)),
      body,
      contentType: 'application/octet-stream',
    } as const;
    try {
      const original_ref = await this.store.write(object, { signal });
      if (isAddressed(delivery)) await this.fence.pass(delivery, 'after_upload');
      return { original_ref };
    } catch (error) {
      if (error instanceof CisError && !error.transient) return { original_omitted: error.code };
      throw error;
    }
  }
}
