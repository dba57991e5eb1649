import type { FlowRunRequest, MediaResult } from '@cis/contracts';
import {
  addressOf,
  explicitMediaResults,
  failedMedia,
  mediaItemsOf,
  type PromptFeatures,
} from '@cis/contracts/core';
import type { ConversationDocument } from './conversation/conversation-document';
import type { Masking } from './conversation/untrusted-text';
import type { ResponseSchema } from './output/response-schema';
import { type MediaInput, prepareWithMedia } from './prepare-report';
import type { ReportOptions } from './prompts/flow-prompt';

export interface RequestPreview {
  step: string;
  prompt_version: string;
  messages: { role: 'system' | 'user'; content: string }[];
  response_schema: { name: string; schema: ResponseSchema['jsonSchema'] };
}

export interface FlowPreview {
  status: 'ai_request_preview';
  conversation_documents: ConversationDocument[];
  /** Empty when there is no activity, because no model would be called. */
  requests: RequestPreview[];
}

/** The results that a live run reaches without an activity. */
function foregoneMediaResults(request: FlowRunRequest): MediaResult[] {
  return mediaItemsOf(request).flatMap((item): MediaResult | MediaResult[] => {
    if (item.bound_insight) return { ...addressOf(item), status: 'completed', insight: item.bound_insight };
    return (item.media_url ?? item.links) ? [] : failedMedia(item, 'media_url_missing');
  });
}

/** What a live run would send. Without media results, an item that needs analysis shows as not analysed. */
export function previewFlow(
  request: FlowRunRequest,
  media: MediaInput | undefined,
  features: PromptFeatures,
  masking: Masking,
  options?: ReportOptions,
): FlowPreview {
  const results =
    media && Object.keys(media).length > 0
      ? explicitMediaResults(request, media)
      : foregoneMediaResults(request);
  const { step, promptVersion, documents, prompt } = prepareWithMedia(
    request,
    results,
    features,
    masking,
    options,
  );
  const preview: RequestPreview | undefined = prompt && {
    step,
    prompt_version: promptVersion,
    messages: [
      { role: 'system', content: prompt.system },
      { role: 'user', content: prompt.user },
    ],
    response_schema: { name: prompt.schema.name, schema: prompt.schema.jsonSchema },
  };
  return {
    status: 'ai_request_preview',
    conversation_documents: documents,
    requests: preview ? [preview] : [],
  };
}
