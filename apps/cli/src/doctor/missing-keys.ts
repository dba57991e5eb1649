import { defaultPayloadConverter, type Payload } from '@temporalio/common';
import { CLOCK_SKEW_SECONDS } from '@cis/artifact-store';
import type { Keyring } from '@cis/canonicalization';
import { ARTIFACT_REF_V2 } from '@cis/contracts';
import { isRecord, memberAt } from '@cis/contracts/core';
import { EncryptionCodec, encryptionKeyIdOf } from '@cis/temporal-connection';
import { TALLY } from '@cis/workflows';
import type { HistoryEvent } from './retained-runs';

/** No run needs a cancellation key: a kept receipt is signed again when its key is gone. */
export type Keyrings = Record<
  'TEMPORAL_PAYLOAD_KEYS' | 'FLOW_ARTIFACT_SIGNING_KEYS' | 'FLOW_INTENT_KEYS',
  Keyring | undefined
>;

export interface MissingKey {
  keyring: keyof Keyrings;
  id: string;
}

function* payloadsIn(value: unknown): Generator<Payload> {
  if (ArrayBuffer.isView(memberAt(value, 'metadata', 'encoding'))) yield value as Payload;
  else if (typeof value === 'object' && value !== null && !ArrayBuffer.isView(value))
    for (const member of Object.values(value)) yield* payloadsIn(member);
}

/** A request is the sender's own JSON, in which CIS follows no reference. */
function* signedReferencesIn(value: unknown): Generator<Record<string, unknown>> {
  if (isRecord(value) && value.contract_version === ARTIFACT_REF_V2) yield value;
  else if (typeof value === 'object' && value !== null && !ArrayBuffer.isView(value))
    for (const [name, member] of Object.entries(value))
      if (name !== 'request') yield* signedReferencesIn(member);
}

/** Returns undefined where the keyring lacks the payload's key, or has another secret under its id. */
async function open(payload: Payload, keyring: Keyring | undefined): Promise<{ value: unknown } | undefined> {
  const opened = keyring ? await new EncryptionCodec(keyring).decode([payload]).catch(() => []) : [payload];
  const [plain] = opened;
  if (!plain || encryptionKeyIdOf(plain) !== undefined) return undefined;
  // Temporal's own payloads, such as those of its markers, need not be JSON.
  try {
    return { value: defaultPayloadConverter.fromPayload(plain) };
  } catch {
    return { value: undefined };
  }
}

/** Lists the keys that one workflow still needs and the keyrings lack. A run that spans a rotation has several. */
export async function missingKeysOf(
  events: HistoryEvent[],
  keyrings: Keyrings,
  horizonDays: number,
): Promise<MissingKey[]> {
  const missing: MissingKey[] = [];
  const [start] = events;
  const intentKey = start?.workflowExecutionStartedEventAttributes?.memo?.fields?.wardian_intent_key_id;
  // A resend is compared under the run's key, and has to find its run only within the horizon.
  const mayBeResent = Number(start?.eventTime?.seconds) > Date.now() / 1000 - horizonDays * 86_400;

  for (const payload of payloadsIn(events)) {
    const opened = await open(payload, keyrings.TEMPORAL_PAYLOAD_KEYS);
    if (!opened) {
      missing.push({ keyring: 'TEMPORAL_PAYLOAD_KEYS', id: encryptionKeyIdOf(payload) ?? '' });
      continue;
    }
    if (payload === intentKey && mayBeResent && !keyrings.FLOW_INTENT_KEYS?.find(String(opened.value)))
      missing.push({ keyring: 'FLOW_INTENT_KEYS', id: String(opened.value) });
    // An activity's tally rides on its result, which may be a reference, and is no part of what was signed.
    for (const { [TALLY]: _tally, ...ref } of signedReferencesIn(opened.value)) {
      const isLive = Date.parse(String(ref.expires_at)) + CLOCK_SKEW_SECONDS * 1000 > Date.now();
      if (isLive && !keyrings.FLOW_ARTIFACT_SIGNING_KEYS?.verify(ref))
        missing.push({ keyring: 'FLOW_ARTIFACT_SIGNING_KEYS', id: String(ref.key_id) });
    }
  }
  return [...new Map(missing.map((key) => [`${key.keyring}:${key.id}`, key])).values()];
}
