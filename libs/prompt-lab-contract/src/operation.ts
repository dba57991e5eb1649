import type { ContractClass, JsonSchema } from '@cis/contracts';

export const PROMPT_LAB_PAGE_PATH = '/dev/cp-prompt-lab';
export const PROMPT_LAB_API_PATH = `${PROMPT_LAB_PAGE_PATH}/api`;

export const PAGE_SIZE = { default: 200, maximum: 1000 };

/** One route, as the OpenAPI document describes it. */
export interface Operation {
  method: 'get' | 'post' | 'put' | 'delete';
  /** Below PROMPT_LAB_API_PATH, with parameters in braces. */
  path: string;
  operationId: string;
  summary: string;
  query?: Record<string, { description: string; schema: JsonSchema }>;
  body?: ContractClass;
  /** By status: what it means, and the body if there is one. */
  answers: Record<number, [description: string, body?: ContractClass]>;
  /** By status: when the answer is a problem document. 400, 401 and 503 go without saying. */
  problems?: Record<number, string>;
}
