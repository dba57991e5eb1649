import { CisError } from '@cis/contracts/core';
import { field, textField } from '../transport/json';

export interface ChatReply {
  text: string;
  /** The model ran into the token limit. */
  truncated: boolean;
  /** The model that answered, as the provider names it. */
  model: string | undefined;
}

export function readChatReply(body: unknown): ChatReply {
  const choice = field(body, 'choices', 0);
  const finishReason = textField(choice, 'finish_reason');
  if (finishReason === 'content_filter' || textField(choice, 'message', 'refusal')) {
    throw new CisError('provider_content_refused');
  }
  if (finishReason === 'error') throw new CisError('provider_5xx', { qualifier: '502' });

  const text = textField(choice, 'message', 'content') ?? '';
  const truncated = finishReason === 'length';
  if (!truncated && text.trim() === '') throw new CisError('provider_response_invalid');
  return { text, truncated, model: textField(body, 'model') };
}
