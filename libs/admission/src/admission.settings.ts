import { DEFAULT_RUN_ID_NAMESPACE, type Keyring } from '@cis/canonicalization';
import { Setting } from '@cis/runtime/core';
import { validate as isUuid } from 'uuid';

export class RunIdentitySettings {
  @Setting.custom('The UUIDv5 namespace of run ids. Changing it makes every earlier request a new one.', {
    form: 'a UUID',
    parse: (text) => (isUuid(text) ? text : undefined),
  })
  FLOW_RUN_ID_NAMESPACE = DEFAULT_RUN_ID_NAMESPACE;
}

export class IntentSettings {
  @Setting.keyring(
    'Verifies the intent fingerprints of v3 and v5. Keep an old key for the idempotency horizon.',
  )
  FLOW_INTENT_KEYS?: Keyring;

  @Setting.choice('What a v3 request does on finding a run that was started without a fingerprint.', [
    'reject',
    'reuse',
  ])
  FLOW_INTENT_LEGACY_RUN_POLICY: 'reject' | 'reuse' = 'reject';
}

export class AdmissionSettings {
  @Setting.integer(
    'Requests over 2 MiB that are admitted at once, each in a thread and with about ten times its size in memory.',
    { max: 64 },
  )
  LARGE_REQUEST_THREADS = 2;
}

export const ADMISSION_SETTINGS = [RunIdentitySettings, IntentSettings, AdmissionSettings];
