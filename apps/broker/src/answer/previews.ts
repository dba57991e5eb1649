import { PROMPT_LAB_PREVIEW_V1, type PromptLabPreviewResultEnvelope } from '@cis/contracts';
import { CisError } from '@cis/contracts/core';
import { type FlowPreview, previewFlow } from '@cis/reports';
import {
  errorFields,
  FeatureSettings,
  PrivacySettings,
  ReportModelSettings,
  TopicSettings,
} from '@cis/runtime';
import { Injectable } from '@nestjs/common';
import { CancellationChecks } from '../cancellation-checks';
import { type AddressedRecord, tracedAddressOf } from '../intake/parsed-record';
import { RecordAdmission } from '../intake/record-admission';
import { RunStarter } from '../intake/run-starter';
import type { Fate, Message } from './fate';

type Content = Pick<
  PromptLabPreviewResultEnvelope,
  'status' | 'preview' | 'preview_ref' | 'error' | 'details'
>;

/** Answers a record with the prompt that it would send. No workflow starts and no model is called. */
@Injectable()
export class Previews {
  constructor(
    private readonly admission: RecordAdmission,
    private readonly runs: RunStarter,
    private readonly cancellation: CancellationChecks,
    private readonly models: ReportModelSettings,
    private readonly features: FeatureSettings,
    private readonly privacy: PrivacySettings,
    private readonly topics: TopicSettings,
  ) {}

  /** A preview holds the chat, so a cancellation and the privacy decision bind it as they do a run. */
  async answer(record: AddressedRecord): Promise<Fate> {
    if (!this.features.promptLabEnabled) return this.failed(record, new CisError('prompt_lab_disabled'));
    const fate = await this.fateOf(record);
    await this.cancellation.check(record, 'before_publication');
    return fate;
  }

  private async fateOf(record: AddressedRecord): Promise<Fate> {
    try {
      const preview = await this.build(record);
      if (preview instanceof CisError) return this.failed(record, preview);
      return {
        kind: 'publish',
        outcome: 'previewed',
        answer: {
          record,
          inline: this.message(record, { status: 'completed', preview }),
          inlineLimitBinds: true,
          stored: { kind: 'prompt_lab_preview', body: preview },
          byReference: (preview_ref) => this.message(record, { status: 'completed', preview_ref }),
          tooLarge: (error) => ({ answer: this.failure(record, error) }),
        },
      };
    } catch (error) {
      if (error instanceof CisError && !error.transient) return this.failed(record, error);
      throw error;
    }
  }

  failed(record: AddressedRecord, error: CisError): Fate {
    return { kind: 'publish', outcome: error.code, answer: this.failure(record, error) };
  }

  private failure(record: AddressedRecord, { wireCode, details }: CisError): Message {
    return this.message(record, { status: 'failed', error: wireCode, details });
  }

  private message({ sender, topic }: AddressedRecord, content: Content): Message {
    const value: PromptLabPreviewResultEnvelope = {
      contract_version: PROMPT_LAB_PREVIEW_V1,
      ...tracedAddressOf(sender),
      source_topic: topic,
      ...content,
    };
    return { topic: this.topics.CONTENT_INTELLIGENCE_PROMPT_LAB_RESULTS_TOPIC, key: sender.requestId, value };
  }

  private async build(record: AddressedRecord): Promise<FlowPreview | CisError> {
    const envelope = this.admission.checkEnvelope(record);
    await this.cancellation.check(record, 'before_hydration');
    const request = await this.admission.withRequest(record, envelope, async (received) => {
      const claim = await this.admission.admit(envelope, received.request);
      const { reason_code } = this.runs.decidePrivacy(record, envelope);
      if (reason_code) throw CisError.fromWireCode(reason_code);
      return claim.request.admitted();
    });
    try {
      return previewFlow(request, undefined, this.features.promptFeatures, this.privacy.profile, {
        boundedSchema: this.models.REPORT_SCHEMA_BOUNDED,
      });
    } catch (error) {
      // Rendering does no I/O, so a redelivery would only fail alike, and stop the live records behind it.
      record.logger.error('preview_failed', errorFields(error));
      return CisError.from(error);
    }
  }
}
