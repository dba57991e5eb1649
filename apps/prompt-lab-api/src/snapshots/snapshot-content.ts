import {
  type Flow,
  type FlowRunRequest,
  MEDIA_OMITTED_URL,
  MEDIA_TYPES,
  type MediaResult,
  type Message,
  type PromptFeatures,
} from '@cis/contracts/core';
import type { Preview } from '@cis/prompt-lab-contract';
import type { PreparationContext, PreparedInputs } from '@cis/workflows';

export const SNAPSHOT_FLOW = 'initial-ingestion-report';

export interface SnapshotContent {
  /** The request is normalized, has the forced recipe, and holds no download URLs. */
  request: FlowRunRequest;
  /** There is one result for each media item, in order. */
  media: MediaResult[];
  features: PromptFeatures;
  preview: Preview;
}

/** Keeps the request's media policy, to which a snapshot's media results answer. */
export const underFlow = (request: FlowRunRequest, flow: Flow): FlowRunRequest => ({
  ...request,
  flow,
  recipe: `${flow}-all-media`,
});

/** Returns the same request under a flow's all-media recipe, whatever its own media policy said. */
export function withAllMedia(request: FlowRunRequest, flow: Flow): FlowRunRequest {
  const media_policy = Object.fromEntries(MEDIA_TYPES.map((type) => [type, true]));
  return { ...underFlow(request, flow), settings: { ...request.settings, media_policy } };
}

/** A signed URL is a credential, and nothing downloads from a snapshot. The placeholder means "no item". */
const withoutUrl = (message: Message): Message =>
  message.media_url === MEDIA_OMITTED_URL ? message : { ...message, media_url: undefined };

export function contentOf(
  { request, rendering }: Required<PreparationContext>,
  { media, preview }: PreparedInputs,
): SnapshotContent {
  const conversations = request.payload.conversations?.map((conversation) => ({
    ...conversation,
    messages: conversation.messages.map(withoutUrl),
  }));
  return {
    request: { ...request, payload: { ...request.payload, conversations } },
    // The audit copies are deleted with the other temporary objects.
    media: media.map(({ artifact_ref, ...result }) => result),
    features: rendering.features,
    preview: preview as Preview,
  };
}
