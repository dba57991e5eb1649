import { MEDIA_TYPES, type MediaType } from '../core/vocabulary';
import { FlowArtifactRef } from '../envelopes/artifact-ref';
import { Closed, Field, OPTIONAL } from '../schema/field';
import { ModelTrace, ModelUsage } from './model-trace';

@Closed()
export class MediaIdentity {
  @Field.id("The conversation's `chat.id`.")
  chat_id!: string;

  @Field.id("The message's `id`.")
  message_id!: string;
}

@Closed()
export class TimelineEntry {
  @Field.number('Seconds from the start.')
  at_seconds!: number;

  @Field.text('What is seen at that moment.')
  description!: string;
}

@Closed()
export class EmbeddedImageInsight {
  @Field.text('What the image shows.')
  summary!: string;

  @Field.text('Text that can be read in it.', OPTIONAL)
  visible_text?: string;
}

@Closed()
export class LinkInsight {
  @Field.text('The host that answered. Never the whole URL.')
  host!: string;

  @Field.text("The page's title.", OPTIONAL)
  title?: string;

  @Field.text("The page's own description.", OPTIONAL)
  description?: string;

  @Field.text("The start of the page's text.", OPTIONAL)
  excerpt?: string;
}

/** Holds what was learned from a media item. All types share this shape, so that one projection can shorten any. */
@Closed()
export class MediaInsight {
  @Field.text('What the image, video or document shows.', OPTIONAL)
  summary?: string;

  @Field.text('What is said. Empty when there is sound but no speech.', OPTIONAL)
  transcript?: string;

  @Field.text('Text that can be read in the image or video.', OPTIONAL)
  visible_text?: string;

  @Field.text(
    "A document's text, and under `[File tags]` the titles and comments that any file holds about itself.",
    OPTIONAL,
  )
  text_excerpt?: string;

  @Field.texts('What is visible that may bear on safety, such as a weapon.', OPTIONAL)
  safety_notes?: string[];

  @Field.number('The length of the recording.', OPTIONAL)
  duration_seconds?: number;

  @Field.objects('A video, moment by moment.', TimelineEntry, OPTIONAL)
  timeline?: TimelineEntry[];

  @Field.objects("A document's pictures and scanned pages.", EmbeddedImageInsight, OPTIONAL)
  images?: EmbeddedImageInsight[];

  @Field.objects('The pages that a text links to.', LinkInsight, OPTIONAL)
  links?: LinkInsight[];
}

/** An issue names a part of an item that failed while the rest could be used. */
export class MediaIssue {
  @Field.text('A code from the error catalogue.')
  error_code!: string;

  @Field.count('The 0-based frame, page or embedded image.', OPTIONAL)
  frame_index?: number;

  @Field.count('The 0-based link.', OPTIONAL)
  link_index?: number;
}

/** A file or link that is enabled, and that no activity was started for. */
export class UnopenedMedia {
  @Field.object('Its message.', MediaIdentity)
  identity!: MediaIdentity;

  @Field.count("The conversation's 0-based place in the request.")
  conversation_index!: number;

  @Field.choice('`document` stands for any file that came without its URL.', MEDIA_TYPES)
  media_type!: MediaType;

  @Field.text('A code from the error catalogue.')
  error_code!: string;
}

export class MediaResult {
  @Field.object('The message that was analysed.', MediaIdentity)
  identity!: MediaIdentity;

  @Field.choice('What was analysed.', MEDIA_TYPES)
  media_type!: MediaType;

  @Field.count("The conversation's 0-based place in the request.")
  conversation_index!: number;

  @Field.count("The message's 1-based place in its conversation.")
  orden_chat!: number;

  @Field.choice('A failed item degrades the run, and never fails it.', ['completed', 'activity_failed'])
  status!: 'completed' | 'activity_failed';

  @Field.text('Why the item failed.', OPTIONAL)
  error_code?: string;

  @Field.object('What was learned.', MediaInsight, OPTIONAL)
  insight?: MediaInsight;

  @Field.objects('Parts that failed or were not read.', MediaIssue, OPTIONAL)
  issues?: MediaIssue[];

  @Field.flag('Part of the item was not read, or the insight was shortened.', OPTIONAL)
  truncated?: boolean;

  @Field.flag("The insight came from the message's `media_insight`.", OPTIONAL)
  reused?: boolean;

  @Field.object(
    'The message of this run that had the same file, and for which it was read.',
    MediaIdentity,
    OPTIONAL,
  )
  copy_of?: MediaIdentity;

  @Field.choice('A document held sound or moving pictures, and was read as this type.', MEDIA_TYPES, OPTIONAL)
  read_as?: MediaType;

  @Field.object('Summed over the model calls for this item.', ModelUsage, OPTIONAL)
  usage?: ModelUsage;

  @Field.objects('One entry for each model call.', ModelTrace, OPTIONAL)
  traces?: ModelTrace[];

  @Field.object('The sanitized whole of a result that had to be shortened.', FlowArtifactRef, OPTIONAL)
  artifact_ref?: FlowArtifactRef;
}
