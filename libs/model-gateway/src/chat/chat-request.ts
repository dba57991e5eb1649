import type { Violation } from '@cis/contracts/core';
import type { ChatReply } from './chat-response';
import type { ContentPart, GenerateRequest } from './generate-request';

export interface ChatMessage {
  role: 'system' | 'user' | 'assistant';
  content: string | readonly ContentPart[];
}

type MediaPart = Exclude<ContentPart, { type: 'text' }>;
export type MediaEncoder = (part: MediaPart) => string;
export type ChatParameters = Pick<GenerateRequest, 'model' | 'schema' | 'temperature' | 'maxOutputTokens'>;

/** Gemini fetches no ordinary URL, and a signed one should not reach a provider anyway. */
export const asDataUrl: MediaEncoder = ({ bytes, mimeType }) =>
  `data:${mimeType};base64,${Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString('base64')}`;

export const asPlaceholder: MediaEncoder = ({ bytes, mimeType }) =>
  `[${mimeType}, ${bytes.byteLength} bytes]`;

/** OpenRouter's own request fields. */
export function routingFields(zeroRetention: boolean): object {
  return {
    provider: {
      // Otherwise an endpoint that lacks structured output is used, and the schema is dropped.
      require_parameters: true,
      ...(zeroRetention && { data_collection: 'deny', zdr: true }),
    },
    // Otherwise a prompt that is too long loses its middle, and the messages in it, without a word.
    plugins: [{ id: 'context-compression', enabled: false }],
  };
}

/** Chats hold emoji that were cut in half, and providers' JSON parsers reject a lone surrogate. */
function wireContent(content: ChatMessage['content'], encodeMedia: MediaEncoder): unknown {
  if (typeof content === 'string') return content.toWellFormed();
  return content.map((part) =>
    part.type === 'text'
      ? { type: 'text', text: part.text.toWellFormed() }
      : { type: `${part.type}_url`, [`${part.type}_url`]: { url: encodeMedia(part) } },
  );
}

export function chatRequestBody(
  { model, schema, temperature, maxOutputTokens }: ChatParameters,
  messages: readonly ChatMessage[],
  encodeMedia: MediaEncoder,
): object {
  return {
    model,
    messages: messages.map(({ role, content }) => ({ role, content: wireContent(content, encodeMedia) })),
    response_format: {
      type: 'json_schema',
      json_schema: { name: schema.name, strict: true, schema: schema.jsonSchema },
    },
    temperature,
    max_tokens: maxOutputTokens,
  };
}

export function correctionMessages(reply: ChatReply, violations: readonly Violation[]): ChatMessage[] {
  const instruction = [
    'Your answer has these faults:',
    ...violations.map(({ path, rule }) => `- ${path}: ${rule}`),
    'Write the whole answer again with the faults corrected, as JSON in the required schema and nothing else.',
  ];
  return [
    // Repeating an answer that ran away would fill the context, and lead the model into the same loop.
    { role: 'assistant', content: reply.truncated ? '[cut off at the length limit]' : reply.text },
    { role: 'user', content: instruction.join('\n') },
  ];
}
