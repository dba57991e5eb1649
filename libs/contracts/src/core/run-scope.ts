import type { PrivacyDecision } from '../side/privacy';
import type { ConversationMemoryMode } from './vocabulary';

/** Whose work this is. Every workflow and activity input starts with these fields. */
export interface RunScope {
  run_id: string;
  /** Empty for an HTTP run without a tenant. */
  tenant_id: string;
  /** The tenant that the run's artifact references are signed for. Never empty. */
  artifact_tenant_id: string;
  request_id: string;
  /** Each activity refuses to run when its own worker's privacy profile differs from this. */
  privacy_decision?: PrivacyDecision;
}

/** Switches that shape a prompt, fixed at launch so that every attempt renders the same one. */
export interface PromptFeatures {
  monitored_age_band: boolean;
  conversation_memory_mode: ConversationMemoryMode;
}

export function scopeOf({
  run_id,
  tenant_id,
  artifact_tenant_id,
  request_id,
  privacy_decision,
}: RunScope): RunScope {
  return { run_id, tenant_id, artifact_tenant_id, request_id, privacy_decision };
}
