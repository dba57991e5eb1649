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
  type ResultEnvelopeMetadata,
  SAFE_FAILURE_V1,
  TracedAddress,
} from '@cis/contracts';
import { CisError, memberAt, type PrivacyDecision } from '@cis/contracts/core';
import { type InboundRecord, OVERSIZED_BATCH_HEADER } from '@cis/kafka';
import { isLargeRequest, type RunAddress } from '@cis/launcher';
import type { Logger, LogFields } from '@cis/runtime';

const LOGGED_DIGEST_CHARACTERS = 12;
/** An id that is too long to run is still repeated in its refusal, while that surely fits a record. */
const MAX_ANSWERED_ID_LENGTH = 8192;

/** Whoever waits for an answer to a record, as far as that can be read from an envelope that may be invalid. */
export interface Sender extends RunAddress {
  traceId?: string;
  version: ContractVersion;
  fingerprint?: IntentFingerprint;
  wantsSafeFailure: boolean;
  /** Its envelope can only be refused, and its ids go into neither a log nor a URL. */
  hasOverlongId?: boolean;
}

/** What has been established about the request so far, and so is repeated in its answer, failed or not. */
export interface Acknowledgements extends Omit<ResultEnvelopeMetadata, 'retryable'> {
  privacy_decision?: PrivacyDecision;
}

/** One handling of one record. */
export interface Delivery {
  record: InboundRecord;
  /** The parsed value. Of a record that is large or `unreadable`, only the top two levels. */
  value: unknown;
  unreadable?: CisError;
  sender?: Sender;
  acknowledged: Acknowledgements;
  /** Known once the request is admitted. */
  subject?: { flow?: string; recipe?: string };
  logger: Logger;
}

export type AddressedDelivery = Delivery & { sender: Sender };

export const isAddressed = (delivery: Delivery): delivery is AddressedDelivery =>
  delivery.sender !== undefined;

/** The outline of a record that is invalid deeper down, with Python's `NaN` for instance, still tells its sender. */
function parseRecord(
  { value: bytes, headers }: InboundRecord,
  maxBytes: number,
): Pick<Delivery, 'value' | 'unreadable'> {
  try {
    if (OVERSIZED_BATCH_HEADER in headers || (bytes && bytes.length > maxBytes))
      throw new CisError('request_too_large');
    const outline = bytes && isLargeRequest(bytes) ? parseOutline(bytes) : undefined;
    return { value: outline ?? parseJson(bytes, MAX_ENVELOPE_DEPTH) };
  } catch (error) {
    return { value: bytes && parseOutline(bytes), unreadable: CisError.from(error) };
  }
}

const isAnswerable = (id: unknown): id is string =>
  typeof id === 'string' && id !== '' && id.length <= MAX_ANSWERED_ID_LENGTH;

function senderOf(value: unknown, runIdNamespace: string): Sender | undefined {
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

function logFieldsOf(sender: Sender): LogFields {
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

/** Never throws: a record that cannot be read is a delivery too. */
export function openDelivery(
  record: InboundRecord,
  options: { maxBytes: number; runIdNamespace: string; logger: Logger },
): Delivery {
  const parsed = parseRecord(record, options.maxBytes);
  const sender = senderOf(parsed.value, options.runIdNamespace);
  const { topic, partition, offset } = record;
  const logger = options.logger.with({ topic, partition, offset, ...(sender && logFieldsOf(sender)) });
  return { record, ...parsed, sender, acknowledged: {}, logger };
}

export function tracedAddressOf({ requestId, tenantId, traceId }: Sender): TracedAddress {
  return { request_id: requestId, tenant_id: tenantId, trace_id: traceId };
}
