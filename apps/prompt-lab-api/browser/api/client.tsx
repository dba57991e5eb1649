import type { Problem } from '@cis/contracts';
import { lock, storedToken } from './session';

const API_PATH = '/dev/cp-prompt-lab/api';

export type Fault = Pick<Problem, 'code' | 'detail' | 'details'>;

export class ApiError extends Error {
  constructor(readonly fault: Fault) {
    super(fault.detail);
  }
}

interface Call {
  method?: 'POST' | 'DELETE';
  /** A Blob goes as its bytes, so that the server reads a file just as it was saved. */
  body?: Blob | object;
  signal?: AbortSignal;
  token?: string;
}

export async function send(path: string, { method, body, signal, token }: Call = {}): Promise<Response> {
  const response = await fetch(API_PATH + path, {
    method,
    signal,
    cache: 'no-store',
    headers: {
      authorization: `Bearer ${token ?? storedToken() ?? ''}`,
      ...(body && { 'content-type': 'application/json' }),
    },
    body: body instanceof Blob ? body : JSON.stringify(body),
  }).catch(() => {
    throw new ApiError({ code: 'no_answer', detail: 'Prompt Lab does not answer. Is it running?' });
  });
  if (response.ok) return response;
  if (response.status === 401 && token === undefined) lock();
  const isProblem = response.headers.get('content-type')?.startsWith('application/problem+json');
  throw new ApiError(
    isProblem
      ? ((await response.json()) as Problem)
      : { code: `http_${response.status}`, detail: 'A server in front of Prompt Lab refused the call.' },
  );
}

export async function call<Answer>(path: string, options?: Call): Promise<Answer> {
  return (await (await send(path, options)).json()) as Answer;
}

export const snapshotPath = (snapshotId: string) => `/snapshots/${encodeURIComponent(snapshotId)}`;
