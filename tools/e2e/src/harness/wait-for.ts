import { setTimeout as sleep } from 'node:timers/promises';

const POLL_INTERVAL_MS = 100;
/** Below Jest's own limit, so that a failure says what was awaited. */
const DEFAULT_TIMEOUT_MS = 90_000;

type Falsy = false | 0 | '' | null | undefined;

export interface WaitOptions {
  timeoutMs?: number;
  /** Added to the failure's message. */
  evidence?: () => string;
}

/** Polls until `probe` gives a truthy value, and returns that. A throw counts as "not yet". */
export async function waitFor<T>(
  what: string,
  probe: () => T | Falsy | Promise<T | Falsy>,
  { timeoutMs = DEFAULT_TIMEOUT_MS, evidence }: WaitOptions = {},
): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  let lastError: unknown;
  do {
    try {
      const value = await probe();
      if (value) return value;
      lastError = undefined;
    } catch (error) {
      lastError = error;
    }
    await sleep(POLL_INTERVAL_MS);
  } while (Date.now() < deadline);
  throw new Error(`Waited ${timeoutMs / 1000} s for ${what}.\n${evidence?.() ?? ''}`, { cause: lastError });
}
