import { once } from 'node:events';
import { join } from 'node:path';
import { parentPort, Worker } from 'node:worker_threads';
import { CisError, memberAt, type Violation } from '@cis/contracts/core';
import { type OpenRequest, type Operation, perform, RequestWorkbench } from './request-workbench';

type Reply = { result: unknown } | { code: string; details: Violation[] };

/** V8 would give the thread a nursery larger than most requests, though nearly all that it parses survives. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 12 };

/** The memory of these bytes, where they have it to themselves, so that it can change threads without a copy. */
function movable(parts: unknown[]): ArrayBuffer[] {
  return parts.flatMap((part) =>
    part instanceof Uint8Array && part.byteLength === part.buffer.byteLength
      ? (part.buffer as ArrayBuffer)
      : [],
  );
}

function partitionBodiesOf(result: unknown): unknown[] {
  const partitions = memberAt(result, 'plan', 'partitions');
  return Array.isArray(partitions) ? partitions.map((partition) => memberAt(partition, 'body')) : [];
}

/** The thread's side. An error that is no CisError ends the thread, and reaches the caller as it is. */
export function serveRequestThread(): void {
  const workbench = new RequestWorkbench();
  const reply = (message: Reply, moved: ArrayBuffer[] = []) => parentPort?.postMessage(message, moved);
  parentPort?.on('message', ({ operation, args }: { operation: Operation; args: unknown[] }) => {
    try {
      const result = perform(workbench, operation, args);
      reply({ result }, operation === 'planSplit' ? movable(partitionBodiesOf(result)) : []);
    } catch (error) {
      if (!(error instanceof CisError)) throw error;
      reply({ code: error.wireCode, details: error.details });
    }
  });
}

/**
 * Takes one operation at a time, and keeps the `bytes` that it is given. Ending the thread gives all of
 * the request's memory back at once.
 */
export function openInOwnThread(signal: AbortSignal): OpenRequest & AsyncDisposable {
  const thread = new Worker(join(__dirname, 'request-thread.js'), { resourceLimits: RESOURCE_LIMITS });
  return {
    async run(operation, ...args) {
      thread.postMessage({ operation, args }, movable([memberAt(args[0], 'bytes')]));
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
