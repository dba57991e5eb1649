export const DAILY_FLOW = 'daily-summary-and-notifications-report';
export const TRIAGE_FLOW = 'urgent-triage-report';
export const FLOWS = [DAILY_FLOW, 'initial-ingestion-report', 'inter-week-report', TRIAGE_FLOW] as const;
export type Flow = (typeof FLOWS)[number];

export type Recipe = `${Flow}-${'text-only' | 'all-media'}`;
export const recipesOf = (flow: Flow): Recipe[] => [`${flow}-text-only`, `${flow}-all-media`];
export const RECIPES = FLOWS.flatMap(recipesOf);

/** This Kafka header asks for a preview. */
export const MODE_HEADER = 'x-cis-prompt-lab-mode';
/** An envelope does not say which flow its stored request has, so its producer marks a triage with this header. */
export const URGENT_HEADER = 'x-cis-urgent';

/** Messages of these types carry a file. */
export const ATTACHMENT_TYPES = ['audio', 'image', 'sticker', 'gif', 'video', 'document'] as const;
export type AttachmentType = (typeof ATTACHMENT_TYPES)[number];

export function isAttachmentType(type: string): type is AttachmentType {
  return (ATTACHMENT_TYPES as readonly string[]).includes(type);
}

export const MEDIA_TYPES = [...ATTACHMENT_TYPES, 'link'] as const;
export type MediaType = (typeof MEDIA_TYPES)[number];

export const VIDEO_BACKENDS = ['openrouter', 'legacy'] as const;
export type VideoBackend = (typeof VIDEO_BACKENDS)[number];

export const CONVERSATION_MEMORY_MODES = ['off', 'observe', 'enforce'] as const;
export type ConversationMemoryMode = (typeof CONVERSATION_MEMORY_MODES)[number];

export const INVALID_MESSAGE_MODES = ['refuse', 'skip'] as const;

export const MEDIA_OMITTED_URL = 'wardian://media-omitted-by-recipe';
export const DEFAULT_OUTPUT_LANGUAGE = 'es';

/** The artifacts of a run without a tenant are signed for this scope. No caller may use it as a tenant id. */
export const TENANTLESS_ARTIFACT_SCOPE = 'cis-internal-tenantless';
