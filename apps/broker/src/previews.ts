import { PROMPT_LAB_PREVIEW_V1, type PromptLabPreviewResultEnvelope } from '@cis/contracts';
import { CisError } from '@cis/contracts/core';
import { type FlowPreview, previewFlow } from '@cis/reports';
import { errorFields, FeatureSettings, PrivacySettings, TopicSettings } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { Admission } from './admission';
import { type AddressedDelivery, tracedAddressOf } from './delivery';
import type { Fate, Outgoing } from './fate';
import { Overflow } from './overflow';

/** Answers a record with the prompt that it would send. No workflow starts and no model is called. */
@Injectable()
export class Previews {
  constructor(
    private readonly admission: Admission,
    private readonly overflow: Overflow,
    private readonly features: FeatureSettings,
    private readonly privacy: PrivacySettings,
    private readonly topics: TopicSettings,
  ) {}

  async answer(delivery: AddressedDelivery): Promise<Fate> {
    const { sender, record } = delivery;
    const envelope = {
      contract_version: PROMPT_LAB_PREVIEW_V1,
      ...tracedAddressOf(sender),
      source_topic: record.topic,
    } as const;
    const failed = ({ wireCode, details }: CisError): PromptLabPreviewResultEnvelope => ({
      ...envelope,
      status: 'failed',
      error: wireCode,
      details,
    });
    const publish = (outcome: string, forms: Outgoing['forms']): Fate => ({
      kind: 'publish',
      outcome,
      answer: {
        topic: this.topics.CONTENT_INTELLIGENCE_PROMPT_LAB_RESULTS_TOPIC,
        key: sender.requestId,
        forms,
      },
    });
    try {
      const preview = await this.build(delivery);
      if (preview instanceof CisError) return publish(preview.code, [failed(preview)]);
      const forms = this.overflow.forms(delivery, {
        kind: 'prompt_lab_preview',
        body: preview,
        inline: { ...envelope, status: 'completed', preview },
        byReference: (preview_ref) => ({ ...envelope, status: 'completed', preview_ref }),
        tooLarge: failed,
      });
      return publish('previewed', forms);
    } catch (error) {
      if (error instanceof CisError && !error.transient) return publish(error.code, [failed(error)]);
      throw error;
    }
  }

  private async build(delivery: AddressedDelivery): Promise<FlowPreview | CisError> {
    if (!this.features.promptLabEnabled) throw new CisError('prompt_lab_disabled');
    const envelope = this.admission.checkEnvelope(delivery);
    const request = await this.admission.withClaim(delivery, envelope, (claim) =>
      claim.request.run('admitted'),
    );
    try {
      return previewFlow(request, undefined, this.features.promptFeatures, this.privacy.profile);
    } catch (error) {
      // Rendering does no I/O, so a redelivery would only fail alike, and stop the live records behind it.
      delivery.logger.error('preview_failed', errorFields(error));
      return CisError.from(error);
    }
  }
}
