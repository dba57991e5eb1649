import { addAbortSignal, type Readable } from 'node:stream';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { GetObjectCommand } from '@aws-sdk/client-s3';
import { sha256Hex } from '@cis/canonicalization';
import { ARTIFACT_REF_V2, type ArtifactKind } from '@cis/contracts';
import { CisError, type FlowArtifactRef, instantMs, memberAt } from '@cis/contracts/core';
import { FeatureSettings, Injectable } from '@cis/runtime/core';
import { ArtifactSettings, CLOCK_SKEW_SECONDS } from './artifact.settings';
import { authorize, type ExpectedArtifact, invalidArtifact } from './authorize';
import { Bucket, type CallOptions, isS3Error } from './bucket';
import { type ArtifactArea, type ArtifactScope, runPrefix } from './layout';

export interface TransferOptions extends CallOptions {
  maxStoredBytes?: number;
  maxDecodedBytes?: number;
}

export interface ArtifactDraft {
  kind: ArtifactKind;
  scope: ArtifactScope;
  body: Buffer;
  area?: ArtifactArea;
  folder?: string;
  contentType?: string;
  ttlSeconds?: number;
  /** Give this instead of a TTL where every attempt has to produce the very same reference. */
  expiresAt?: string;
}

const gzip = promisify(zlib.gzip);
const gunzip = promisify(zlib.gunzip);
// Each chunk is a trip to the thread pool, and the default of 16 KiB makes thousands for one request.
const ZLIB_CHUNK_BYTES = 262_144;

/** These errors are caused by the key that the sender named. Retrying one would hold up its partition for ever. */
const NO_SUCH_OBJECT = [
  'NoSuchKey',
  'InvalidObjectState',
  'InvalidURI',
  'KeyTooLongError',
  'XMinioInvalidObjectName',
];

/** Reads and writes the objects that references point at. */
@Injectable()
export class ArtifactStore {
  constructor(
    private readonly bucket: Bucket,
    private readonly settings: ArtifactSettings,
    private readonly features: FeatureSettings,
  ) {}

  /** Builds a store for use outside Nest. Call `close` when done. */
  static create(settings: ArtifactSettings, features: FeatureSettings): ArtifactStore {
    return new ArtifactStore(new Bucket(settings), settings, features);
  }

  get configured(): boolean {
    return this.settings.configured;
  }

  /** Expiry is left to `read`, so that a redelivery can still join its run with an old reference. */
  authorize(ref: unknown, expected: ExpectedArtifact): FlowArtifactRef {
    return authorize(ref, expected, this.settings);
  }

  /**
   * Returns the decoded bytes behind an authorized reference. Nothing is inflated before its checksum is
   * verified.
   */
  async read(ref: FlowArtifactRef, options: TransferOptions = {}): Promise<Buffer> {
    const { maxStoredBytes, maxDecodedBytes } = this.capsOf(options);
    const kind = ref.artifact_kind;
    if (ref.expires_at != null && Date.now() > instantMs(ref.expires_at) + CLOCK_SKEW_SECONDS * 1000) {
      throw new CisError('artifact_ref_expired');
    }
    const maxBytes = ref.compression === 'none' ? Math.min(maxStoredBytes, maxDecodedBytes) : maxStoredBytes;
    if (ref.size_bytes > maxBytes) throw invalidArtifact(kind, 'size_bytes', `must be at most ${maxBytes}`);

    const stored = await this.download(ref, options);
    if (sha256Hex(stored) !== ref.sha256) {
      throw invalidArtifact(kind, 'sha256', 'must be the SHA-256 of the stored bytes');
    }
    if (ref.compression === 'none') return stored;
    try {
      return await gunzip(stored, { maxOutputLength: maxDecodedBytes, chunkSize: ZLIB_CHUNK_BYTES });
    } catch (error) {
      throw memberAt(error, 'code') === 'ERR_BUFFER_TOO_LARGE'
        ? invalidArtifact(
            kind,
            'object_key',
            `must name an object of at most ${maxDecodedBytes} decoded bytes`,
          )
        : invalidArtifact(kind, 'compression', 'must match the object, which is not whole gzip data');
    }
  }

  /** The key is the digest of the stored bytes, so a retry writes the same object to the same place. */
  async write(draft: ArtifactDraft, options: TransferOptions = {}): Promise<FlowArtifactRef> {
    const { kind, scope, body, area = kind, contentType = 'application/json' } = draft;
    const { maxStoredBytes, maxDecodedBytes } = this.capsOf(options);
    if (body.length > maxDecodedBytes) throw new CisError('artifact_too_large');
    const stored = await gzip(body, { chunkSize: ZLIB_CHUNK_BYTES });
    if (stored.length > maxStoredBytes) throw new CisError('artifact_too_large');

    const sha256 = sha256Hex(stored);
    const key = `${runPrefix(area, scope.run_id, draft.folder)}${sha256}.json.gz`;
    await this.bucket.put({ Key: key, Body: stored, ContentType: 'application/gzip' }, options);

    const ref: FlowArtifactRef = {
      source: 'object_store',
      bucket: this.bucket.name,
      object_key: key,
      content_type: contentType,
      compression: 'gzip',
      size_bytes: stored.length,
      sha256,
      artifact_kind: kind,
    };
    const keyring = this.settings.FLOW_ARTIFACT_SIGNING_KEYS;
    if (!this.features.FLOW_ARTIFACT_V2_EMIT_ENABLED || !keyring) return ref;
    const ttlMs = this.settings.referenceTtlSeconds(area, draft.ttlSeconds) * 1000;
    return keyring.sign<FlowArtifactRef>({
      ...ref,
      contract_version: ARTIFACT_REF_V2,
      tenant_id: scope.artifact_tenant_id,
      request_id: scope.request_id,
      expires_at: draft.expiresAt ?? new Date(Date.now() + ttlMs).toISOString(),
    });
  }

  close(): void {
    this.bucket.close();
  }

  private capsOf({
    maxStoredBytes = this.settings.FLOW_ARTIFACT_MAX_BYTES,
    maxDecodedBytes = this.settings.FLOW_ARTIFACT_MAX_DECODED_BYTES,
  }: TransferOptions) {
    return { maxStoredBytes, maxDecodedBytes };
  }

  /** Holds no more than the declared size, however large the object really is. */
  private download(ref: FlowArtifactRef, options: CallOptions): Promise<Buffer> {
    const command = new GetObjectCommand({ Bucket: this.bucket.name, Key: ref.object_key });
    return this.bucket.call(async (client, request) => {
      const { Body } = await client.send(command, request).catch((error: unknown) => {
        if (!isS3Error(error, ...NO_SUCH_OBJECT)) throw error;
        throw invalidArtifact(ref.artifact_kind, 'object_key', 'must name an object that exists');
      });
      const stored = Buffer.alloc(ref.size_bytes);
      let receivedBytes = 0;
      for await (const chunk of addAbortSignal(
        request.abortSignal,
        Body as Readable,
      ) as AsyncIterable<Buffer>) {
        chunk.copy(stored, receivedBytes);
        receivedBytes += chunk.length;
        if (receivedBytes > ref.size_bytes) break;
      }
      if (receivedBytes !== ref.size_bytes) {
        throw invalidArtifact(ref.artifact_kind, 'size_bytes', 'must be the size of the stored bytes');
      }
      return stored;
    }, options);
  }
}
