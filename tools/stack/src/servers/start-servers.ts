import { randomBytes } from 'node:crypto';
import type { S3Credentials, Server, ServerKind, ServerOptions, ServerRuntime } from './server';

export function randomCredentials(): S3Credentials {
  return { accessKeyId: 'cis-local', secretAccessKey: randomBytes(20).toString('hex') };
}

/** Starts the servers side by side. If one fails, the others are closed again. */
export async function startServers<Kind extends ServerKind>(
  runtime: ServerRuntime,
  kinds: readonly Kind[],
  options: ServerOptions,
): Promise<Record<Kind, Server> & AsyncDisposable> {
  const started = new Map<Kind, Server>();
  const closeAll = async () => {
    await Promise.all([...started.values()].map((server) => server.close()));
  };
  const outcomes = await Promise.allSettled(
    kinds.map(async (kind) => started.set(kind, await runtime[kind](options))),
  );
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failure) {
    await closeAll();
    throw failure.reason;
  }
  return { ...(Object.fromEntries(started) as Record<Kind, Server>), [Symbol.asyncDispose]: closeAll };
}
