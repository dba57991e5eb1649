import type {
  MediaCoverage,
  MediaInsight,
  MediaResult,
  Message,
  MessageDetails,
  UnopenedMedia,
} from '@cis/contracts';
import { hasAttachment, hasLink, type MediaPolicy, mediaTypeOf, unreadIssue } from '@cis/contracts/core';
import { textsOfDetails } from './message-details';
import type { CleanText } from './untrusted-text';

export type MediaState = keyof MediaCoverage;

const MARKERS: Record<MediaState, string | undefined> = {
  analysed: undefined,
  cut: '[MEDIA_CUT]',
  failed: '[MEDIA_ERROR]',
  disabled: '[MEDIA_NOT_ANALYSED]',
};

export interface MediaNote {
  /** Present unless the item was read in full. */
  unread?: string;
  error?: string;
  content?: MediaInsight;
}

function stateOfResult(result: MediaResult | undefined): MediaState {
  if (!result) return 'disabled';
  if (result.status === 'activity_failed') return 'failed';
  return result.truncated || result.issues?.length || !result.insight ? 'cut' : 'analysed';
}

/** A message has at most one media item, so no activity reads whatever else it holds. */
function unopenedIn(message: Message, details: MessageDetails): { file: boolean; link: boolean } {
  const item = mediaTypeOf(message);
  return {
    file: (item ?? 'link') === 'link' && (hasAttachment(message) || details.view_once === true),
    link:
      (item !== 'link' && message.type !== 'text' && hasLink(message.text)) ||
      textsOfDetails(details).some(hasLink),
  };
}

/** Says how much was read of the file and the links of a message, if it has any. */
export function mediaStateOf(
  message: Message,
  details: MessageDetails,
  result: MediaResult | undefined,
  policy: MediaPolicy,
): MediaState | undefined {
  const { file, link } = unopenedIn(message, details);
  if (mediaTypeOf(message)) {
    const state = stateOfResult(result);
    return state === 'analysed' && (file || link) ? 'cut' : state;
  }
  if (!file && !link) return undefined;
  return (file ? policy.document : policy.link) ? 'failed' : 'disabled';
}

/** Lists what the request enables and no activity reads: a file that came without its URL, and a link in a caption. */
export function unopenedMediaOf(
  message: Message,
  details: MessageDetails,
  policy: MediaPolicy,
): Pick<UnopenedMedia, 'media_type' | 'error_code'>[] {
  const { file, link } = unopenedIn(message, details);
  return [
    file && policy.document && ({ media_type: 'document', error_code: 'media_url_missing' } as const),
    link && policy.link && ({ media_type: 'link', ...unreadIssue('link_not_opened') } as const),
  ].filter((each) => each !== false);
}

/** Names each field, so that nothing else that a result carries can reach a model. */
function cleanInsight(insight: MediaInsight, clean: CleanText): MediaInsight {
  const optional = (text: string | null | undefined) => (text == null ? undefined : clean(text));
  return {
    summary: optional(insight.summary),
    transcript: optional(insight.transcript),
    visible_text: optional(insight.visible_text),
    text_excerpt: optional(insight.text_excerpt),
    safety_notes: insight.safety_notes?.map(clean),
    duration_seconds: insight.duration_seconds ?? undefined,
    timeline: insight.timeline?.map(({ at_seconds, description }) => ({
      at_seconds,
      description: clean(description),
    })),
    images: insight.images?.map(({ summary, visible_text }) => ({
      summary: clean(summary),
      visible_text: optional(visible_text),
    })),
    links: insight.links?.map(({ host, title, description, excerpt }) => ({
      host: clean(host),
      title: optional(title),
      description: optional(description),
      excerpt: optional(excerpt),
    })),
  };
}

/** What the model is told of a message's media. There is no result for media that is disabled. */
export function mediaNoteOf(state: MediaState, result: MediaResult | undefined, clean: CleanText): MediaNote {
  return {
    unread: MARKERS[state],
    error: result?.error_code?.split(':')[0],
    content: result?.insight ? cleanInsight(result.insight, clean) : undefined,
  };
}
