import { addAbortSignal, type Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { GetObjectCommand, paginateListObjectsV2 } from '@aws-sdk/client-s3';
import { type ArtifactSettings, Bucket, isS3Error, RunEraser } from '@cis/artifact-store';
import { CisError } from '@cis/contracts/core';
import type { OnApplicationShutdown } from '@nestjs/common';
import type { BlobStore } from './blob-store';

/** The root is outside `flow-artifacts/`, because every object there expires. */
const ROOT = 'prompt-lab/';

export class S3BlobStore implements BlobStore, OnApplicationShutdown {
  private readonly bucket: Bucket;

  constructor(private readonly settings: ArtifactSettings) {
    this.bucket = new Bucket(settings);
  }

  async create(key: string, bytes: Buffer): Promise<boolean> {
    const upload = { Key: ROOT + key, Body: bytes, ContentType: 'application/gzip' };
    if (!this.settings.FLOW_ARTIFACTS_CONDITIONAL_WRITES)
      return !(await this.read(key)) && this.bucket.put(upload);
    if (await this.bucket.put({ ...upload, IfNoneMatch: '*' })) return true;
    // S3 also refuses a write that only races another, and that other one may yet fail.
    if (await this.read(key)) return false;
    throw new CisError('artifact_store_unavailable', { qualifier: 'write_conflict' });
  }

  read(key: string): Promise<Buffer | undefined> {
    const command = new GetObjectCommand({ Bucket: this.bucket.name, Key: ROOT + key });
    return this.bucket.call(async (client, request) => {
      try {
        const { Body } = await client.send(command, request);
        return await buffer(addAbortSignal(request.abortSignal, Body as Readable));
      } catch (error) {
        if (isS3Error(error, 'NoSuchKey')) return undefined;
        throw error;
      }
    });
  }

  list(folder: string): Promise<string[]> {
    const query = { Bucket: this.bucket.name, Prefix: ROOT + folder };
    return this.bucket.call(async (client, request) => {
      const pages = await Array.fromAsync(paginateListObjectsV2({ client }, { ...query }, request));
      return pages.flatMap(({ Contents = [] }) =>
        Contents.map(({ Key = '' }) => Key.slice(query.Prefix.length)),
      );
    });
  }

  async erase(folder: string): Promise<void> {
    const { complete } = await new RunEraser(this.bucket).eraseBelow([ROOT + folder]);
    if (!complete) throw new CisError('artifact_store_unavailable', { qualifier: 'delete_refused' });
  }

  /** Every key ends in the same extension, so none is the prefix of another. */
  remove(key: string): Promise<void> {
    return this.erase(key);
  }

  onApplicationShutdown(): void {
    this.bucket.close();
  }
}
