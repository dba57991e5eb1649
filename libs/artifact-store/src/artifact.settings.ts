import type { Keyring } from '@cis/canonicalization';
import { FeatureSettings, Setting, type SettingsRule } from '@cis/runtime/core';
import type { ArtifactArea } from './layout';

export const CLOCK_SKEW_SECONDS = 60;
export const DAY_SECONDS = 86_400;
export const MAX_BACKOFF_SECONDS = 1;

const MEDIA_AUDIT_RETENTION_DAYS = 7;
const PREVIEW_RETENTION_DAYS = 2;
/** Prompt Lab deletes these objects itself. Expiry is for a lab that is never started again. */
const PREPARATION_RETENTION_DAYS = 7;
const FEATURES_THAT_STORE = [
  'BROKER_KAFKA_RESULT_REFS_ENABLED',
  'FLOW_ARTIFACT_V2_EMIT_ENABLED',
  'FLOW_RESULT_EVIDENCE_ENABLED',
  'REPORT_TEMPORAL_AUTOSPLIT_ENABLED',
] as const;

export class ArtifactSettings {
  @Setting.url('The S3 endpoint, such as `https://s3.eu-west-1.amazonaws.com`. Without it there is no store.')
  FLOW_ARTIFACTS_ENDPOINT?: string;

  @Setting.text('The private bucket that CIS and CP share.')
  FLOW_ARTIFACTS_BUCKET = 'wardian-flow-artifacts';

  @Setting.text('The region that requests are signed for.')
  FLOW_ARTIFACTS_REGION = 'us-east-1';

  @Setting.text('The access key id.')
  FLOW_ARTIFACTS_ACCESS_KEY_ID?: string;

  @Setting.secret('The secret access key.')
  FLOW_ARTIFACTS_SECRET_ACCESS_KEY?: string;

  @Setting.flag("Take credentials from the AWS SDK's default chain (a pod or instance role) instead of keys.")
  FLOW_ARTIFACTS_USE_ROLE = false;

  @Setting.flag('Name the bucket in the path rather than in the host.')
  FLOW_ARTIFACTS_PATH_STYLE = true;

  @Setting.choice("Encryption at rest to ask for on each write. Without it the bucket's default applies.", [
    'AES256',
    'aws:kms',
  ])
  FLOW_ARTIFACTS_SERVER_SIDE_ENCRYPTION?: 'AES256' | 'aws:kms';

  @Setting.text('The KMS key for `aws:kms`.')
  FLOW_ARTIFACTS_KMS_KEY_ID?: string;

  @Setting.flag('Switch off for a store that refuses `If-Match` and `If-None-Match` on writes.')
  FLOW_ARTIFACTS_CONDITIONAL_WRITES = true;

  @Setting.flag(
    'For a store whose lifecycle rules CIS cannot read: your word that it enforces the declared retentions.',
  )
  FLOW_ARTIFACTS_LIFECYCLE_VERIFIED = false;

  @Setting.integer('The time for one attempt at a store operation, its body included.', { max: 3600 })
  FLOW_ARTIFACTS_TIMEOUT_SECONDS = 30;

  @Setting.integer('Attempts at a store operation, where nothing further out retries it.', { max: 10 })
  FLOW_ARTIFACTS_MAX_ATTEMPTS = 3;

  @Setting.integer('The largest object, as stored.')
  FLOW_ARTIFACT_MAX_BYTES = 8_388_608;

  @Setting.integer('The largest object after decompression, and so the largest request.', { max: 2 ** 28 })
  FLOW_ARTIFACT_MAX_DECODED_BYTES = 33_554_432;

  @Setting.keyring('Signs and verifies v2 references.')
  FLOW_ARTIFACT_SIGNING_KEYS?: Keyring;

  @Setting.integer('How long a reference that CIS signs is valid.', {
    min: DAY_SECONDS,
    max: 3650 * DAY_SECONDS,
  })
  FLOW_ARTIFACT_REF_TTL_SECONDS = 7 * DAY_SECONDS;

  @Setting.integer('How long inputs, DLQ originals and results stay in the bucket.')
  FLOW_ARTIFACT_RETENTION_DAYS = 8;

  @Setting.integer('How long the reference to an evidence object is valid.', { max: 3650 * DAY_SECONDS })
  FLOW_RESULT_EVIDENCE_TTL_SECONDS = DAY_SECONDS;

  @Setting.integer('How long an evidence object stays in the bucket, rounded up to whole days.')
  FLOW_RESULT_EVIDENCE_RETENTION_SECONDS = 2 * DAY_SECONDS;

  @Setting.integer("How long a split run's objects may stay in the bucket.")
  REPORT_SPLIT_ARTIFACT_RETENTION_DAYS = 8;

  get configured(): boolean {
    return this.FLOW_ARTIFACTS_ENDPOINT !== undefined;
  }

  /** Returns how long one read or write takes if every attempt uses all its time. */
  get longestTransferSeconds(): number {
    return this.FLOW_ARTIFACTS_MAX_ATTEMPTS * (this.FLOW_ARTIFACTS_TIMEOUT_SECONDS + MAX_BACKOFF_SECONDS);
  }

  retentionSeconds(area: ArtifactArea): number {
    return this.retentionDays(area) * DAY_SECONDS;
  }

  retentionDays(area: ArtifactArea): number {
    return {
      flow_run_payload: this.FLOW_ARTIFACT_RETENTION_DAYS,
      flow_result: this.FLOW_ARTIFACT_RETENTION_DAYS,
      flow_result_evidence: Math.ceil(this.FLOW_RESULT_EVIDENCE_RETENTION_SECONDS / DAY_SECONDS),
      media_processed: MEDIA_AUDIT_RETENTION_DAYS,
      report_split: this.REPORT_SPLIT_ARTIFACT_RETENTION_DAYS,
      prompt_lab_preview: PREVIEW_RETENTION_DAYS,
      prompt_lab_preparation: PREPARATION_RETENTION_DAYS,
    }[area];
  }

  /** The TTL is capped, so that a reference never outlives its object. */
  referenceTtlSeconds(area: ArtifactArea, askedSeconds?: number): number {
    const usual =
      area === 'flow_result_evidence'
        ? this.FLOW_RESULT_EVIDENCE_TTL_SECONDS
        : this.FLOW_ARTIFACT_REF_TTL_SECONDS;
    return Math.min(askedSeconds ?? usual, this.retentionSeconds(area) - CLOCK_SKEW_SECONDS);
  }

  static rules: SettingsRule = function* (read) {
    yield* connectionProblems(read(ArtifactSettings));
    yield* featureProblems(read(ArtifactSettings), read(FeatureSettings));
  };
}

function* connectionProblems(store: ArtifactSettings): Iterable<string> {
  const keyNames = 'FLOW_ARTIFACTS_ACCESS_KEY_ID and FLOW_ARTIFACTS_SECRET_ACCESS_KEY';
  const keys = [store.FLOW_ARTIFACTS_ACCESS_KEY_ID, store.FLOW_ARTIFACTS_SECRET_ACCESS_KEY].filter(Boolean);
  if (!store.configured) {
    if (keys.length > 0 || store.FLOW_ARTIFACTS_USE_ROLE)
      yield 'FLOW_ARTIFACTS_ENDPOINT is required where the store has credentials';
  } else if (store.FLOW_ARTIFACTS_USE_ROLE) {
    if (keys.length > 0) yield `FLOW_ARTIFACTS_USE_ROLE excludes ${keyNames}`;
  } else if (keys.length < 2) {
    yield `FLOW_ARTIFACTS_ENDPOINT needs ${keyNames}, or FLOW_ARTIFACTS_USE_ROLE`;
  }
  if (store.FLOW_ARTIFACTS_KMS_KEY_ID && store.FLOW_ARTIFACTS_SERVER_SIDE_ENCRYPTION !== 'aws:kms')
    yield 'FLOW_ARTIFACTS_KMS_KEY_ID needs FLOW_ARTIFACTS_SERVER_SIDE_ENCRYPTION=aws:kms';
}

function* featureProblems(store: ArtifactSettings, features: FeatureSettings): Iterable<string> {
  for (const feature of FEATURES_THAT_STORE) {
    if (features[feature] && !store.configured)
      yield `${feature} needs an object store: set FLOW_ARTIFACTS_ENDPOINT and its credentials`;
  }
  const skew = `${CLOCK_SKEW_SECONDS} s of clock skew`;
  if (features.FLOW_ARTIFACT_V2_EMIT_ENABLED) {
    if (!store.FLOW_ARTIFACT_SIGNING_KEYS)
      yield 'FLOW_ARTIFACT_V2_EMIT_ENABLED needs FLOW_ARTIFACT_SIGNING_KEYS';
    for (const retention of [
      'FLOW_ARTIFACT_RETENTION_DAYS',
      'REPORT_SPLIT_ARTIFACT_RETENTION_DAYS',
    ] as const) {
      if (store[retention] * DAY_SECONDS <= store.FLOW_ARTIFACT_REF_TTL_SECONDS + CLOCK_SKEW_SECONDS)
        yield `${retention} must outlive FLOW_ARTIFACT_REF_TTL_SECONDS plus ${skew}`;
    }
  }
  if (
    features.FLOW_RESULT_EVIDENCE_ENABLED &&
    store.FLOW_RESULT_EVIDENCE_RETENTION_SECONDS <=
      store.FLOW_RESULT_EVIDENCE_TTL_SECONDS + CLOCK_SKEW_SECONDS
  ) {
    yield `FLOW_RESULT_EVIDENCE_RETENTION_SECONDS must outlive FLOW_RESULT_EVIDENCE_TTL_SECONDS plus ${skew}`;
  }
}
