import { buildCapabilitiesManifest, type CapabilitiesManifest, CONTRACT_VERSIONS } from '@cis/contracts';
import { Injectable } from '@nestjs/common';
import { FeatureSettings } from './settings/feature.settings';
import { PrivacySettings } from './settings/privacy.settings';
import { TopicSettings } from './settings/topic.settings';

/** CP sends the newest version on offer to that version's topic, where it would lie unread if no broker subscribed. */
export function offeredVersions(
  { FLOW_RUN_NEWEST_OFFERED_VERSION: newest }: FeatureSettings,
  topics?: TopicSettings,
) {
  return CONTRACT_VERSIONS.filter(({ number }) =>
    newest ? number <= newest : (topics?.readsVersion(number) ?? true),
  );
}

/** Describes what this process can do under its own settings. Apps with equal settings arrive at an equal digest. */
@Injectable()
export class Capabilities {
  readonly manifest: CapabilitiesManifest;

  constructor(features: FeatureSettings, privacy: PrivacySettings, topics?: TopicSettings) {
    this.manifest = buildCapabilitiesManifest(offeredVersions(features, topics), privacy.profile.capability, {
      batch_ingress: features.CI_ENABLE_BATCH_INGRESS,
      result_refs: features.BROKER_KAFKA_RESULT_REFS_ENABLED,
      signed_artifact_refs: features.FLOW_ARTIFACT_V2_EMIT_ENABLED,
      result_evidence: features.FLOW_RESULT_EVIDENCE_ENABLED,
      safe_failure_mode: features.SAFE_FAILURE_ENVELOPE_MODE,
      monitored_age_band: features.MONITORED_AGE_BAND_ENABLED,
      conversation_memory_mode: features.CONVERSATION_MEMORY_V2_MODE,
      report_auto_split: features.REPORT_TEMPORAL_AUTOSPLIT_ENABLED,
      report_safety_net: features.REPORT_SAFETY_NET,
      cancellation: features.FLOW_CANCELLATION_ENABLED,
      cancellation_fence: features.CONTROL_PLANE_FENCE_URL !== undefined,
      prompt_lab: features.promptLabEnabled,
    });
  }
}
