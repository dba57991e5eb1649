import { CisError } from '@cis/contracts/core';
import { createSlots, IsolatedParser, MediaSettings } from '@cis/media';
import { Injectable } from '@nestjs/common';
import sharp, { type Sharp } from 'sharp';
import { type ImageFormat, imageFormatOf } from './image-format';

/** An area and not a longest side, so that the text of a long screenshot stays readable. */
const TARGET_PIXELS = 2_000_000;
const MAX_SIDE_PIXELS = 8000;
/** Stickers are lettered in white as often as in black, and both show on grey. */
const BACKGROUND = '#808080';
const JPEG_QUALITY = 85;
/** Phones write slightly irregular files that every viewer shows. Only a missing part is a fault. */
const FAIL_ON = 'truncated';
/** sharp works on Node's four shared threads, and DNS and file access need one too. */
const CONCURRENT_DECODES = 3;

// libvips also reads SVG, which can name other files, and formats that nobody sends.
sharp.block({ operation: ['VipsForeignLoad'] });
sharp.unblock({
  operation: ['Jpeg', 'Png', 'Webp', 'Nsgif', 'Tiff', 'Heif'].map((name) => `VipsForeignLoad${name}Buffer`),
});
// The cache would keep a child's pictures in memory after their run.
sharp.cache(false);

export interface PreparedImage {
  bytes: Buffer;
  mimeType: 'image/jpeg';
  width: number;
  height: number;
  /** The file holds further frames or pages. */
  hasOtherFrames?: boolean;
}

export interface Pixels {
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
  channels: 1 | 2 | 3 | 4;
}

/** What an image's header says. The size is that of one upright frame. */
export interface ImageHeader {
  format: ImageFormat;
  width: number;
  height: number;
  frames: number;
  /** One for each frame of an animation. */
  delaysMs: number[] | undefined;
}

function decodingFailure(error: unknown): CisError {
  const timedOut = Error.isError(error) && error.message.includes('timeout');
  return new CisError(timedOut ? 'media_parse_timeout' : 'media_unreadable');
}

/** Turns any picture into a small, upright sRGB JPEG without metadata. */
@Injectable()
export class ImagePreparer {
  private readonly slots = createSlots(CONCURRENT_DECODES);

  constructor(
    private readonly settings: MediaSettings,
    private readonly isolated: IsolatedParser,
  ) {}

  /** Decodes no pixel, so a bomb is refused before it costs anything. */
  async inspect(bytes: Uint8Array): Promise<ImageHeader> {
    const format = await imageFormatOf(bytes);
    if (!format) throw new CisError('media_unsupported');
    const { autoOrient, pages, delay } = await sharp(bytes, { limitInputPixels: false, failOn: FAIL_ON })
      .metadata()
      .catch((error: unknown) => Promise.reject(decodingFailure(error)));
    if (autoOrient.width * autoOrient.height > this.settings.MEDIA_MAX_PIXELS) {
      throw new CisError('media_too_many_pixels');
    }
    return { format, ...autoOrient, frames: pages ?? 1, delaysMs: delay };
  }

  async prepare(bytes: Uint8Array, signal: AbortSignal, frame = 0): Promise<PreparedImage> {
    const header = await this.inspect(bytes);
    const options = { page: frame, autoOrient: true, limitInputPixels: this.settings.MEDIA_MAX_PIXELS };
    const prepared =
      header.format === 'heic'
        ? await this.preparePixels(await this.decodeHeic(bytes, signal))
        : await this.slots(() => this.encode(sharp(bytes, { ...options, failOn: FAIL_ON }), header), signal);
    return { ...prepared, hasOtherFrames: header.frames > 1 || header.format === 'apng' };
  }

  async preparePixels({ data, width, height, channels }: Pixels): Promise<PreparedImage> {
    return this.encode(sharp(data, { raw: { width, height, channels } }), { width, height });
  }

  /** sharp is built without HEVC. This decoder turns the picture upright itself, so EXIF must not be applied again. */
  private async decodeHeic(bytes: Uint8Array, signal: AbortSignal): Promise<Pixels> {
    const decoder = require.resolve('heic-decode');
    return {
      ...(await this.isolated.run<Omit<Pixels, 'channels'>>(decoder, { buffer: bytes }, signal)),
      channels: 4,
    };
  }

  private async encode(
    image: Sharp,
    { width, height }: { width: number; height: number },
  ): Promise<PreparedImage> {
    const scale = Math.min(
      1,
      Math.sqrt(TARGET_PIXELS / (width * height)),
      MAX_SIDE_PIXELS / Math.max(width, height),
    );
    const { data, info } = await image
      .resize(Math.ceil(width * scale), Math.ceil(height * scale), { fit: 'fill' })
      .flatten({ background: BACKGROUND })
      // Optimal Huffman tables save a few percent of the bytes, for half as much encoding time again.
      .jpeg({ quality: JPEG_QUALITY, optimiseCoding: false })
      .timeout({ seconds: this.settings.MEDIA_PARSER_TIMEOUT_SECONDS })
      .toBuffer({ resolveWithObject: true })
      .catch((error: unknown) => Promise.reject(decodingFailure(error)));
    return { bytes: data, mimeType: 'image/jpeg', width: info.width, height: info.height };
  }
}
