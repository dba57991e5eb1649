import { GetObjectCommand } from '@aws-sdk/client-s3';
import { type CancellationOutcome, CancellationReceipt, conforms, parseOutline } from '@cis/contracts';
import { CisError, isRecord } from '@cis/contracts/core';
import { Injectable } from '@cis/runtime/core';
import { ArtifactSettings } from './artifact.settings';
import { Bucket, isS3Error } from './bucket';
import { tombstoneKey } from './layout';

const TOMBSTONE_V1 = 'wardian.cancellation-tombstone.v1';
/** A tombstone changes twice at most: it appears, and it gains a receipt. */
const MAX_LOST_RACES = 3;

/** A tombstone is never erased, so it holds only identifiers and times. */
export interface Tombstone {
  tenant_id?: string;
  request_id?: string;
  canceled_at?: string;
  workflow?: CancellationOutcome;
  /** The `complete` receipt is kept so that a duplicate command gets the same answer. */
  receipt?: CancellationReceipt;
}

/** A tombstone that cannot be parsed still marks its run as cancelled. */
function parseTombstone(bytes: Uint8Array): Tombstone {
  const stored = parseOutline(bytes);
  if (!isRecord(stored) || stored.format !== TOMBSTONE_V1) return {};
  const { format, receipt, ...content } = stored;
  return conforms(CancellationReceipt, receipt) ? { ...content, receipt } : content;
}

/** A tombstone marks a run as cancelled for good, which Temporal cannot do for a run that has already closed. */
@Injectable()
export class Tombstones {
  constructor(
    private readonly bucket: Bucket,
    private readonly settings: ArtifactSettings,
  ) {}

  async exists(runId: string, signal?: AbortSignal): Promise<boolean> {
    return (await this.fetch(runId, signal)) !== undefined;
  }

  async read(runId: string, signal?: AbortSignal): Promise<Tombstone | undefined> {
    return (await this.fetch(runId, signal))?.tombstone;
  }

  /** Returns the tombstone now in force. The first one written stays until the first with a receipt replaces it. */
  async write(runId: string, content: Tombstone, signal?: AbortSignal): Promise<Tombstone> {
    for (let lostRaces = 0; lostRaces <= MAX_LOST_RACES; lostRaces++) {
      const current = await this.fetch(runId, signal);
      if (current && (current.tombstone.receipt || !content.receipt)) return current.tombstone;

      const tombstone = { ...current?.tombstone, ...content };
      const condition = current ? { IfMatch: current.etag } : { IfNoneMatch: '*' };
      const upload = {
        Key: tombstoneKey(runId),
        Body: JSON.stringify({ format: TOMBSTONE_V1, ...tombstone }),
        ContentType: 'application/json',
        ...(this.settings.FLOW_ARTIFACTS_CONDITIONAL_WRITES ? condition : {}),
      };
      if (await this.bucket.put(upload, { signal })) return tombstone;
    }
    throw new CisError('artifact_store_unavailable');
  }

  /** This uses GET, since the answer to a HEAD does not tell a missing key from a missing bucket. */
  private fetch(runId: string, signal?: AbortSignal) {
    const command = new GetObjectCommand({ Bucket: this.bucket.name, Key: tombstoneKey(runId) });
    return this.bucket.call(
      async (client, request) => {
        try {
          const { Body, ETag } = await client.send(command, request);
          return {
            tombstone: parseTombstone((await Body?.transformToByteArray()) ?? Buffer.of()),
            etag: ETag,
          };
        } catch (error) {
          if (isS3Error(error, 'NoSuchKey')) return undefined;
          throw error;
        }
      },
      { signal },
    );
  }
}
