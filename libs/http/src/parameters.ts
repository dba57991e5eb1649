import { isUtf8 } from 'node:buffer';
import type { IncomingHttpHeaders } from 'node:http';
import { MAX_ID_LENGTH, MAX_WAIT_SECONDS } from '@cis/contracts';
import { CisError } from '@cis/contracts/core';

export function invalidParameter(path: string, rule: string): CisError {
  return new CisError('invalid_request', { details: [{ path, rule }] });
}

/** An empty header is refused rather than ignored: a key lost to an unset variable would run a request twice. */
export function idHeader(headers: IncomingHttpHeaders, name: string): string | undefined {
  const value = headers[name.toLowerCase()];
  if (value === undefined) return undefined;
  if (typeof value !== 'string' || value === '' || value.length > MAX_ID_LENGTH) {
    throw invalidParameter(name, `must have 1 to ${MAX_ID_LENGTH} characters`);
  }
  // Node reads header bytes as Latin-1, and the same id arrives over Kafka as UTF-8.
  const bytes = Buffer.from(value, 'latin1');
  if (!isUtf8(bytes)) throw invalidParameter(name, 'must be encoded in UTF-8');
  return bytes.toString();
}

export function waitMs(seconds: unknown): number | undefined {
  if (seconds === undefined) return undefined;
  if (typeof seconds !== 'string' || !/^\d+(\.\d+)?$/.test(seconds) || Number(seconds) > MAX_WAIT_SECONDS) {
    throw invalidParameter('wait', `must be a number of seconds from 0 to ${MAX_WAIT_SECONDS}`);
  }
  return Math.ceil(Number(seconds) * 1000);
}

export function wholeNumber(
  text: unknown,
  name: string,
  {
    min = 0,
    max = Number.MAX_SAFE_INTEGER,
    fallback = min,
  }: { min?: number; max?: number; fallback?: number } = {},
): number {
  if (text === undefined) return fallback;
  const value = typeof text === 'string' && /^\d+$/.test(text) ? Number(text) : NaN;
  if (value >= min && value <= max) return value;
  const range = max === Number.MAX_SAFE_INTEGER ? `, at least ${min}` : ` from ${min} to ${max}`;
  throw invalidParameter(name, `must be a whole number${range}`);
}
