import { setTimeout as sleep } from 'node:timers/promises';
import { type PutObjectCommandInput, PutObjectCommand, S3Client } from '@aws-sdk/client-s3';
import { CisError, memberAt } from '@cis/contracts/core';
import { Injectable } from '@cis/runtime/core';
import type { OnApplicationShutdown } from '@nestjs/common';
import { ArtifactSettings, MAX_BACKOFF_SECONDS } from './artifact.settings';

export interface CallOptions {
  signal?: AbortSignal;
  /** Pass 1 where something further out retries, so that the budgets do not multiply. */
  attempts?: number;
}

type Operation<Result> = (client: S3Client, request: { abortSignal: AbortSignal }) => Promise<Result>;
type Upload = Pick<PutObjectCommandInput, 'Key' | 'Body' | 'ContentType' | 'IfMatch' | 'IfNoneMatch'>;

const FIRST_BACKOFF_MS = 100;

/** Whether the store answered with one of these S3 error codes. */
export function isS3Error(error: unknown, ...names: string[]): boolean {
  return names.some((name) => memberAt(error, 'name') === name);
}

export const httpStatusOf = (error: unknown): unknown => memberAt(error, '$metadata', 'httpStatusCode');

/** Whether the store lacks the operation. GCS gives this code with HTTP 400, and a 501 may have no code. */
export const isUnsupported = (error: unknown): boolean =>
  isS3Error(error, 'NotImplemented') || httpStatusOf(error) === 501;

/** Every call to the store goes through this class, which times it, retries it and classifies its failure. */
@Injectable()
export class Bucket implements OnApplicationShutdown {
  private client: S3Client | undefined;

  constructor(private readonly settings: ArtifactSettings) {}

  get name(): string {
    return this.settings.FLOW_ARTIFACTS_BUCKET;
  }

  get configured(): boolean {
    return this.settings.configured;
  }

  /** An operation reports what is permanent as a CisError. Any other failure is an outage on our side. */
  async call<Result>(operation: Operation<Result>, options: CallOptions = {}): Promise<Result> {
    const { signal, attempts = this.settings.FLOW_ARTIFACTS_MAX_ATTEMPTS } = options;
    const client = this.connect();
    for (let attempt = 1; ; attempt++) {
      signal?.throwIfAborted();
      const deadline = AbortSignal.timeout(this.settings.FLOW_ARTIFACTS_TIMEOUT_SECONDS * 1000);
      try {
        return await operation(client, {
          abortSignal: signal ? AbortSignal.any([signal, deadline]) : deadline,
        });
      } catch (error) {
        signal?.throwIfAborted();
        if (error instanceof CisError) throw error;
        if (attempt >= attempts) {
          throw new CisError('artifact_store_unavailable', {
            cause: deadline.aborted ? deadline.reason : error,
          });
        }
      }
      const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** attempt, MAX_BACKOFF_SECONDS * 1000) * Math.random();
      await sleep(backoffMs, undefined, { signal }).catch(() => undefined);
    }
  }

  /**
   * Gives false when the upload's condition did not hold. The signal stops further attempts but never the
   * one in flight: a request that is cut off may still land, after the clean-up that the abort announces.
   */
  async put(upload: Upload, options: CallOptions = {}): Promise<boolean> {
    const command = new PutObjectCommand({
      ...upload,
      Bucket: this.name,
      ServerSideEncryption: this.settings.FLOW_ARTIFACTS_SERVER_SIDE_ENCRYPTION,
      SSEKMSKeyId: this.settings.FLOW_ARTIFACTS_KMS_KEY_ID,
    });
    const stored = await this.call(async (client) => {
      try {
        await client.send(command, {
          abortSignal: AbortSignal.timeout(this.settings.FLOW_ARTIFACTS_TIMEOUT_SECONDS * 1000),
        });
        return true;
      } catch (error) {
        const conditional = (upload.IfMatch ?? upload.IfNoneMatch) !== undefined;
        if (conditional && isS3Error(error, 'PreconditionFailed', 'ConditionalRequestConflict')) return false;
        throw error;
      }
    }, options);
    options.signal?.throwIfAborted();
    return stored;
  }

  close(): void {
    this.client?.destroy();
    this.client = undefined;
  }

  onApplicationShutdown(): void {
    this.close();
  }

  private connect(): S3Client {
    if (!this.configured) throw new CisError('artifact_store_unavailable', { qualifier: 'not_configured' });
    const {
      FLOW_ARTIFACTS_ACCESS_KEY_ID: accessKeyId = '',
      FLOW_ARTIFACTS_SECRET_ACCESS_KEY: secretAccessKey = '',
    } = this.settings;
    this.client ??= new S3Client({
      endpoint: this.settings.FLOW_ARTIFACTS_ENDPOINT,
      region: this.settings.FLOW_ARTIFACTS_REGION,
      forcePathStyle: this.settings.FLOW_ARTIFACTS_PATH_STYLE,
      credentials: this.settings.FLOW_ARTIFACTS_USE_ROLE ? undefined : { accessKeyId, secretAccessKey },
      maxAttempts: 1,
      // References carry their own SHA-256, and some compatible stores refuse the SDK's added checksums.
      requestChecksumCalculation: 'WHEN_REQUIRED',
      responseChecksumValidation: 'WHEN_REQUIRED',
    });
    return this.client;
  }
}
