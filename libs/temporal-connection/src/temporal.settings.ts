import type { Keyring } from '@cis/canonicalization';
import { Setting, type SettingsRule } from '@cis/runtime';
import { DEFAULT_HEARTBEAT_SECONDS } from './heartbeats';

const MIN_PAYLOAD_SECRET_BYTES = 32;
// A key id travels in each payload's metadata, which has to stay within the overhead that budgets allow for.
const MAX_KEY_ID_BYTES = 64;

export class TemporalSettings {
  @Setting.text("The Temporal frontend's host:port.")
  TEMPORAL_ADDRESS = 'localhost:7233';

  @Setting.text('The Temporal namespace.')
  TEMPORAL_NAMESPACE = 'default';

  @Setting.flag('Connect over TLS. Default: on when an API key or another TLS setting is set.')
  TEMPORAL_TLS?: boolean;

  @Setting.file("The authority that signed the server's certificate, in PEM. Default: the system's.")
  TEMPORAL_TLS_CA_FILE?: Buffer;

  @Setting.file('The client certificate for mutual TLS, in PEM.')
  TEMPORAL_TLS_CERT_FILE?: Buffer;

  @Setting.file("The client certificate's private key, in PEM.")
  TEMPORAL_TLS_KEY_FILE?: Buffer;

  @Setting.text("The name to expect in the server's certificate, where it differs from the address.")
  TEMPORAL_TLS_SERVER_NAME?: string;

  @Setting.secret('Sent as a bearer token with every call.')
  TEMPORAL_API_KEY?: string;

  @Setting.keyring(
    'Encrypts all that CIS writes into Temporal. Keep an old key until its runs have left the namespace.',
  )
  TEMPORAL_PAYLOAD_KEYS?: Keyring;

  @Setting.integer(
    "For how long a resent request must find its run. The namespace's retention has to cover it.",
  )
  FLOW_IDEMPOTENCY_HORIZON_DAYS = 7;

  @Setting.integer(
    'The time between heartbeats, which Temporal Cloud bills. A cancellation takes up to this long to arrive, and a lost worker five times as long to be noticed.',
    { min: DEFAULT_HEARTBEAT_SECONDS, max: 30 },
  )
  TEMPORAL_HEARTBEAT_INTERVAL_SECONDS = DEFAULT_HEARTBEAT_SECONDS;

  static readonly rules: SettingsRule = function* (read) {
    const settings = read(TemporalSettings);
    if (!settings.TEMPORAL_TLS_CERT_FILE !== !settings.TEMPORAL_TLS_KEY_FILE) {
      yield 'TEMPORAL_TLS_CERT_FILE and TEMPORAL_TLS_KEY_FILE must be set together';
    }
    const key = settings.TEMPORAL_PAYLOAD_KEYS?.signingKey;
    if (
      key &&
      (Buffer.byteLength(key.secret) < MIN_PAYLOAD_SECRET_BYTES ||
        Buffer.byteLength(key.id) > MAX_KEY_ID_BYTES)
    ) {
      yield `TEMPORAL_PAYLOAD_KEYS must start with an id of at most ${MAX_KEY_ID_BYTES} bytes and a random secret of at least ${MIN_PAYLOAD_SECRET_BYTES}`;
    }
  };
}
