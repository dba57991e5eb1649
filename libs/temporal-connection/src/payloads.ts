import type { Client } from '@temporalio/client';
import type { Payload } from '@temporalio/common';

/** Decodes a payload from a call that the SDK does not wrap. It throws if the payload cannot be opened. */
export async function openPayload({ options }: Client, payload: Payload | undefined): Promise<unknown> {
  const { payloadConverter, payloadCodecs } = options.loadedDataConverter;
  let payloads = payload ? [payload] : [];
  for (const codec of payloadCodecs.toReversed()) payloads = await codec.decode(payloads);
  return payloads[0] && payloadConverter.fromPayload(payloads[0]);
}

/** Encodes a value for a call that the SDK does not wrap. */
export async function sealPayload({ options }: Client, value: unknown): Promise<Payload> {
  const { payloadConverter, payloadCodecs } = options.loadedDataConverter;
  let payload = payloadConverter.toPayload(value);
  for (const codec of payloadCodecs) [payload = payload] = await codec.encode([payload]);
  return payload;
}
