import { FlowArtifactRef } from '../envelopes/artifact-ref';
import { Field, OPTIONAL } from '../schema/field';
import { ReportCore, RunSummary } from './flow-run-result';

export const MINIMAL_RESULT_PROFILE = 'wardian.cis-result.production-minimal.v1';

export class EvidenceDescriptor {
  @Field.choice('`unavailable`: the store was away for the whole grace, or refused the object.', [
    'available',
    'unavailable',
    'disabled',
  ])
  status!: 'available' | 'unavailable' | 'disabled';

  @Field.object('The full result.', FlowArtifactRef, OPTIONAL)
  ref?: FlowArtifactRef;

  @Field.text('Why it is unavailable.', OPTIONAL)
  reason_code?: string;
}

export class DegradationSummary {
  @Field.count('Media items that were enabled.')
  media_items!: number;

  @Field.count('Those that failed, wholly or in part.')
  media_failed!: number;

  @Field.texts('Their distinct error codes, sorted.')
  error_codes!: string[];
}

export class MinimalRunMetadata extends RunSummary {
  @Field.object('What failed, as counts.', DegradationSummary)
  degradation!: DegradationSummary;
}

export class MinimalFlowRunResult extends ReportCore {
  @Field.choice('Marks this shape.', [MINIMAL_RESULT_PROFILE])
  profile!: typeof MINIMAL_RESULT_PROFILE;

  @Field.object('Lineage, usage and degradation, of a bounded size.', MinimalRunMetadata)
  metadata!: MinimalRunMetadata;

  @Field.object('Where the rest is.', EvidenceDescriptor)
  evidence!: EvidenceDescriptor;
}
