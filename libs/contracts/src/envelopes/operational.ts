import { MEDIA_TYPES, type MediaType } from '../core/vocabulary';
import { Field, OPTIONAL } from '../schema/field';
import { ViolationDetail } from '../schema/violation-detail';
import { FlowArtifactRef } from './artifact-ref';
import { TracedAddress } from './flow-run-envelope';

export const FLOW_DIAGNOSTICS_V1 = 'content-intelligence.flow-diagnostics.v1';
export const PROMPT_LAB_PREVIEW_V1 = 'content-intelligence.prompt-lab-preview.v1';

const DIAGNOSTIC_EVENTS = ['media_activity_failed', 'flow_run_failed', 'report_notice'] as const;

export class DiagnosticMetadata {
  @Field.count('The 0-based frame, page or embedded image that failed.', OPTIONAL)
  frame_index?: number;

  @Field.count('The 0-based link that failed.', OPTIONAL)
  link_index?: number;

  @Field.texts('The machine codes behind a `report_notice`, such as `content_refused`.', OPTIONAL)
  reasons?: string[];
}

export class FlowDiagnosticEnvelope extends TracedAddress {
  @Field.choice('The version of this contract.', [FLOW_DIAGNOSTICS_V1])
  contract_version!: typeof FLOW_DIAGNOSTICS_V1;

  @Field.choice('What happened. Only a run under the safety net gets a `report_notice`.', DIAGNOSTIC_EVENTS)
  event_type!: (typeof DIAGNOSTIC_EVENTS)[number];

  @Field.choice('`error` where the run failed.', ['warning', 'error'])
  severity!: 'warning' | 'error';

  @Field.text('The run, or empty where it could not be started.')
  run_id!: string;

  @Field.text('The flow.', OPTIONAL)
  flow?: string;

  @Field.text('The recipe.', OPTIONAL)
  recipe?: string;

  @Field.count("The place of the media message's chat among the request's conversations, from 0.", OPTIONAL)
  conversation_index?: number;

  @Field.text("That chat's id, unless it looks like a phone number or an address.", OPTIONAL)
  chat_id?: string;

  @Field.text('The media message. A phone number inside a WhatsApp id is masked.', OPTIONAL)
  message_id?: string;

  @Field.choice('Its type.', MEDIA_TYPES, OPTIONAL)
  media_type?: MediaType;

  @Field.text('The activity that reads that type.', OPTIONAL)
  activity?: string;

  @Field.text('A code from the error catalogue.')
  error_code!: string;

  @Field.text("The code and the catalogue's sentence for it. Never a provider's or a library's own words.")
  error!: string;

  @Field.object(
    'Present for a notice, and where only a part of an item failed.',
    DiagnosticMetadata,
    OPTIONAL,
  )
  metadata?: DiagnosticMetadata;
}

export class RecordSource {
  @Field.text('The topic that carried the record.')
  topic!: string;

  @Field.count('Its partition.')
  partition!: number;

  @Field.count('Its offset.')
  offset!: number;
}

export class DeadLetter {
  @Field.text('A code from the error catalogue.')
  error!: string;

  @Field.objects('The first 20 faults at most.', ViolationDetail, OPTIONAL)
  details?: ViolationDetail[];

  @Field.object('Where the record came from.', RecordSource)
  source!: RecordSource;

  @Field.text('The original bytes, in base64. Null for a record without a value.', OPTIONAL)
  original_base64?: string | null;

  @Field.object('The original bytes, stored, where they fit no record.', FlowArtifactRef, OPTIONAL)
  original_ref?: FlowArtifactRef;

  @Field.text('Why neither is present. The record can then still be read at `source`.', OPTIONAL)
  original_omitted?: string;
}

export class PromptLabPreviewResultEnvelope extends TracedAddress {
  @Field.choice('The version of this contract.', [PROMPT_LAB_PREVIEW_V1])
  contract_version!: typeof PROMPT_LAB_PREVIEW_V1;

  @Field.text('The topic that carried the request.')
  source_topic!: string;

  @Field.choice('Whether the prompt could be built.', ['completed', 'failed'])
  status!: 'completed' | 'failed';

  @Field.record('The conversation documents, and the requests that a live run would send.', OPTIONAL)
  preview?: object;

  @Field.object('The same preview, stored.', FlowArtifactRef, OPTIONAL)
  preview_ref?: FlowArtifactRef;

  @Field.text('On a failure: a code from the error catalogue.', OPTIONAL)
  error?: string;

  @Field.objects('On a refusal: the paths and rules.', ViolationDetail, OPTIONAL)
  details?: ViolationDetail[];
}
