import { checkEnvelope, type ContractVersion, contractVersionNamed } from '@cis/contracts';
import type { Parts } from './parts';
import { jsonOf } from './sign';
import { tooLarge } from './stored-objects';
import { runsTopic } from './topics';
import type { Envelope, SendOptions, Sent } from './types';

/** This is three quarters of Kafka's default limit, which a topic has unless somebody raised it. */
const INLINE_MAX_BYTES = 786_432;

export function versionOf(envelope: Envelope): ContractVersion {
  // The envelope's check refuses an unknown version.
  return contractVersionNamed(checkEnvelope(envelope).contract_version) as ContractVersion;
}

export function checkSize({ store }: Parts, bytes: Buffer): Buffer {
  const maxBytes = store.settings.FLOW_ARTIFACT_MAX_DECODED_BYTES;
  if (bytes.length > maxBytes)
    throw tooLarge(`must be at most ${maxBytes} bytes (FLOW_ARTIFACT_MAX_DECODED_BYTES)`);
  return bytes;
}

async function upload(parts: Parts, envelope: Envelope, signal: AbortSignal): Promise<Envelope> {
  const { payload, ...rest } = envelope;
  if (!payload) return envelope;
  const address = parts.addressOf(envelope);
  const request = checkSize(parts, jsonOf(payload));
  const payload_ref = await parts.store.uploadRequest(request, versionOf(envelope), address, signal);
  parts.log.info('request_uploaded', { run_id: address.runId, size_bytes: payload_ref.size_bytes });
  return { ...rest, payload_ref };
}

/** Nothing would erase what is stored after a cancellation. */
export async function byReference(parts: Parts, envelope: Envelope, signal: AbortSignal): Promise<Envelope> {
  await parts.store.refuseIfCanceled(parts.addressOf(checkEnvelope(envelope)).runId, signal);
  return upload(parts, envelope, signal);
}

/** Publishes the envelope, with its request in the store if that is large. */
export async function send(
  parts: Parts,
  envelope: Envelope,
  options: SendOptions,
  signal: AbortSignal,
): Promise<Sent> {
  const { kafka, store, topics, log } = parts;
  const version = versionOf(envelope);
  const topic = runsTopic(topics.flowRunTopics, version);
  const { runId } = parts.addressOf(envelope);
  await kafka.require(topic, signal);
  await store.refuseIfCanceled(runId, signal);

  const inline = options.bytes ? Buffer.from(options.bytes) : jsonOf(envelope);
  const isLarge =
    inline.length > Math.min(INLINE_MAX_BYTES, kafka.settings.BROKER_KAFKA_MAX_REQUEST_SIZE_BYTES);
  const uploads = !options.bytes && (options.byReference === true || (isLarge && store.canUpload(version)));
  const value = uploads ? jsonOf(await upload(parts, envelope, signal)) : checkSize(parts, inline);
  const place = await kafka.send(topic, envelope.request_id, value, signal);
  log.info('request_sent', { run_id: runId, ...place });
  return { ...place, by_reference: uploads || !envelope.payload };
}
