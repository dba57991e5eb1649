import { Field, OPTIONAL } from '../schema/field';

export const ARTIFACT_REF_V2 = 'wardian.artifact-ref.v2';

export const ARTIFACT_KINDS = [
  'flow_run_payload',
  'flow_result',
  'flow_result_evidence',
  'media_processed',
  'report_split',
  'prompt_lab_preview',
  'prompt_lab_preparation',
] as const;
export type ArtifactKind = (typeof ARTIFACT_KINDS)[number];

/** Points at an object in the store. A v2 reference has all six optional fields, and an unsigned one has none. */
export class FlowArtifactRef {
  @Field.choice('Where the object is kept.', ['object_store'])
  source!: 'object_store';

  @Field.id('The bucket, which must be the configured one.')
  bucket!: string;

  @Field.id("The object's key.", { maxLength: 1024 })
  object_key!: string;

  @Field.id('The media type of the decoded object: `application/json`.')
  content_type!: string;

  @Field.choice('How the stored bytes are encoded.', ['gzip', 'none'])
  compression!: 'gzip' | 'none';

  @Field.count('The size of the stored bytes.')
  size_bytes!: number;

  @Field.digest('The SHA-256 of the stored bytes.')
  sha256!: string;

  @Field.choice('What the object is.', ARTIFACT_KINDS)
  artifact_kind!: ArtifactKind;

  @Field.choice('Marks a signed, run-scoped reference.', [ARTIFACT_REF_V2], OPTIONAL)
  contract_version?: typeof ARTIFACT_REF_V2 | null;

  @Field.id('The tenant that the reference is signed for.', OPTIONAL)
  tenant_id?: string | null;

  @Field.id('The request that it is signed for.', OPTIONAL)
  request_id?: string | null;

  @Field.timestamp('When it stops being valid, give or take 60 seconds.', OPTIONAL)
  expires_at?: string | null;

  @Field.id('A key of FLOW_ARTIFACT_SIGNING_KEYS.', OPTIONAL)
  key_id?: string | null;

  @Field.digest('HMAC-SHA256 over the canonical JSON of all other fields.', OPTIONAL)
  signature?: string | null;
}
