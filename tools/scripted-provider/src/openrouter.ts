import type { Action } from './behaviour';
import { type ChatRequest, partsOf, readChatRequest } from './chat-request';
import { sampleOutput } from './json-schema';
import { faultReply, type ReceivedCall, type Reply, SCRIPTED_MARK } from './protocol';
import { ajv, parseJsonBody, shapeChecker } from './shape';

const CHARACTERS_PER_TOKEN = 4;
const TOKENS_PER_MEDIA_PART = 258;
const COST_PER_TOKEN = 1e-6;
const MAX_ECHO_CHARACTERS = 20_000;

const readObject = shapeChecker('request', ajv.compile<Record<string, unknown>>({ type: 'object' }));
const tokensIn = (text: string) => Math.ceil(text.length / CHARACTERS_PER_TOKEN);

function contentFor(action: Action, usual: string): string {
  switch (action.action) {
    case 'output':
      return JSON.stringify(action.output);
    case 'invalid_json':
      return `${SCRIPTED_MARK} This is not JSON.`;
    case 'invalid_output':
      return JSON.stringify({ not_in_the_schema: SCRIPTED_MARK });
    case 'truncated':
      return usual.slice(0, usual.length / 2);
    case 'empty':
      return '';
    default:
      return usual;
  }
}

function completion(request: ChatRequest, content: string, finishReason: string): Reply {
  const promptTokens = request.messages
    .flatMap(partsOf)
    .reduce((sum, part) => sum + (part.type === 'text' ? tokensIn(part.text) : TOKENS_PER_MEDIA_PART), 0);
  const totalTokens = promptTokens + tokensIn(content);
  return {
    status: 200,
    body: {
      id: 'gen-scripted',
      object: 'chat.completion',
      model: request.model,
      provider: 'Scripted',
      choices: [
        { index: 0, finish_reason: finishReason, message: { role: 'assistant', content, refusal: null } },
      ],
      usage: {
        prompt_tokens: promptTokens,
        completion_tokens: tokensIn(content),
        total_tokens: totalTokens,
        cost: totalTokens * COST_PER_TOKEN,
        prompt_tokens_details: { cached_tokens: 0 },
        completion_tokens_details: { reasoning_tokens: 0 },
      },
    },
  };
}

function userText({ messages }: ChatRequest): string {
  const parts = messages.filter(({ role }) => role === 'user').flatMap(partsOf);
  return parts.map((part) => (part.type === 'text' ? part.text.slice(0, MAX_ECHO_CHARACTERS) : '')).join(' ');
}

export function chatCompletions(bytes: Buffer): ReceivedCall {
  const body = readObject(parseJsonBody(bytes));
  return {
    body,
    accept() {
      const request = readChatRequest(body, bytes.length);
      const format = request.response_format?.json_schema;
      const usual = format ? sampleOutput(format.schema) : `${SCRIPTED_MARK} answer`;
      return {
        model: request.model,
        schemaName: format?.name,
        searchable: bytes,
        reply: (action) =>
          faultReply(action, userText(request)) ??
          completion(request, contentFor(action, usual), action.action === 'truncated' ? 'length' : 'stop'),
      };
    },
  };
}
