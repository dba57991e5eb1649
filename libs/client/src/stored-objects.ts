import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { type RunAddress, scopeAt } from '@cis/admission/core';
import {
  areaPrefix,
  type ArtifactSettings,
  ArtifactStore,
  Bucket,
  Tombstones,
  UNSIGNED_INPUT_PREFIX,
} from '@cis/artifact-store/core';
import { sha256Hex } from '@cis/canonicalization';
import {
  type ArtifactKind,
  checked,
  type ContractVersion,
  FlowArtifactRef,
  signReference,
} from '@cis/contracts';
import { CisError } from '@cis/contracts/core';
import { FeatureSettings } from '@cis/runtime/core';
import { needed } from './client.settings';

const REQUEST = 'flow_run_payload';

export function tooLarge(rule: string): CisError {
  return new CisError('request_too_large', { details: [{ path: 'payload', rule }] });
}

/** A producer's side of the shared bucket. */
export class StoredObjects {
  private readonly bucket: Bucket;
  private readonly artifacts: ArtifactStore;

  constructor(readonly settings: ArtifactSettings) {
    this.bucket = new Bucket(settings);
    // The switches bear only on what CIS itself writes.
    this.artifacts = new ArtifactStore(this.bucket, settings, new FeatureSettings());
  }

  canUpload({ unsignedReferences }: ContractVersion): boolean {
    return this.settings.configured && (unsignedReferences || !!this.settings.FLOW_ARTIFACT_SIGNING_KEYS);
  }

  async refuseIfCanceled(runId: string, signal: AbortSignal): Promise<void> {
    if (this.settings.configured && (await new Tombstones(this.bucket, this.settings).exists(runId, signal)))
      throw new CisError('flow_canceled');
  }

  /** With a signing key it goes under the run's own prefix, in v1 too, where a cancellation will find it. */
  async uploadRequest(
    request: Buffer,
    version: ContractVersion,
    address: RunAddress,
    signal: AbortSignal,
  ): Promise<FlowArtifactRef> {
    const { FLOW_ARTIFACT_SIGNING_KEYS: keys, FLOW_ARTIFACT_MAX_BYTES: maxBytes } = this.settings;
    this.require('send a request by reference');
    if (!version.unsignedReferences)
      needed(keys, 'FLOW_ARTIFACT_SIGNING_KEYS', `send a v${version.number} request by reference`);
    const stored = await promisify(gzip)(request);
    if (stored.length > maxBytes)
      throw tooLarge(`must compress to at most ${maxBytes} bytes (FLOW_ARTIFACT_MAX_BYTES)`);

    const sha256 = sha256Hex(stored);
    const key = `${keys ? areaPrefix(REQUEST) : UNSIGNED_INPUT_PREFIX}${address.runId}/${sha256}.json.gz`;
    await this.bucket.put({ Key: key, Body: stored, ContentType: 'application/gzip' }, { signal });
    const ref: FlowArtifactRef = {
      source: 'object_store',
      bucket: this.bucket.name,
      object_key: key,
      content_type: 'application/json',
      compression: 'gzip',
      size_bytes: stored.length,
      sha256,
      artifact_kind: REQUEST,
    };
    return this.signedIfPossible(ref, address);
  }

  /** The reference is the producer's own. It may be unsigned or expired, but may not name another run's object. */
  readRequest(reference: unknown, address: RunAddress, signal: AbortSignal): Promise<Buffer> {
    this.require('read payload_ref');
    const ref = checked(FlowArtifactRef, reference, 'invalid_flow_run_artifact', 'payload_ref');
    return this.read(this.signedIfPossible(ref, address), REQUEST, address, { allowUnsigned: true, signal });
  }

  /** Checks the reference's signature, run and expiry before it fetches, and then the size and the digest. */
  read(
    ref: FlowArtifactRef,
    kind: ArtifactKind,
    address: RunAddress,
    { allowUnsigned, signal }: { allowUnsigned: boolean; signal: AbortSignal },
  ): Promise<Buffer> {
    this.require('read a stored result');
    if (ref.signature != null)
      needed(this.settings.FLOW_ARTIFACT_SIGNING_KEYS, 'FLOW_ARTIFACT_SIGNING_KEYS', 'verify a reference');
    const authorized = this.artifacts.authorize(ref, { kind, scope: scopeAt(address), allowUnsigned });
    return this.artifacts.read(authorized, { signal });
  }

  close(): void {
    this.bucket.close();
  }

  private require(purpose: string): void {
    needed(this.settings.FLOW_ARTIFACTS_ENDPOINT, 'FLOW_ARTIFACTS_ENDPOINT', purpose);
  }

  private signedIfPossible(ref: FlowArtifactRef, { tenantId, requestId }: RunAddress): FlowArtifactRef {
    const keyring = this.settings.FLOW_ARTIFACT_SIGNING_KEYS;
    if (!keyring || ref.object_key.startsWith(UNSIGNED_INPUT_PREFIX)) return ref;
    const expiresAt = new Date(Date.now() + this.settings.referenceTtlSeconds(REQUEST) * 1000);
    return signReference(keyring, ref, { tenant_id: tenantId, request_id: requestId }, expiresAt);
  }
}
