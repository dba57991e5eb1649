import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { CisError, type UnreadCause } from '@cis/contracts/core';
import { attemptPart, Ffmpeg, type Track } from '@cis/media';
import { ImagePreparer, type PreparedImage, SIGNATURE_BYTES } from '@cis/vision';
import { Injectable } from '@nestjs/common';
import { THUMBNAIL_SIDE, type Thumbnails, thumbnailsIn } from './frame-choice';
import { frameAt, shownDelaysMs } from './sampling';

/** A picture is decoded from memory, which the limit for videos would overrun. */
const MAX_IMAGE_BYTES = 64 * 2 ** 20;
/** Reaching a late frame of an animation means decoding all before it. */
const MAX_ANIMATION_PIXELS = 1_000_000_000;
const SCANS_A_SECOND = 10;
const MAX_COMPARED_FRAMES = 6000;
const FRAME_SIDE_PIXELS = 1920;

export interface StillSource {
  kind: 'still';
  image: PreparedImage;
}

export interface VideoSource {
  kind: 'moving';
  durationSeconds: number;
  frameAt(seconds: number): Promise<PreparedImage>;
  /** Gives nothing if there are too many frames to compare. */
  thumbnails(): Promise<Thumbnails | undefined>;
  /** No backend reads these parts of the file. */
  unread: (UnreadCause | false | undefined)[];
  tags?: string[];
  /** An animated image has no container. */
  container?: { path: string; video: Track | undefined; audio: Track | undefined };
}

/** A Lottie sticker is a JSON file of drawing instructions: bare, in a zip or, from Telegram, in gzip. */
function undrawnFormatOf(start: Buffer): 'lottie' | 'zip' | undefined {
  const text = start.toString('latin1');
  if (text.startsWith('PK')) return /animation|\.json/.test(text) ? 'lottie' : 'zip';
  return text.startsWith('\x1f\x8b') || /^\s{0,64}\{\s{0,64}"(?:v|tgs|nm|fr)"/.test(text)
    ? 'lottie'
    : undefined;
}

/** Tells by its content what a file is. A `gif` is mostly an MP4, and a `sticker` may or may not move. */
@Injectable()
export class SourceReader {
  constructor(
    private readonly images: ImagePreparer,
    private readonly ffmpeg: Ffmpeg,
  ) {}

  async read(path: string, sizeBytes: number, signal: AbortSignal): Promise<StillSource | VideoSource> {
    const start = await buffer(createReadStream(path, { end: SIGNATURE_BYTES }));
    const qualifier = undrawnFormatOf(start);
    if (qualifier) throw new CisError('media_unsupported', { qualifier });
    if (!(await this.images.formatOf(start, signal))) return this.readVideo(path, signal);
    if (sizeBytes > MAX_IMAGE_BYTES) throw new CisError('media_too_large');
    return this.readImage(await readFile(path), signal);
  }

  /** This uses sharp, because ffmpeg cannot decode animated WebP before version 9. */
  private async readImage(bytes: Buffer, signal: AbortSignal): Promise<StillSource | VideoSource> {
    const { width, height, frames, delaysMs, hasAppendedData, tags, hasDamagedTags } =
      await this.images.inspect(bytes, signal);
    if (frames === 1 || !delaysMs) return { kind: 'still', image: await this.images.prepare(bytes, signal) };
    if (width * height * frames > MAX_ANIMATION_PIXELS) throw new CisError('media_too_many_pixels');

    const delays = shownDelaysMs(frames, delaysMs);
    let endMs = 0;
    const startsMs = delays.map((delay) => (endMs += delay) - delay);
    const decoded = new Map<number, Promise<PreparedImage>>();
    return {
      kind: 'moving',
      durationSeconds: endMs / 1000,
      unread: [hasAppendedData && 'appended_data', hasDamagedTags && 'unknown_part'],
      tags,
      thumbnails: async () => {
        if (frames > MAX_COMPARED_FRAMES) return undefined;
        const cells = await this.images.thumbnails(bytes, THUMBNAIL_SIDE, signal);
        return { kind: 'animation', frames: thumbnailsIn(cells, (frame) => (startsMs[frame] ?? 0) / 1000) };
      },
      frameAt: (seconds) => {
        const frame = frameAt(delays, seconds);
        const image = decoded.get(frame) ?? this.images.prepare(bytes, signal, frame);
        decoded.set(frame, image);
        return image;
      },
    };
  }

  private async readVideo(path: string, signal: AbortSignal): Promise<VideoSource> {
    const probe = await this.ffmpeg.probe(path, signal);
    const { video, audio } = probe;
    if (!video && !audio) throw new CisError('media_unsupported');
    const durationSeconds = probe.durationSeconds ?? (await this.measure(path, signal));
    return {
      kind: 'moving',
      durationSeconds,
      unread: [video?.isOneOfSeveral && 'picture_track', probe.hasOtherStreams && 'other_track'],
      tags: probe.tags,
      thumbnails: () => this.scan(path, video, durationSeconds, signal),
      container: { path, video, audio },
      frameAt: (seconds) => this.extractFrame(path, video, seconds, signal),
    };
  }

  /** A scan that fails costs only the knowledge that no frame was missed. */
  private async scan(
    path: string,
    video: Track | undefined,
    durationSeconds: number,
    signal: AbortSignal,
  ): Promise<Thumbnails | undefined> {
    if (!video) return { kind: 'recording', frames: [] };
    if (durationSeconds * SCANS_A_SECOND > MAX_COMPARED_FRAMES) return undefined;
    const output = `${path}.rgb`;
    const filters = `fps=${SCANS_A_SECOND}:start_time=0:round=up,scale=${THUMBNAIL_SIDE}:${THUMBNAIL_SIDE}:flags=area`;
    const outputOptions = [
      ...['-map', `0:${video.index}`, '-vf', filters, '-frames:v', String(MAX_COMPARED_FRAMES)],
      ...['-pix_fmt', 'rgb24', '-f', 'rawvideo'],
    ];
    const outcome = await attemptPart(
      () => this.ffmpeg.convert({ input: path, outputOptions, output }, signal),
      signal,
    );
    if ('error' in outcome) return undefined;
    return {
      kind: 'recording',
      frames: thumbnailsIn(await readFile(output), (frame) => frame / SCANS_A_SECOND),
    };
  }

  /** A browser's recording does not state its length. Copied into a finished file, it does. */
  private async measure(path: string, signal: AbortSignal): Promise<number> {
    const output = `${path}.mkv`;
    await this.ffmpeg.convert({ input: path, outputOptions: ['-c', 'copy'], output }, signal);
    const { durationSeconds } = await this.ffmpeg.probe(output, signal);
    if (durationSeconds === undefined) throw new CisError('media_unreadable');
    return durationSeconds;
  }

  private async extractFrame(path: string, video: Track | undefined, seconds: number, signal: AbortSignal) {
    if (!video) throw new CisError('media_unreadable');
    const output = `${path}-${seconds.toFixed(3)}.jpg`;
    const filters = [
      // Gives the frame that is on show at that moment, also between two frames and after the last.
      'tpad=stop_mode=clone:stop=-1',
      'fps=1:start_time=0:round=up',
      `scale='min(${FRAME_SIDE_PIXELS},iw)':'min(${FRAME_SIDE_PIXELS},ih)':force_original_aspect_ratio=decrease`,
    ];
    await this.ffmpeg.convert(
      {
        input: path,
        inputOptions: ['-noaccurate_seek', '-ss', seconds.toFixed(3)],
        outputOptions: [
          '-map',
          `0:${video.index}`,
          '-vf',
          filters.join(),
          '-frames:v',
          '1',
          '-q:v',
          '2',
          '-update',
          '1',
        ],
        output,
      },
      signal,
    );
    // Where ffmpeg finds no frame it writes no file, and reports success.
    const bytes = await readFile(output).catch(() => Promise.reject(new CisError('media_unreadable')));
    return this.images.prepare(bytes, signal);
  }
}
