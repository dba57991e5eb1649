import type { FlowRunRequest, MediaResult, Message } from '@cis/contracts';
import { addressOf, mediaItemsOf, type PromptFeatures } from '@cis/contracts/core';
import { aConversation, aMessage, aRequest } from '@cis/contracts/testing';
import type { Envelope } from './conversation/envelope';
import type { NotificationDraft } from './output/draft-parts';
import { prepareReport } from './prepare-report';

export const FEATURES: PromptFeatures = { monitored_age_band: false, conversation_memory_mode: 'off' };
export const MASKED = { maskIdentifiers: true };
export const ALL_MEDIA = { recipe: 'daily-summary-and-notifications-report-all-media' } as const;

interface Circumstances {
  /** How each enabled media item turned out, in order. */
  media?: Partial<MediaResult>[];
  features?: Partial<PromptFeatures>;
  maskIdentifiers?: boolean;
}

/** A Daily request of one chat, whose messages are m1, m2 and so on. */
export function aChat(messages: Partial<Message>[], rest: Partial<FlowRunRequest> = {}): FlowRunRequest {
  const numbered = messages.map((message, index) => aMessage({ id: `m${index + 1}`, ...message }));
  return aRequest({ conversations: [aConversation('chat-1', numbered)] }, rest);
}

export function prepare(
  request: FlowRunRequest,
  { media = [], features, maskIdentifiers = true }: Circumstances = {},
) {
  const results = mediaItemsOf(request).map((item, index): MediaResult => ({
    ...addressOf(item),
    status: 'completed',
    ...media[index],
  }));
  return prepareReport(request, results, { ...FEATURES, ...features }, { maskIdentifiers });
}

export function userPromptOf(request: FlowRunRequest, circumstances?: Circumstances): string {
  const { prompt } = prepare(request, circumstances);
  if (!prompt) throw new Error('The request has no activity.');
  return prompt.user;
}

export function envelopeOf(request: FlowRunRequest, circumstances?: Circumstances): Envelope {
  return JSON.parse(userPromptOf(request, circumstances)) as Envelope;
}

export function aNotification(overrides: Partial<NotificationDraft> = {}): NotificationDraft {
  return {
    evidence: ['c1:1'],
    explanation: 'Un desconocido pide guardar el secreto.',
    category: 'grooming',
    severity: 'high',
    confidence: 'medium',
    child_role: 'target',
    concerns_home: false,
    title: 'Un desconocido insiste',
    suggested_action: 'Hablen hoy con calma.',
    conversation_starter: '¿Con quién estuviste jugando?',
    ...overrides,
  };
}

export function aDailyDraft(overrides: object = {}) {
  return { conversations: [], notifications: [], summary: 'Un día tranquilo.', ...overrides };
}
