import { addAbortListener } from 'node:events';
import { causeOf, CisError, ServerFailure } from '@cis/contracts/core';

/** Ends a wait when the signal aborts. The work goes on, since other calls may share it. */
export async function until<Result>(signal: AbortSignal, work: Promise<Result>): Promise<Result> {
  const aborted = Promise.withResolvers<never>();
  const listening = addAbortListener(signal, () => aborted.reject(signal.reason));
  try {
    return await Promise.race([work, aborted.promise]);
  } finally {
    listening[Symbol.dispose]();
  }
}

/** A caller logs whole errors, and a library's message or members may quote a URL, a key or a record. */
export function withoutContent(error: unknown): unknown {
  if (!(error instanceof CisError) || error.cause === undefined) return error;
  const { code, qualifier, details, retryAfterMs, transient } = error;
  const cause = new ServerFailure(causeOf(error.cause));
  return new CisError(code, { qualifier, details, retryAfterMs, transient, cause });
}

/** Every public call runs through this, so that each can be aborted and none outlives the client. */
export class Calls {
  private readonly running = new Map<AbortController, Promise<unknown>>();
  private closed = false;

  async run<Result>(
    given: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    if (this.closed) throw new CisError('client_closed');
    given?.throwIfAborted();
    const call = new AbortController();
    const signal = given ? AbortSignal.any([given, call.signal]) : call.signal;
    const working = Promise.resolve(signal).then(work);
    this.running.set(call, working);
    try {
      return await working;
    } catch (error) {
      throw withoutContent(signal.aborted ? signal.reason : error);
    } finally {
      this.running.delete(call);
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const call of this.running.keys()) call.abort(new CisError('client_closed'));
    await Promise.allSettled(this.running.values());
  }
}
