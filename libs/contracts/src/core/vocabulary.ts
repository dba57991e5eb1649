export const DAILY_FLOW = 'daily-summary-and-notifications-report';
export const FLOWS = [DAILY_FLOW, 'initial-ingestion-report', 'inter-week-report'] as const;
export type Flow = (typeof FLOWS)[number];

export type Recipe = `${Flow}-${'text-only' | 'all-media'}`;
export const recipesOf = (flow: Flow): Recipe[] => [`${flow}-text-only`, `${flow}-all-media`];
export const RECIPES = FLOWS.flatMap(recipesOf);

/** The message types that carry a file. */
export const ATTACHMENT_TYPES = ['audio', 'image', 'sticker', 'gif', 'video', 'document'] as const;
export type AttachmentType = (typeof ATTACHMENT_TYPES)[number];

export const MEDIA_TYPES = [...ATTACHMENT_TYPES, 'link'] as const;
export type MediaType = (typeof MEDIA_TYPES)[number];

export const VIDEO_BACKENDS = ['openrouter', 'legacy'] as const;
export type VideoBackend = (typeof VIDEO_BACKENDS)[number];

export const CONVERSATION_MEMORY_MODES = ['off', 'observe', 'enforce'] as const;
export type ConversationMemoryMode = (typeof CONVERSATION_MEMORY_MODES)[number];

export const MEDIA_OMITTED_URL = 'wardian://media-omitted-by-recipe';
export const DEFAULT_OUTPUT_LANGUAGE = 'es';

/** Signs the artifacts of a run that has no tenant. No caller may use it as a tenant id. */
export const TENANTLESS_ARTIFACT_SCOPE = 'cis-internal-tenantless';
