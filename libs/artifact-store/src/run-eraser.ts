import {
  AbortMultipartUploadCommand,
  DeleteObjectCommand,
  DeleteObjectsCommand,
  type MultipartUpload,
  type ObjectIdentifier,
} from '@aws-sdk/client-s3';
import { CisError } from '@cis/contracts/core';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { Bucket, httpStatusOf, isS3Error, isUnsupported } from './bucket';
import { BucketListing } from './bucket-listing';
import { runPrefixes } from './layout';

export interface Erasure {
  /** The count includes objects, versions and delete markers. */
  deleted: number;
  /** This is true only when a final listing found nothing. */
  complete: boolean;
}

export interface EraseOptions {
  /** A key for which this is true stays, with all its versions. */
  keep?: (key: string) => boolean;
  signal?: AbortSignal;
}

const MAX_KEYS_PER_DELETE = 1000;
const SINGLE_DELETES_AT_ONCE = 16;
/** A second pass takes what failed or arrived during the first. What outlasts a third will not go soon. */
const MAX_PASSES = 3;

/** Deletes all that the store holds of one run, or below a prefix. */
@Injectable()
export class RunEraser {
  constructor(private readonly bucket: Bucket) {}

  /** Throws `artifact_store_unavailable` when the store cannot even be asked. */
  async erase(runId: string, signal?: AbortSignal): Promise<Erasure> {
    return this.eraseBelow(runPrefixes(runId), signal);
  }

  async eraseBelow(prefixes: string[], signal?: AbortSignal): Promise<Erasure> {
    if (!this.bucket.configured) return { deleted: 0, complete: false };
    return this.eraseInPasses(prefixes, { signal });
  }

  /**
   * Erases every version of every key that starts with the prefix, and returns how many went. It returns only
   * once a listing shows that nothing is left. Otherwise, and without a store, it throws
   * `artifact_store_unavailable`, and can be repeated.
   */
  async erasePrefix(prefix: string, options: EraseOptions = {}): Promise<number> {
    if (prefix === '') throw new RangeError('An empty prefix would erase the whole bucket');
    const { deleted, complete } = await this.eraseInPasses([prefix], options);
    if (!complete) throw new CisError('artifact_store_unavailable', { qualifier: 'delete_refused' });
    return deleted;
  }

  private async eraseInPasses(prefixes: string[], { keep, signal }: EraseOptions): Promise<Erasure> {
    const listing = new BucketListing(this.bucket, signal);
    const isDue = ({ Key = '' }: { Key?: string }) =>
      prefixes.some((prefix) => Key.startsWith(prefix)) && !keep?.(Key);
    let deleted = 0;
    for (let passes = 0; ; passes++) {
      // Uploads are listed first, so that one which completes between the two listings shows in the second.
      const uploads = (await listing.unfinishedUploads()).filter(isDue);
      const listings = await Promise.all(prefixes.map((prefix) => listing.below(prefix)));
      const versions = listings.flatMap(({ found }) => found).filter(isDue);
      if (uploads.length + versions.length === 0)
        return { deleted, complete: !listings.some(({ hidesVersions }) => hidesVersions) };
      if (passes === MAX_PASSES) return { deleted, complete: false };

      for (const upload of uploads) await this.abort(upload, signal);
      for (let start = 0; start < versions.length; start += MAX_KEYS_PER_DELETE) {
        const batch = versions.slice(start, start + MAX_KEYS_PER_DELETE);
        deleted += (await this.deleteAtOnce(batch, signal)) ?? (await this.deleteSingly(batch, signal));
      }
    }
  }

  private async abort({ Key, UploadId }: MultipartUpload, signal?: AbortSignal): Promise<void> {
    const command = new AbortMultipartUploadCommand({ Bucket: this.bucket.name, Key, UploadId });
    await this.bucket.call(
      (client, request) =>
        client.send(command, request).catch((error: unknown) => {
          // Like a key that cannot be deleted, an upload that stays is found by the next listing.
          if (!isS3Error(error, 'NoSuchUpload', 'AccessDenied')) throw error;
        }),
      { signal },
    );
  }

  /** Returns undefined where the store refuses the call: GCS lacks it, and older stores want another checksum. */
  private deleteAtOnce(versions: ObjectIdentifier[], signal?: AbortSignal): Promise<number | undefined> {
    const command = new DeleteObjectsCommand({
      Bucket: this.bucket.name,
      Delete: { Objects: versions, Quiet: true },
    });
    return this.bucket.call(
      async (client, request) => {
        try {
          // The store reports a key that it could not delete inside a successful answer.
          const { Errors = [] } = await client.send(command, request);
          return versions.length - Errors.length;
        } catch (error) {
          if (isUnsupported(error) || httpStatusOf(error) === 400) return undefined;
          throw error;
        }
      },
      { signal },
    );
  }

  private async deleteSingly(versions: ObjectIdentifier[], signal?: AbortSignal): Promise<number> {
    const limit = pLimit(SINGLE_DELETES_AT_ONCE);
    try {
      const gone = await limit.map(versions, (version) => this.deleteOne(version, signal));
      return gone.filter(Boolean).length;
    } finally {
      limit.clearQueue();
    }
  }

  private deleteOne({ Key, VersionId }: ObjectIdentifier, signal?: AbortSignal): Promise<boolean> {
    const command = new DeleteObjectCommand({ Bucket: this.bucket.name, Key, VersionId });
    return this.bucket.call(
      async (client, request) => {
        try {
          await client.send(command, request);
          return true;
        } catch (error) {
          // GCS answers 404 for a key that is already gone. One that is denied or held shows in the next listing.
          if (httpStatusOf(error) === 404 || httpStatusOf(error) === 403) return false;
          throw error;
        }
      },
      { signal },
    );
  }
}
