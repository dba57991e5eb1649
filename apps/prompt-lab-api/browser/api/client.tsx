import type { Problem } from '@cis/contracts';
import type { Fault } from '../ui/fault-wording';
import { lock, token as storedToken } from './session';

const API_PATH = '/dev/cp-prompt-lab/api';
const GATEWAY_STATUSES = [502, 503, 504];

export class ApiError extends Error {
  constructor(readonly fault: Fault) {
    super(fault.code);
  }
}

export const codeOf = (error: unknown) => (error instanceof ApiError ? error.fault.code : undefined);

interface Call {
  method?: 'POST' | 'PUT' | 'DELETE';
  /** A Blob goes as its bytes, so that the server reads a file just as it was saved. */
  body?: Blob | FormData | object;
  signal?: AbortSignal;
  token?: string;
  idempotencyKey?: string;
}

function noAnswer(): never {
  throw new ApiError({ code: 'no_answer' });
}

export async function send(path: string, options: Call = {}): Promise<Blob> {
  const { method, body, signal, token, idempotencyKey } = options;
  const isForm = body instanceof FormData;
  const response = await fetch(API_PATH + path, {
    method,
    signal,
    cache: 'no-store',
    headers: {
      authorization: `Bearer ${token ?? storedToken.get() ?? ''}`,
      ...(body && !isForm && { 'content-type': 'application/json' }),
      ...(idempotencyKey && { 'idempotency-key': idempotencyKey }),
    },
    body: isForm || body instanceof Blob ? body : JSON.stringify(body),
  }).catch(noAnswer);
  const answer = await response.blob().catch(noAnswer);
  if (response.ok) return answer;
  if (response.status === 401 && token === undefined) lock();
  if (answer.type.startsWith('application/problem+json'))
    throw new ApiError(JSON.parse(await answer.text()) as Problem);
  if (GATEWAY_STATUSES.includes(response.status)) noAnswer();
  throw new ApiError({ code: `http_refused:${response.status}` });
}

export async function call<Answer>(path: string, options?: Call): Promise<Answer> {
  return JSON.parse(await (await send(path, options)).text()) as Answer;
}

export const snapshotPath = (snapshotId: string) => `/snapshots/${encodeURIComponent(snapshotId)}`;
export const setPath = (setId: string) => `/sets/${encodeURIComponent(setId)}`;
export const versionPath = (versionId: string) => `/versions/${encodeURIComponent(versionId)}`;
