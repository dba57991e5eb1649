import { once } from 'node:events';
import { join } from 'node:path';
import { parentPort, Worker } from 'node:worker_threads';
import { CisError, memberAt, type Violation } from '@cis/contracts/core';
import { type OpenRequest, type Operation, perform, RequestWorkbench } from './request-workbench';

type Reply = { result: unknown } | { code: string; details: Violation[] };

/** The thread's side. An error that is no CisError ends the thread, and reaches the caller as it is. */
export function serveRequestThread(): void {
  const workbench = new RequestWorkbench();
  const reply = (message: Reply) => parentPort?.postMessage(message);
  parentPort?.on('message', ({ operation, args }: { operation: Operation; args: unknown[] }) => {
    try {
      reply({ result: perform(workbench, operation, args) });
    } catch (error) {
      if (!(error instanceof CisError)) throw error;
      reply({ code: error.wireCode, details: error.details });
    }
  });
}

/** Takes one operation at a time. Ending the thread gives all of the request's memory back at once. */
export function openInOwnThread(signal: AbortSignal): OpenRequest & AsyncDisposable {
  const thread = new Worker(join(__dirname, 'request-thread.js'));
  return {
    async run(operation, ...args) {
      thread.postMessage({ operation, args });
      const [reply] = (await once(thread, 'message', { signal }).catch((error: unknown) => {
        throw memberAt(error, 'code') === 'ERR_WORKER_OUT_OF_MEMORY'
          ? new CisError('request_too_large')
          : error;
      })) as [Reply];
      if ('code' in reply) throw CisError.fromWireCode(reply.code, reply.details);
      return reply.result as never;
    },
    async [Symbol.asyncDispose]() {
      await thread.terminate();
    },
  };
}
