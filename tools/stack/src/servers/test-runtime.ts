import { nativeRuntime } from './native';
import type { ServerRuntime } from './server';

/** Containers where a Docker engine answers, else processes. CIS_TEST_SERVERS=native never asks. */
export async function runtimeForTests(): Promise<ServerRuntime> {
  if (process.env.CIS_TEST_SERVERS === 'native') return nativeRuntime;
  // Loaded late: Testcontainers takes a second to import, and only tests need it.
  const { containerRuntime, localEngineAnswers } = await import('./containers');
  return (await localEngineAnswers()) ? containerRuntime : nativeRuntime;
}
