import { IntentSettings } from '@cis/admission';
import { CONTRACT_VERSIONS } from '@cis/contracts';
import { KafkaSettings } from '@cis/kafka';
import { FeatureSettings, Setting, type SettingsRule, TopicSettings } from '@cis/runtime';

/** After the last wait has ended, a record still needs time to be published and committed. */
const SHUTDOWN_MARGIN_SECONDS = 60;

/** Node's timers hold a little under 25 days. */
const WAIT = { max: 2_000_000 };

/** A name without a version says nothing of what it carries, and may be for v1 alone. */
function carriesFingerprints(topic: string): boolean {
  const version = Number(/(?:^|[._-])v(\d+)(?:[._-]\D*)?$/i.exec(topic)?.[1]);
  return CONTRACT_VERSIONS.some(({ number, intent }) => number === version && intent === 'fingerprint');
}

export class BrokerSettings {
  @Setting.integer('How long a run is waited for before `broker_result_timeout` is published.', WAIT)
  BROKER_RESULT_TIMEOUT_SECONDS = 900;

  @Setting.integer(
    'The same window for a run that may be split. When it ends, nothing is published and the wait begins anew.',
    WAIT,
  )
  BROKER_SPLIT_RESULT_TIMEOUT_SECONDS = 900;

  @Setting.integer(
    'How long records in flight may take after SIGTERM. Default: the larger result timeout plus 60.',
    WAIT,
  )
  BROKER_GRACEFUL_SHUTDOWN_SECONDS?: number;

  @Setting.integer('A larger result envelope goes by reference, where references are on.')
  BROKER_KAFKA_INLINE_RESULT_MAX_BYTES = 786_432;

  @Setting.secret('The bearer token for CONTROL_PLANE_FENCE_URL.')
  CONTROL_PLANE_FENCE_TOKEN?: string;

  @Setting.integer('After this long without an answer, the fence counts as unavailable.', WAIT)
  CONTROL_PLANE_FENCE_TIMEOUT_SECONDS = 5;

  get drainSeconds(): number {
    return this.BROKER_GRACEFUL_SHUTDOWN_SECONDS ?? this.leastDrainSeconds;
  }

  private get leastDrainSeconds(): number {
    return (
      Math.max(this.BROKER_RESULT_TIMEOUT_SECONDS, this.BROKER_SPLIT_RESULT_TIMEOUT_SECONDS) +
      SHUTDOWN_MARGIN_SECONDS
    );
  }

  static readonly rules: SettingsRule = function* (read) {
    const [broker, features] = [read(BrokerSettings), read(FeatureSettings)];
    if (broker.drainSeconds < broker.leastDrainSeconds) {
      yield `BROKER_GRACEFUL_SHUTDOWN_SECONDS must be at least ${broker.leastDrainSeconds}: the larger result timeout plus ${SHUTDOWN_MARGIN_SECONDS}`;
    }
    const signed = read(TopicSettings).flowRunTopics.find(carriesFingerprints);
    if (signed && !read(IntentSettings).FLOW_INTENT_KEYS)
      yield `FLOW_INTENT_KEYS is required to read ${signed}`;
    if (features.CONTROL_PLANE_FENCE_URL && !broker.CONTROL_PLANE_FENCE_TOKEN) {
      yield 'CONTROL_PLANE_FENCE_TOKEN is required with CONTROL_PLANE_FENCE_URL';
    }
    if (!features.REPORT_TEMPORAL_AUTOSPLIT_ENABLED || !features.CI_ENABLE_BATCH_INGRESS) return;
    if (!features.BROKER_KAFKA_RESULT_REFS_ENABLED) {
      yield 'BROKER_KAFKA_RESULT_REFS_ENABLED must be true with REPORT_TEMPORAL_AUTOSPLIT_ENABLED';
    }
    if (
      read(KafkaSettings).BROKER_KAFKA_MAX_POLL_INTERVAL_MS <=
      broker.BROKER_SPLIT_RESULT_TIMEOUT_SECONDS * 1000
    ) {
      yield 'BROKER_KAFKA_MAX_POLL_INTERVAL_MS must be longer than BROKER_SPLIT_RESULT_TIMEOUT_SECONDS with REPORT_TEMPORAL_AUTOSPLIT_ENABLED';
    }
  };
}

export class EvidenceSettings {
  @Setting.flag("The operator's word that the bucket is private, encrypted and expires evidence.")
  FLOW_RESULT_EVIDENCE_STORAGE_POLICY_VERIFIED = false;

  @Setting.integer(
    'For how long after its run ended a result waits for the store, to keep its evidence and to read its tombstone.',
    {
      min: 0,
    },
  )
  FLOW_RESULT_EVIDENCE_UPLOAD_GRACE_SECONDS = 900;

  @Setting.integer('Upload attempts each time the record is handled.', { max: 10 })
  FLOW_RESULT_EVIDENCE_UPLOAD_MAX_ATTEMPTS = 3;

  /** A run that is still open has no end, and so is not past it. */
  isPastGrace(closedAt: Date | undefined): boolean {
    const graceMs = this.FLOW_RESULT_EVIDENCE_UPLOAD_GRACE_SECONDS * 1000;
    return closedAt !== undefined && Date.now() - closedAt.getTime() >= graceMs;
  }

  static readonly rules: SettingsRule = function* (read) {
    if (!read(FeatureSettings).FLOW_RESULT_EVIDENCE_ENABLED) return;
    const evidence = read(EvidenceSettings);
    if (!evidence.FLOW_RESULT_EVIDENCE_STORAGE_POLICY_VERIFIED) {
      yield 'FLOW_RESULT_EVIDENCE_STORAGE_POLICY_VERIFIED must be true with FLOW_RESULT_EVIDENCE_ENABLED';
    }
  };
}
