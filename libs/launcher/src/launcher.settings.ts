import { DEFAULT_RUN_ID_NAMESPACE, type Keyring } from '@cis/canonicalization';
import { Setting } from '@cis/runtime';
import { validate as isUuid } from 'uuid';

/** Temporal refuses a payload above 2 MiB. The margin is for the memo, which travels beside the input. */
const PAYLOAD_BUDGET = { min: 2048, max: 2_000_000 };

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

export class LauncherSettings {
  @Setting.integer('The largest workflow input.', PAYLOAD_BUDGET)
  TEMPORAL_WORKFLOW_INPUT_SAFE_BYTES = 1_572_864;

  @Setting.integer(
    "The largest activity input, and the largest result of a run's final activity.",
    PAYLOAD_BUDGET,
  )
  TEMPORAL_ACTIVITY_INPUT_SAFE_BYTES = 1_835_008;

  @Setting.integer(
    'The largest result of one media activity. A larger one is shortened, and marked so.',
    PAYLOAD_BUDGET,
  )
  TEMPORAL_MEDIA_ACTIVITY_RESULT_SAFE_BYTES = 65_536;

  @Setting.integer('Media items that one workflow analyses at once. The rest follow in later waves.', {
    max: 500,
  })
  MEDIA_MAX_ITEMS_PER_CHUNK = 50;

  @Setting.integer('The last deadline of any run, time spent waiting for a worker included.')
  REPORT_WORKFLOW_EXECUTION_TIMEOUT_SECONDS = 43_200;

  @Setting.integer(
    'Requests over 2 MiB that are admitted at once, each in a thread and with about ten times its size in memory.',
    { max: 64 },
  )
  LARGE_REQUEST_THREADS = 2;
}
