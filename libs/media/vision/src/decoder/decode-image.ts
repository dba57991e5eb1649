import { CisError } from '@cis/contracts/core';
import sharp, { type Sharp } from 'sharp';
import { imageFormatOf } from '../image-format';
import { hasAppendedData } from './appended-data';
import { jpegSegmentsOf } from './jpeg-segments';
import { tagsOfPicture } from './picture-tags';
import type {
  DecoderOutputs,
  PictureTags,
  DecoderRequest,
  ImageHeader,
  Pixels,
  PreparedImage,
} from './protocol';

/** The limit is an area and not a longest side, so that the text of a long screenshot stays readable. */
const TARGET_PIXELS = 2_000_000;
const MAX_SIDE_PIXELS = 8000;
/** Stickers are lettered in white as often as in black, and both show on grey. */
const BACKGROUND = '#808080';
const JPEG_QUALITY = 85;
/** A larger JPEG is worth encoding again for its size alone. */
const MAX_KEPT_JPEG_BYTES = 1024 * 1024;
/** Phones write slightly irregular files that every viewer shows. Only a missing part is a fault. */
const FAIL_ON = 'truncated';

// libvips also reads SVG, which can name other files, and formats that nobody sends.
sharp.block({ operation: ['VipsForeignLoad'] });
sharp.unblock({
  operation: ['Jpeg', 'Png', 'Webp', 'Nsgif', 'Tiff', 'Heif'].map((name) => `VipsForeignLoad${name}Buffer`),
});
// The cache would keep a child's pictures in memory after their run.
sharp.cache(false);

const bufferOf = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Decodes no pixel, so a bomb is refused before it costs anything. */
async function inspect(
  bytes: Uint8Array,
  maxPixels: number,
): Promise<{ header: ImageHeader; isUprightSrgb: boolean; readTags: () => Promise<PictureTags> }> {
  const format = await imageFormatOf(bytes);
  if (!format) throw new CisError('media_unsupported');
  const image = sharp(bytes, { limitInputPixels: false, failOn: FAIL_ON });
  const metadata = await image.metadata();
  const { autoOrient, pages, delay, orientation = 1, hasProfile, space } = metadata;
  if (autoOrient.width * autoOrient.height > maxPixels) throw new CisError('media_too_many_pixels');
  const appended = hasAppendedData(bufferOf(bytes), format) || undefined;
  return {
    header: { format, ...autoOrient, frames: pages ?? 1, delaysMs: delay, hasAppendedData: appended },
    isUprightSrgb: orientation === 1 && !hasProfile && space === 'srgb',
    async readTags() {
      const tags = await tagsOfPicture(bufferOf(bytes), format, metadata);
      return tags ? { tags } : { hasDamagedTags: true };
    },
  };
}

/** WhatsApp has already made most photos small and upright, so only their metadata has to go. */
async function keepJpeg(
  bytes: Uint8Array,
  { format, width, height }: ImageHeader,
): Promise<PreparedImage | undefined> {
  const isSmall = width * height <= TARGET_PIXELS && Math.max(width, height) <= MAX_SIDE_PIXELS;
  const bare = format === 'jpg' && isSmall && jpegSegmentsOf(bufferOf(bytes)).bare;
  if (!bare || bare.length > MAX_KEPT_JPEG_BYTES) return undefined;
  // Decoding at an eighth of the size is cheap, and still meets any damage.
  await sharp(bare, { failOn: FAIL_ON })
    .resize(Math.ceil(width / 16), Math.ceil(height / 16), { fit: 'fill', kernel: 'nearest' })
    .raw()
    .toBuffer();
  return { bytes: bare, mimeType: 'image/jpeg', width, height };
}

function thumbnails(bytes: Uint8Array, side: number): Promise<Buffer> {
  return sharp(bytes, { animated: true, limitInputPixels: false, failOn: FAIL_ON })
    .resize(side, side, { fit: 'fill' })
    .flatten({ background: BACKGROUND })
    .toColourspace('srgb')
    .raw()
    .toBuffer();
}

async function encode(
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
    .toBuffer({ resolveWithObject: true });
  return { bytes: data, mimeType: 'image/jpeg', width: info.width, height: info.height };
}

function encodePixels({ data, width, height, channels }: Pixels): Promise<PreparedImage> {
  return encode(sharp(data, { raw: { width, height, channels } }), { width, height });
}

/** sharp is built without HEVC. This decoder turns the picture upright itself, so EXIF must not be applied again. */
async function decodeHeic(bytes: Uint8Array): Promise<Pixels> {
  // Loading it takes longer than preparing most other pictures.
  const { default: decode } = await import('heic-decode');
  return { ...(await decode({ buffer: bytes })), channels: 4 };
}

async function prepare(bytes: Uint8Array, maxPixels: number, frame: number): Promise<PreparedImage> {
  const { header, isUprightSrgb, readTags } = await inspect(bytes, maxPixels);
  const options = { page: frame, autoOrient: true, limitInputPixels: maxPixels, failOn: FAIL_ON } as const;
  const prepared =
    header.format === 'heic'
      ? await encodePixels(await decodeHeic(bytes))
      : ((isUprightSrgb ? await keepJpeg(bytes, header) : undefined) ??
        (await encode(sharp(bytes, options), header)));
  const hasOtherFrames = header.frames > 1 || header.format === 'apng';
  const tags = frame === 0 ? await readTags() : undefined;
  return { ...prepared, ...tags, hasOtherFrames, hasAppendedData: header.hasAppendedData };
}

/** Runs native code on strangers' bytes, so only a parser process may call it. */
export function decodeImage(request: DecoderRequest): Promise<DecoderOutputs[DecoderRequest['task']]> {
  switch (request.task) {
    case 'format':
      return imageFormatOf(request.bytes);
    case 'inspect':
      return inspect(request.bytes, request.maxPixels).then(async ({ header, readTags }) => ({
        ...header,
        ...(await readTags()),
      }));
    case 'thumbnails':
      return thumbnails(request.bytes, request.side);
    case 'prepare':
      return prepare(request.bytes, request.maxPixels, request.frame);
    case 'encode':
      return encodePixels(request.pixels);
  }
}
