import { readFile } from 'node:fs/promises';
import {
  admitRequest,
  checkEnvelope,
  CONTRACT_VERSIONS,
  parseJson,
  type FlowRunEnvelope,
  type FlowRunRequest,
} from '@cis/contracts';
import { CisError, memberAt } from '@cis/contracts/core';
import { UsageError } from '../exit';

export interface DemoInput {
  envelope: FlowRunEnvelope;
  request: FlowRunRequest;
}

/** Refuses what the broker would refuse, before anything is started. */
export function checkInput(document: unknown): DemoInput {
  const isBareRequest = memberAt(document, 'flow') !== undefined;
  const envelope = checkEnvelope(
    isBareRequest
      ? {
          contract_version: CONTRACT_VERSIONS[0].run,
          request_id: 'demo',
          tenant_id: 'demo',
          payload: document,
        }
      : document,
  );
  if (!envelope.payload)
    throw new UsageError('The demo starts with an empty store, so it needs payload, not payload_ref.');
  return {
    envelope,
    request: admitRequest(structuredClone(envelope.payload), envelope.content_trust_policy ?? undefined),
  };
}

export async function readInput(file: string): Promise<DemoInput> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new UsageError(`Cannot read ${file}: ${(error as Error).message}`);
  });
  try {
    return checkInput(parseJson(bytes));
  } catch (error) {
    if (!(error instanceof CisError)) throw error;
    const faults = error.details.map(({ path, rule }) => `\n  ${path} ${rule}`);
    throw new UsageError(`${file} is refused with ${error.wireCode}${faults.join('')}`);
  }
}
