import { PROMPT_LAB_PREVIEW_V1, type PromptLabPreviewResultEnvelope } from '@cis/contracts';
import { CisError } from '@cis/contracts/core';
import type { InboundRecord } from '@cis/kafka';
import { previewFlow } from '@cis/reports';
import { FeatureSettings, PrivacySettings, TopicSettings } from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { Admission } from './admission';
import { type AddressedDelivery, tracedAddressOf } from './delivery';
import type { Fate, Outgoing } from './fate';
import { Overflow } from './overflow';

const MODE_HEADER = 'x-cis-prompt-lab-mode';
const PREVIEW_MODE = 'preview-only';

function modeOf({ headers }: InboundRecord): string | undefined {
  const [, mode] = Object.entries(headers).find(([name]) => name.toLowerCase() === MODE_HEADER) ?? [];
  return mode?.trim().toLowerCase();
}

/** The header alone decides, whatever its value, so that a mistyped preview never runs as a live flow. */
export function isPreview(record: InboundRecord): boolean {
  return modeOf(record) !== undefined;
}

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

  private async build(delivery: AddressedDelivery): Promise<object> {
    if (!this.features.promptLabEnabled) throw new CisError('prompt_lab_disabled');
    if (modeOf(delivery.record) !== PREVIEW_MODE) {
      throw new CisError('invalid_flow_run', {
        details: [{ path: MODE_HEADER, rule: `must be ${PREVIEW_MODE}` }],
      });
    }
    const envelope = this.admission.checkEnvelope(delivery);
    const { request } = this.admission.admit(
      delivery,
      envelope,
      await this.admission.hydrate(delivery, envelope),
    );
    return previewFlow(request, undefined, this.features.promptFeatures, this.privacy.profile);
  }
}
