import { join } from 'node:path';
import { hasErrorCode, type MediaActivityInput, type MediaResult } from '@cis/contracts/core';
import { Downloader, TemporaryFolders } from '@cis/media';
import { type MediaFindings, MediaResults, resultIfCopy } from '@cis/media-activity';
import { findingsOfPicture, ImageDescriber } from '@cis/vision';
import { Activity, type ActivityContext, failUnlessBack } from '@cis/worker';
import type { ProbeInput } from '@cis/workflows';
import { Injectable } from '@nestjs/common';
import { type Clip, ClipMaker, MAX_ANIMATION_SECONDS } from './clip-maker';
import { FramesBackend } from './frames-backend';
import { roundSeconds } from './sampling';
import { type VideoSource, SourceReader } from './source-reader';
import { VideoSettings } from './video.settings';
import { WholeVideoBackend } from './whole-video-backend';

interface Job {
  input: MediaActivityInput;
  context: ActivityContext;
  folder: string;
}

@Injectable()
export class VideoActivities {
  constructor(
    private readonly settings: VideoSettings,
    private readonly downloader: Downloader,
    private readonly folders: TemporaryFolders,
    private readonly sources: SourceReader,
    private readonly clips: ClipMaker,
    private readonly describer: ImageDescriber,
    private readonly wholeVideo: WholeVideoBackend,
    private readonly frames: FramesBackend,
    private readonly results: MediaResults,
  ) {}

  @Activity('process_video')
  processVideo(input: MediaActivityInput, context: ActivityContext): Promise<MediaResult> {
    return this.results.of(input, context, () => {
      // Where no model could read the file, whatever it turns out to be, it is not even downloaded.
      const mayNeedOnlyVision = input.media_type !== 'video' || input.video_backend === 'legacy';
      if (!(mayNeedOnlyVision && this.describer.configured)) this.wholeVideo.assertConfigured();
      return this.folders.with((folder) => this.analyse({ input, context, folder }));
    });
  }

  @Activity('await_video_model')
  async awaitModel(input: ProbeInput, context: ActivityContext): Promise<void> {
    const model = this.settings.hasModel ? this.wholeVideo : this.describer;
    failUnlessBack(await model.probe(), input, context);
  }

  private async analyse(job: Job): Promise<MediaFindings | MediaResult> {
    const { input, context, folder } = job;
    const path = join(folder, 'source');
    const limits = {
      maxBytes: this.settings.MEDIA_VIDEO_MAX_BYTES,
      signal: context.signal,
      slot: context.slot,
    };
    const { sizeBytes } = await this.downloader.toFile(input.media_url, path, limits);
    const copy = await resultIfCopy(input, path, context);
    if (copy) return copy;
    const source = await this.sources.read(path, sizeBytes, context.signal);

    if (source.kind === 'still') {
      const kind = input.media_type === 'sticker' ? 'sticker' : 'image';
      const subject = { kind, outputLanguage: input.output_language } as const;
      return findingsOfPicture(source.image, await this.describer.describe(source.image, subject, context));
    }

    const whole =
      input.video_backend === 'legacy' ? undefined : await this.watchWhole(source, sizeBytes, job);
    const findings = whole ?? (await this.frames.analyse(source, input.output_language, context));
    return {
      ...findings,
      unread: [...(findings.unread ?? []), ...source.unread],
      tags: source.tags,
      insight: { ...findings.insight, duration_seconds: roundSeconds(source.durationSeconds) },
    };
  }

  /**
   * Returns undefined for a video that cannot be sent whole. Any other fault fails the attempt, and does not
   * switch the backend.
   */
  private async watchWhole(
    source: VideoSource,
    sizeBytes: number,
    job: Job,
  ): Promise<MediaFindings | undefined> {
    this.wholeVideo.assertConfigured();
    const clip = await this.clipOf(source, sizeBytes, job);
    if (!clip || clip.bytes.length > this.settings.MEDIA_VIDEO_INLINE_MAX_BYTES) return undefined;
    try {
      return await this.wholeVideo.analyse(clip, job.input.output_language, job.context);
    } catch (error) {
      if (hasErrorCode(error, 'provider_request_too_large')) return undefined;
      throw error;
    }
  }

  private async clipOf(
    source: VideoSource,
    sizeBytes: number,
    { input, context, folder }: Job,
  ): Promise<Clip | undefined> {
    const { container, durationSeconds } = source;
    // The provider looks once a second, and would see only the first frame of a short loop.
    const isLoop =
      input.media_type !== 'video' && !container?.audio && durationSeconds <= MAX_ANIMATION_SECONDS;
    if (!container || isLoop) return this.clips.fromFrames(source, folder, context.signal);
    if (!container.video || sizeBytes > this.settings.MEDIA_VIDEO_INLINE_MAX_BYTES) return undefined;
    return this.clips.fromVideo(source, container.path, container.video, context.signal);
  }
}
