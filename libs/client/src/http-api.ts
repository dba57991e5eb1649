import { conforms, Problem } from '@cis/contracts';
import { CisError, isErrorCode } from '@cis/contracts/core';
import { pause } from '@cis/runtime/core';
import { type ClientSettings, needed } from './client.settings';
import { parsed } from './verify-result';

/** This covers a long poll, and the minute that the API allows for a body. */
const TIMEOUT_MS = 120_000;
const ATTEMPTS = 4;
const FIRST_BACKOFF_MS = 250;
const MAX_BACKOFF_MS = 30_000;

export interface ApiRequest {
  path: string;
  ids?: { 'X-Tenant-Id'?: string; 'Idempotency-Key'?: string };
  body?: Buffer;
  timeoutMs?: number;
}

/** A header's characters are sent as bytes, and the API reads those as UTF-8. `fetch` would trim an id, or quote it. */
function headerValue(name: string, text: string): string {
  if (text !== '' && text === text.trim() && text.isWellFormed() && !/\p{Cc}/u.test(text))
    return Buffer.from(text).toString('latin1');
  const rule = 'must be text with no control character, and no white space at either end';
  throw new CisError('invalid_request', { details: [{ path: name, rule }] });
}

/** An answer that is no problem document is a proxy's, and so is told by its status alone. */
function errorIn({ status, headers }: Response, body: Uint8Array): CisError {
  const retryAfterMs = Number(headers.get('retry-after')) * 1000 || undefined;
  const transient = status >= 500 || status === 408 || status === 429;
  const problem = headers.get('content-type')?.startsWith('application/problem+json')
    ? parsed(body, 'api_unavailable')
    : undefined;
  const [code = '', qualifier] = conforms(Problem, problem) ? problem.code.split(':', 2) : [];
  return isErrorCode(code)
    ? new CisError(code, { qualifier, details: (problem as Problem).details, retryAfterMs })
    : new CisError('api_unavailable', { qualifier: String(status), retryAfterMs, transient });
}

/** Calls `analyze-api`. Each call is safe to repeat, so one that meets an outage is. */
export class HttpApi {
  constructor(private readonly settings: ClientSettings) {}

  async call(request: ApiRequest, signal: AbortSignal): Promise<unknown> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.attempt(request, signal);
      } catch (error) {
        if (!(error instanceof CisError && error.transient) || attempt === ATTEMPTS) throw error;
        const delayMs = error.retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** attempt * Math.random();
        await pause(Math.min(delayMs, MAX_BACKOFF_MS), signal);
        signal.throwIfAborted();
      }
    }
  }

  private async attempt(
    { path, ids, body, timeoutMs = TIMEOUT_MS }: ApiRequest,
    signal: AbortSignal,
  ): Promise<unknown> {
    const { ANALYZE_API_URL, CIS_API_TOKEN, CIS_INTERNAL_API_TOKEN } = this.settings;
    const base = needed(ANALYZE_API_URL, 'ANALYZE_API_URL', 'read the capabilities, or to send over HTTP');
    const token = needed(CIS_API_TOKEN ?? CIS_INTERNAL_API_TOKEN, 'CIS_INTERNAL_API_TOKEN', 'call the API');
    const headers = Object.entries({
      ...ids,
      Authorization: `Bearer ${token}`,
      'Content-Type': body && 'application/json',
    }).flatMap(([name, text]): [string, string][] =>
      text === undefined ? [] : [[name, headerValue(name, text)]],
    );

    let response: Response;
    let answer: Uint8Array;
    try {
      response = await fetch(`${base.replace(/\/$/, '')}${path}`, {
        method: body ? 'POST' : 'GET',
        headers,
        body,
        // A redirect would carry the chats to an address that nobody configured.
        redirect: 'manual',
        signal: AbortSignal.any([signal, AbortSignal.timeout(timeoutMs)]),
      });
      answer = await response.bytes();
    } catch (cause) {
      throw new CisError('api_unavailable', { cause });
    }
    if (!response.ok) throw errorIn(response, answer);
    return parsed(answer, 'api_unavailable');
  }
}
