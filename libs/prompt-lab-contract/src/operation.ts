import type { ContractClass, JsonSchema } from '@cis/contracts';

export const PROMPT_LAB_PAGE_PATH = '/dev/cp-prompt-lab';
export const PROMPT_LAB_API_PATH = `${PROMPT_LAB_PAGE_PATH}/api`;

export const PAGE_SIZE = { default: 200, maximum: 1000 };

/** Describes one route for the OpenAPI document. */
export interface Operation {
  method: 'get' | 'post' | 'put' | 'delete';
  /** The path is relative to PROMPT_LAB_API_PATH, with parameters in braces. */
  path: string;
  operationId: string;
  summary: string;
  query?: Record<string, { description: string; schema: JsonSchema }>;
  headers?: Operation['query'];
  body?: ContractClass;
  /** The fields of a `multipart/form-data` body, which the route takes beside or instead of JSON. */
  form?: ContractClass;
  /** Each status maps to what it means, and to its body if it has one. */
  answers: Record<number, [description: string, body?: ContractClass | 'text/html']>;
  /** Each status maps to when it is answered with a problem document. 400, 401 and 503 need not be listed. */
  problems?: Record<number, string>;
}

export const IDEMPOTENCY_KEY: Operation['headers'] = {
  'Idempotency-Key': {
    description: 'The same order under the same key starts no further runs, and gives the first ones.',
    schema: { type: 'string' },
  },
};
