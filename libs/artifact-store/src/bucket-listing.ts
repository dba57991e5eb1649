import {
  GetBucketVersioningCommand,
  ListMultipartUploadsCommand,
  ListObjectsV2Command,
  ListObjectVersionsCommand,
  type MultipartUpload,
  type ObjectIdentifier,
} from '@aws-sdk/client-s3';
import { memberAt } from '@cis/contracts/core';
import { type Bucket, isS3Error, isUnsupported } from './bucket';

export interface Listing {
  found: ObjectIdentifier[];
  /** The bucket keeps old versions, and the store cannot list them. */
  hidesVersions: boolean;
}

/** Without this header GCS lists its own generations, in which the SDK finds no version id. */
const S3_FORMAT_ON_GCS = { 'x-amz-interop-list-objects-format': 'enabled' };

function unlessSupported(error: unknown): undefined {
  if (!isUnsupported(error)) throw error;
}

/** Lists all that a bucket holds, with the calls that its store has. */
export class BucketListing {
  constructor(
    private readonly bucket: Bucket,
    private readonly signal?: AbortSignal,
  ) {}

  /** Lists versions and delete markers. R2 has neither, and refuses the call, so there it lists objects. */
  async below(prefix: string): Promise<Listing> {
    const versions = await this.versions(prefix);
    if (versions) return { found: versions, hidesVersions: false };
    return { found: await this.objects(prefix), hidesVersions: await this.saysItIsVersioned() };
  }

  /** Lists the uploads of the whole bucket, since MinIO treats a prefix in this call as a complete key. */
  async unfinishedUploads(): Promise<MultipartUpload[]> {
    const found: MultipartUpload[] = [];
    for (let markers = {}; ;) {
      const command = new ListMultipartUploadsCommand({ Bucket: this.bucket.name, ...markers });
      const page = await this.call((client, request) => client.send(command, request).catch(unlessSupported));
      found.push(...(page?.Uploads ?? []));
      if (!page?.IsTruncated) return found;
      markers = { KeyMarker: page.NextKeyMarker, UploadIdMarker: page.NextUploadIdMarker };
    }
  }

  /** A bucket without versioning lists each object as its one version. */
  private async versions(prefix: string): Promise<ObjectIdentifier[] | undefined> {
    const found: ObjectIdentifier[] = [];
    for (let markers = {}; ;) {
      const command = new ListObjectVersionsCommand({ Bucket: this.bucket.name, Prefix: prefix, ...markers });
      command.middlewareStack.add(
        (next) => (call) => {
          Object.assign(memberAt(call.request, 'headers') as object, S3_FORMAT_ON_GCS);
          return next(call);
        },
        { step: 'build' },
      );
      const page = await this.call((client, request) => client.send(command, request).catch(unlessSupported));
      if (!page) return undefined;
      for (const { Key, VersionId } of [...(page.Versions ?? []), ...(page.DeleteMarkers ?? [])]) {
        found.push({ Key, VersionId });
      }
      if (!page.IsTruncated) return found;
      markers = { KeyMarker: page.NextKeyMarker, VersionIdMarker: page.NextVersionIdMarker };
    }
  }

  private async objects(prefix: string): Promise<ObjectIdentifier[]> {
    const found: ObjectIdentifier[] = [];
    for (let markers = {}; ;) {
      const command = new ListObjectsV2Command({ Bucket: this.bucket.name, Prefix: prefix, ...markers });
      const page = await this.call((client, request) => client.send(command, request));
      found.push(...(page.Contents ?? []).map(({ Key }) => ({ Key })));
      if (!page.IsTruncated) return found;
      markers = { ContinuationToken: page.NextContinuationToken };
    }
  }

  /** R2 denies this call to a token that is limited to objects. */
  private saysItIsVersioned(): Promise<boolean> {
    const command = new GetBucketVersioningCommand({ Bucket: this.bucket.name });
    return this.call(async (client, request) => {
      try {
        return Boolean((await client.send(command, request)).Status);
      } catch (error) {
        if (isUnsupported(error) || isS3Error(error, 'AccessDenied')) return false;
        throw error;
      }
    });
  }

  private readonly call: Bucket['call'] = (operation) => this.bucket.call(operation, { signal: this.signal });
}
