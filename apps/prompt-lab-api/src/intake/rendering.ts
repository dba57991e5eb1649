import { decidePrivacy } from '@cis/admission';
import type { FlowRunEnvelope, PrivacyDecision } from '@cis/contracts';
import { CisError, type FlowRunRequest, recipeOf } from '@cis/contracts/core';
import { ReportSettings } from '@cis/flow-runner';
import type { Preview } from '@cis/prompt-lab-contract';
import { instructionsOf, previewFlow, type ReportOptions, USER_PROMPT_RENDERER_VERSION } from '@cis/reports';
import { FeatureSettings, PrivacySettings } from '@cis/runtime';
import type { PinnedRendering } from '@cis/workflows';
import { Injectable } from '@nestjs/common';
import type { SnapshotContent } from '../snapshots/snapshot-content';

/** Renders a request with this deployment's present settings, so that a preview shows what a run would send. */
@Injectable()
export class Rendering {
  constructor(
    private readonly reports: ReportSettings,
    private readonly features: FeatureSettings,
    private readonly privacy: PrivacySettings,
  ) {}

  private get options(): ReportOptions {
    return { boundedSchema: this.reports.REPORT_SCHEMA_BOUNDED };
  }

  pin(request: FlowRunRequest): PinnedRendering {
    const { system, schema, promptVersion } = instructionsOf(
      request.flow,
      request.settings?.output_language,
      this.options,
    );
    return {
      renderer_version: USER_PROMPT_RENDERER_VERSION,
      system_prompt: system,
      prompt_version: promptVersion,
      response_schema: { name: schema.name, schema: schema.jsonSchema },
      mask_identifiers: this.privacy.profile.maskIdentifiers,
      features: this.features.promptFeatures,
      model_parameters: {
        model: this.reports.modelsFor(recipeOf(request)).primary,
        temperature: this.reports.REPORT_TEMPERATURE,
        max_output_tokens: this.reports.REPORT_MAX_OUTPUT_TOKENS,
      },
    };
  }

  /** `prepared` is for a day whose media is already read. */
  preview(request: FlowRunRequest, prepared?: Pick<SnapshotContent, 'media' | 'features'>): Preview {
    const { features, model_parameters } = this.pin(request);
    const preview = previewFlow(
      request,
      prepared?.media,
      prepared?.features ?? features,
      this.privacy.profile,
      this.options,
    );
    return { ...preview, requests: preview.requests.map((asked) => ({ ...asked, model_parameters })) };
  }

  /** A preparation sends media to providers, so an envelope's privacy demand binds it as it binds a live run. */
  privacyFor(envelope: FlowRunEnvelope): PrivacyDecision {
    const decision = decidePrivacy(envelope, this.privacy.profile.capability);
    if (decision.decision === 'rejected') throw CisError.fromWireCode(decision.reason_code ?? '');
    return decision;
  }
}
