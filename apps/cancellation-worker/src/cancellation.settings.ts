import type { Keyring } from '@cis/canonicalization';
import { FeatureSettings, Setting, type SettingsRule } from '@cis/runtime';

export class CancellationSettings {
  @Setting.keyring('Verifies cancellation commands and signs their receipts.')
  FLOW_CANCELLATION_KEYS?: Keyring;

  @Setting.integer('Commands that one worker serves at once, so that a slow one holds up no other.', {
    max: 1000,
  })
  FLOW_CANCELLATION_MAX_IN_FLIGHT = 64;

  @Setting.integer(
    'How long commands in flight may take after SIGTERM. The rest are served again by the next worker.',
  )
  FLOW_CANCELLATION_GRACEFUL_SHUTDOWN_SECONDS = 30;

  static readonly rules: SettingsRule = function* (read) {
    if (
      read(FeatureSettings).FLOW_CANCELLATION_ENABLED &&
      !read(CancellationSettings).FLOW_CANCELLATION_KEYS
    ) {
      yield 'FLOW_CANCELLATION_KEYS is required with FLOW_CANCELLATION_ENABLED';
    }
  };
}
