import { isLargeRequest, type RunAddress } from '@cis/admission';
import { brokerRunId } from '@cis/canonicalization';
import {
  conforms,
  CONTRACT_VERSIONS,
  type ContractVersion,
  contractVersionNamed,
  IntentFingerprint,
  MAX_ENVELOPE_DEPTH,
  parseJson,
  parseOutline,
  RequestAddress,
  SAFE_FAILURE_V1,
  TracedAddress,
} from '@cis/contracts';
import { CisError, memberAt } from '@cis/contracts/core';
import type { InboundRecord } from '@cis/kafka';
import type { Logger, LogFields } from '@cis/runtime';

const LOGGED_DIGEST_CHARACTERS = 12;
/** An id that is too long to run is still repeated in its refusal, while that surely fits a record. */
const MAX_ANSWERED_ID_LENGTH = 8192;

/** Says who waits for the answer. It is read leniently, so that an invalid envelope can still be answered. */
export interface Sender extends RunAddress {
  traceId?: string;
  version: ContractVersion;
  fingerprint?: IntentFingerprint;
  wantsSafeFailure: boolean;
  /** Its envelope can only be refused, and its ids go into neither a log nor a URL. */
  hasOverlongId?: boolean;
}

/** This is a Kafka record with what could be read from it before any check. No step changes it. */
export interface ParsedRecord extends Readonly<InboundRecord> {
  /** If the record is large or `unreadable`, this holds only the top two levels of its value. */
  readonly json: unknown;
  readonly unreadable?: CisError;
  readonly sender?: Sender;
  /** It adds the record's place and ids to every line. */
  readonly logger: Logger;
}

/** Only a record that names its sender can be answered. */
export type AddressedRecord = ParsedRecord & { readonly sender: Sender };

export const isAddressed = (record: ParsedRecord): record is AddressedRecord => record.sender !== undefined;

const defect = (cause: unknown) => new CisError('processing_defect', { cause });

/** The outline of a record that is invalid deeper down, with Python's `NaN` for instance, still tells its sender. */
function parseValue(
  { value: bytes, unread, poison }: InboundRecord,
  maxBytes: number,
): Pick<ParsedRecord, 'json' | 'unreadable'> {
  try {
    if (poison) throw new CisError('poison_record');
    if (unread || (bytes && bytes.length > maxBytes)) throw new CisError('request_too_large');
    const outline = bytes && isLargeRequest(bytes) ? parseOutline(bytes) : undefined;
    return { json: outline ?? parseJson(bytes, MAX_ENVELOPE_DEPTH) };
  } catch (error) {
    return {
      json: bytes && parseOutline(bytes),
      unreadable: error instanceof CisError ? error : defect(error),
    };
  }
}

const isAnswerable = (id: unknown): id is string =>
  typeof id === 'string' && id !== '' && id.length <= MAX_ANSWERED_ID_LENGTH;

export function senderOf(value: unknown, runIdNamespace: string): Sender | undefined {
  const [tenantId, requestId] = [memberAt(value, 'tenant_id'), memberAt(value, 'request_id')];
  if (!isAnswerable(tenantId) || !isAnswerable(requestId)) return undefined;
  const version = contractVersionNamed(memberAt(value, 'contract_version')) ?? CONTRACT_VERSIONS[0];
  const claimed = memberAt(value, 'intent_fingerprint');
  return {
    runId: brokerRunId(tenantId, requestId, runIdNamespace),
    tenantId,
    requestId,
    hasOverlongId: !conforms(RequestAddress, value),
    traceId: conforms(TracedAddress, value) ? (value.trace_id ?? undefined) : undefined,
    version,
    fingerprint:
      version.intent === 'fingerprint' && conforms(IntentFingerprint, claimed)
        ? { version: claimed.version, alg: claimed.alg, key_id: claimed.key_id, digest: claimed.digest }
        : undefined,
    wantsSafeFailure:
      version.safeFailures && memberAt(value, 'result_delivery', 'safe_failure_contract') === SAFE_FAILURE_V1,
  };
}

export function logFieldsOf(sender: Sender): LogFields {
  const { tenantId, requestId, hasOverlongId, runId, traceId, version, fingerprint } = sender;
  return {
    ...(!hasOverlongId && { tenant_id: tenantId, request_id: requestId }),
    run_id: runId,
    trace_id: traceId,
    contract_version: version.run,
    intent_version: fingerprint?.version,
    intent_key_id: fingerprint?.key_id,
    intent_digest_prefix: fingerprint?.digest.slice(0, LOGGED_DIGEST_CHARACTERS),
  };
}

/** It never throws, because a record that cannot be read still needs its dead letter. */
export function parseRecord(
  record: InboundRecord,
  options: { maxBytes: number; runIdNamespace: string; logger: Logger },
): ParsedRecord {
  const { topic, partition, offset } = record;
  const logger = options.logger.with({ topic, partition, offset });
  try {
    const parsed = parseValue(record, options.maxBytes);
    const sender = senderOf(parsed.json, options.runIdNamespace);
    return { ...record, ...parsed, sender, logger: sender ? logger.with(logFieldsOf(sender)) : logger };
  } catch (error) {
    return { ...record, json: undefined, unreadable: defect(error), logger };
  }
}

export function tracedAddressOf({ requestId, tenantId, traceId }: Sender): TracedAddress {
  return { request_id: requestId, tenant_id: tenantId, trace_id: traceId };
}
