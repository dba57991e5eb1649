import { join } from 'node:path';
import { CisError, type MediaActivityInput, type MediaResult } from '@cis/contracts/core';
import { Downloader, Ffmpeg, type Probe, TemporaryFolders } from '@cis/media';
import { type MediaFindings, MediaResults, resultIfCopy } from '@cis/media-activity';
import { Transcriber } from '@cis/speech';
import { Activity, type ActivityContext, failUnlessBack } from '@cis/worker';
import type { ProbeInput } from '@cis/workflows';
import { Injectable } from '@nestjs/common';
import { AudioSettings } from './audio.settings';

@Injectable()
export class AudioActivities {
  constructor(
    private readonly settings: AudioSettings,
    private readonly downloader: Downloader,
    private readonly folders: TemporaryFolders,
    private readonly ffmpeg: Ffmpeg,
    private readonly transcriber: Transcriber,
    private readonly results: MediaResults,
  ) {}

  @Activity('transcribe_audio')
  transcribeAudio(input: MediaActivityInput, context: ActivityContext): Promise<MediaResult> {
    return this.results.of(input, context, () => {
      this.transcriber.assertConfigured();
      return this.folders.with((folder) => this.listen(input, join(folder, 'source'), context));
    });
  }

  @Activity('await_audio_model')
  async awaitModel(input: ProbeInput, context: ActivityContext): Promise<void> {
    failUnlessBack(await this.transcriber.probe(), input, context);
  }

  private async listen(
    input: MediaActivityInput,
    path: string,
    context: ActivityContext,
  ): Promise<MediaFindings | MediaResult> {
    const { signal, slot } = context;
    await this.downloader.toFile(input.media_url, path, {
      maxBytes: this.settings.MEDIA_AUDIO_MAX_BYTES,
      signal,
      slot,
    });
    const copy = await resultIfCopy(input, path, context);
    if (copy) return copy;
    const probe = await this.probe(path, signal);
    if (!probe.audio) throw new CisError('no_audio_track');

    const soundtrack = await this.transcriber.decode(path, probe.audio, signal);
    const { transcript, failures, traces } = await this.transcriber.transcribe(soundtrack, context);
    const seconds = soundtrack.truncated ? probe.durationSeconds : soundtrack.seconds;
    return {
      insight: { transcript, duration_seconds: seconds && Number(seconds.toFixed(2)) },
      issues: failures.map(({ wireCode }) => ({ error_code: wireCode })),
      unread: [...soundtrack.unread, probe.video && 'picture_track', probe.hasOtherStreams && 'other_track'],
      tags: probe.tags,
      traces,
    };
  }

  private async probe(path: string, signal: AbortSignal): Promise<Probe> {
    try {
      return await this.ffmpeg.probe(path, signal);
    } catch (error) {
      signal.throwIfAborted();
      const qualifier = error instanceof CisError ? error.code : 'ffprobe_unavailable';
      throw new CisError('audio_probe_failed', { qualifier, cause: error });
    }
  }
}
