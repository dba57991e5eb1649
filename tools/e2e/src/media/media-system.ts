import type { FlowRunRequest, MediaResult, Message } from '@cis/contracts/core';
import type { RecordedRequest } from '@cis/scripted-provider';
import { startSystem, type TestSystem } from '../harness';
import { MEDIA_APPS, mediaDay, REPORT_APPS, runDay } from './media-runs';
import { MediaServer } from './media-server';
import { Studio, type Upload, uploadsIn } from './samples';

export interface Analysis {
  result: MediaResult | undefined;
  requests: RecordedRequest[];
  uploads: Upload[];
}

/** The media workers behind a broker, and a server for their files. */
export class MediaSystem {
  readonly studio: Studio;

  private constructor(
    readonly system: TestSystem,
    readonly files: MediaServer,
  ) {
    this.studio = new Studio(system.directory);
  }

  static async start(env: NodeJS.ProcessEnv = {}): Promise<MediaSystem> {
    const files = await MediaServer.start();
    const apps = [...REPORT_APPS, ...MEDIA_APPS];
    return new MediaSystem(
      await startSystem({ apps, env: { MEDIA_ALLOWED_PRIVATE_HOSTS: files.place, ...env } }),
      files,
    );
  }

  message(type: string, bytes: Buffer): Partial<Message> {
    return { type, media_url: this.files.serve(bytes).url };
  }

  /** Sends one file through Kafka, and gives its result with what the provider received. */
  async analyse(type: string, bytes: Buffer, settings?: FlowRunRequest['settings']): Promise<Analysis> {
    await this.system.provider.clearRequests();
    const { media_processed } = await runDay(this.system, mediaDay([this.message(type, bytes)], settings));
    const requests = await this.system.provider.requests();
    return { result: media_processed[0], requests, uploads: uploadsIn(requests) };
  }

  async stop(): Promise<void> {
    await this.system.stop();
    await this.files[Symbol.asyncDispose]();
  }
}
