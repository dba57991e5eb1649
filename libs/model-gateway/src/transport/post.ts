import { CisError } from '@cis/contracts/core';
import { Agent, errors, type FormData, request } from 'undici';
import type { Endpoint } from './endpoint';
import { parseJson, textField } from './json';

/** Far above the longest answer that a model can write, so only a broken server reaches it. */
const MAX_RESPONSE_BYTES = 8 * 1024 * 1024;

// undici's own timeouts of 300 s are off, or they would cut in below a longer setting.
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0, maxResponseSize: MAX_RESPONSE_BYTES });

/** Serialized JSON, or a multipart form. */
export type RequestBody = Buffer | FormData;

export interface ProviderResponse {
  status: number;
  retryAfter: string | undefined;
  /** Undefined when the body is not JSON. It can echo the input. */
  body: unknown;
}

/** One HTTP exchange. Redirects are not followed, so neither key nor content goes to another host. */
export async function post(
  endpoint: Endpoint,
  body: RequestBody,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<ProviderResponse> {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  try {
    const response = await request(endpoint.url, {
      dispatcher,
      method: 'POST',
      headers: {
        authorization: endpoint.apiKey === undefined ? undefined : `Bearer ${endpoint.apiKey}`,
        'content-type': Buffer.isBuffer(body) ? 'application/json' : undefined,
      },
      body,
      signal: AbortSignal.any([signal, timeout.signal]),
    });
    return {
      status: response.statusCode,
      retryAfter: textField(response.headers, 'retry-after'),
      body: parseJson(await response.body.text()),
    };
  } catch (error) {
    signal.throwIfAborted();
    if (timeout.signal.aborted) throw new CisError('provider_timeout');
    if (error instanceof errors.ResponseExceededMaxSizeError)
      throw new CisError('provider_response_too_large');
    // Only the system code is kept: a parser's error carries the bytes that it choked on.
    throw new CisError('provider_unreachable', { qualifier: textField(error, 'code') });
  } finally {
    clearTimeout(timer);
  }
}
