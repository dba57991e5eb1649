import { createReadStream } from 'node:fs';
import {
  CONTRACT_VERSIONS,
  type ContractVersion,
  MAX_ENVELOPE_DEPTH,
  MAX_JSON_DEPTH,
  parseJson,
} from '@cis/contracts';
import { CisError, isRecord, memberAt } from '@cis/contracts/core';
import { UsageError } from '../exit';
import { causeOf, refusal, refusing } from '../explain';

export interface Input {
  name: string;
  bytes: Buffer;
  /** Whether the file held a request alone. */
  bare: boolean;
  /** What the file held or, for a bare request, an envelope with nothing but its payload. */
  envelope: Record<string, unknown>;
}

async function readUpTo(file: string, name: string, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === '-'
      ? process.stdin
      : createReadStream(file)) as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((size += chunk.length) > maxBytes) break;
    }
  } catch (error) {
    throw new UsageError(`Cannot read ${name}: ${causeOf(error)}`);
  }
  if (size <= maxBytes) return Buffer.concat(chunks);
  const rule = `must be at most ${maxBytes} bytes (FLOW_ARTIFACT_MAX_DECODED_BYTES)`;
  throw refusal(name, new CisError('request_too_large', { details: [{ path: '$', rule }] }));
}

/** Either kind may carry unknown fields, so the place of `flow` counts before any other sign. */
function isEnvelope(value: unknown): value is Record<string, unknown> {
  if (!isRecord(value)) return false;
  return (
    memberAt(value, 'payload', 'flow') !== undefined ||
    (value.flow === undefined && ('contract_version' in value || 'payload_ref' in value))
  );
}

export function parseInput(name: string, bytes: Buffer): Input {
  // The parser gives no place for this fault, which a pasted comment or code fence makes.
  if (/^\s*[#/`]/.test(bytes.toString('utf8', 0, 100))) {
    throw new CisError('invalid_json', {
      details: [{ path: '$', rule: 'must be JSON alone, with no comment or code fence' }],
    });
  }
  const value = parseJson(bytes, MAX_ENVELOPE_DEPTH);
  return isEnvelope(value)
    ? { name, bytes, bare: false, envelope: value }
    : { name, bytes, bare: true, envelope: { payload: parseJson(bytes, MAX_JSON_DEPTH) } };
}

/** Reads a file, or standard input for `-` and for none. */
export async function readInput(file: string | undefined, maxBytes: number): Promise<Input> {
  if (file === undefined && process.stdin.isTTY) throw new UsageError('Name a file, or pipe one in.');
  const name = (file ?? '-') === '-' ? 'The input' : String(file);
  const bytes = await readUpTo(file ?? '-', name, maxBytes);
  return refusing(name, () => parseInput(name, bytes));
}

/** The one version in which a request that has a content trust policy can travel. */
export function versionForPolicy(request: unknown): ContractVersion | undefined {
  if (memberAt(request, 'settings', 'content_trust_policy') == null) return undefined;
  return CONTRACT_VERSIONS.findLast(({ fields }) => fields.content_trust_policy === 'required');
}
