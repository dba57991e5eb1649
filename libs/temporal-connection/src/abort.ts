import { addAbortListener } from 'node:events';
import type { Client } from '@temporalio/client';

/**
 * The SDK's own `withAbortSignal` never removes its listener, so a signal that outlives the calls keeps each
 * of them, and its answer, in memory. Here the SDK gets a signal that is dropped with the calls.
 */
export async function withAbortSignal<Result>(
  client: Client,
  signal: AbortSignal,
  calls: () => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const own = new AbortController();
  const listener = addAbortListener(signal, () => own.abort(signal.reason));
  try {
    return await client.withAbortSignal(own.signal, calls);
  } finally {
    listener[Symbol.dispose]();
  }
}
