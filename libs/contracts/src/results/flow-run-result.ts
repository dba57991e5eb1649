import { type Flow, FLOWS, type Recipe, RECIPES } from '../core/vocabulary';
import { Field, OPTIONAL } from '../schema/field';
import { ContentTrustAssessment } from '../side-contracts/content-trust';
import { MediaResult, UnopenedMedia } from './media-result';
import { ModelTrace, ModelUsage } from './model-trace';

export const RUNGS = ['primary', 'fallback_model', 'screen'] as const;
export type Rung = (typeof RUNGS)[number];

export class SafetyNetSummary {
  @Field.texts('What had a part in the report: `primary`, `fallback_model` and `screen`, in that order.')
  rungs!: string[];

  @Field.texts('The codes of the failures that the run got past. Empty on an ordinary run.')
  causes!: string[];
}

export class RunSummary {
  @Field.flag('Some media that was enabled went unread, wholly or in part.')
  degraded!: boolean;

  @Field.object('Summed over every model call of the run, media included.', ModelUsage)
  usage!: ModelUsage;

  @Field.text('The model that wrote the report. Absent when none was needed.', OPTIONAL)
  model?: string;

  @Field.text('The version of the prompt.')
  prompt_version!: string;

  @Field.object('Present on a run under `REPORT_SAFETY_NET`.', SafetyNetSummary, OPTIONAL)
  safety_net?: SafetyNetSummary;
}

export class ShadowOutcome {
  @Field.text('The shadow model.')
  model!: string;

  @Field.record('Its report, for comparison only.', OPTIONAL)
  output?: object;

  @Field.text('Why it gave none.', OPTIONAL)
  error_code?: string;
}

export class RunMetadata extends RunSummary {
  @Field.objects('One entry for each report, shadow and evaluator call.', ModelTrace)
  traces!: ModelTrace[];

  @Field.object('Present where a shadow model is set.', ShadowOutcome, OPTIONAL)
  shadow?: ShadowOutcome;

  @Field.objects(
    'Files without a URL, and links in captions or details: the first 50.',
    UnopenedMedia,
    OPTIONAL,
  )
  media_unopened?: UnopenedMedia[];
}

/** Every result profile holds these fields. */
export class ReportCore {
  @Field.id('The run, which is also the Temporal workflow id.')
  run_id!: string;

  @Field.choice('The flow that ran.', FLOWS)
  flow!: Flow;

  @Field.choice('The recipe that ran.', RECIPES)
  recipe!: Recipe;

  @Field.choice('A failed run has no result.', ['completed'])
  status!: 'completed';

  @Field.record("The report, in its flow's output schema.")
  output!: object;

  @Field.object('Present when the request had a content trust policy.', ContentTrustAssessment, OPTIONAL)
  content_trust_assessment?: ContentTrustAssessment;
}

export class FlowRunResult extends ReportCore {
  @Field.object('How the report was made.', RunMetadata)
  metadata!: RunMetadata;

  @Field.objects(
    'One entry for each media item that was enabled, in the order of the request.',
    MediaResult,
    { bulk: true },
  )
  media_processed!: MediaResult[];
}
