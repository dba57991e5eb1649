import { CONTRACT_VERSIONS } from '@cis/contracts';
import {
  CONVERSATION_MEMORY_MODES,
  type ConversationMemoryMode,
  type PromptFeatures,
} from '@cis/contracts/core';
import { Setting } from './setting';

/** These switches make up the capabilities manifest. None is a secret, and every app gets the same values. */
export class FeatureSettings {
  @Setting.flag('Whether the broker consumes flow runs.')
  CI_ENABLE_BATCH_INGRESS = true;

  @Setting.integer(
    'The newest flow-run contract that the manifest offers. Default: it offers each version whose topic the brokers read.',
    { max: CONTRACT_VERSIONS.length },
  )
  FLOW_RUN_NEWEST_OFFERED_VERSION?: number;

  @Setting.flag('Publish large results as `result_ref`. Switch on once CP can resolve one.')
  BROKER_KAFKA_RESULT_REFS_ENABLED = false;

  @Setting.flag('Write signed, run-scoped references. Without it cancellation receipts are `partial`.')
  FLOW_ARTIFACT_V2_EMIT_ENABLED = false;

  @Setting.flag('Store the evidence object of production-minimal results.')
  FLOW_RESULT_EVIDENCE_ENABLED = false;

  @Setting.choice('`observe` logs the safe-failure class; `emit` also sends it to consumers that asked.', [
    'off',
    'observe',
    'emit',
  ])
  SAFE_FAILURE_ENVELOPE_MODE: 'off' | 'observe' | 'emit' = 'off';

  @Setting.flag("Let the child's age band shape the prompt.")
  MONITORED_AGE_BAND_ENABLED = false;

  @Setting.choice(
    '`observe` offers conversation memory v2 in the manifest; `enforce` also acknowledges it in `output`.',
    CONVERSATION_MEMORY_MODES,
  )
  CONVERSATION_MEMORY_V2_MODE: ConversationMemoryMode = 'off';

  @Setting.flag(
    'Split requests that are too large for one Temporal payload. Without the safety net, only Daily ones.',
  )
  REPORT_TEMPORAL_AUTOSPLIT_ENABLED = false;

  @Setting.flag(
    'End every valid request in a report, whatever the provider does. A run keeps the value that it started with.',
  )
  REPORT_SAFETY_NET = false;

  @Setting.flag(
    'Consume cancellation commands, and check for a tombstone before each start, read and publication.',
  )
  FLOW_CANCELLATION_ENABLED = false;

  @Setting.url("CP's cancellation fence. Without it there is no fence.")
  CONTROL_PLANE_FENCE_URL?: string;

  @Setting.flag('Allow development tools. Never set it in production.')
  DEV_MODE = false;

  @Setting.flag('With DEV_MODE, answer preview records with the prompt that a live run would send.')
  ENABLE_CIS_PROMPT_LAB = false;

  get promptFeatures(): PromptFeatures {
    return {
      monitored_age_band: this.MONITORED_AGE_BAND_ENABLED,
      conversation_memory_mode: this.CONVERSATION_MEMORY_V2_MODE,
    };
  }

  get promptLabEnabled(): boolean {
    return this.DEV_MODE && this.ENABLE_CIS_PROMPT_LAB;
  }
}
