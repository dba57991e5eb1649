import type { ImageFormat } from '../image-format';

export interface PictureTags {
  /** What people wrote into the file, such as a description. */
  tags?: string[];
  hasDamagedTags?: true;
}

export interface PreparedImage extends PictureTags {
  bytes: Buffer;
  mimeType: 'image/jpeg';
  width: number;
  height: number;
  /** The file holds further frames or pages. */
  hasOtherFrames?: boolean;
  hasAppendedData?: boolean;
}

export interface Pixels {
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
  channels: 1 | 2 | 3 | 4;
}

/** The size given here is that of one upright frame. */
export interface ImageHeader extends PictureTags {
  format: ImageFormat;
  width: number;
  height: number;
  frames: number;
  /** An animation has one delay for each frame. */
  delaysMs: number[] | undefined;
  /** Something follows the picture in its file, such as the video of a motion photo. */
  hasAppendedData?: boolean;
}

export type DecoderRequest =
  | { task: 'format'; bytes: Uint8Array }
  | { task: 'inspect'; bytes: Uint8Array; maxPixels: number }
  | { task: 'thumbnails'; bytes: Uint8Array; side: number }
  | { task: 'prepare'; bytes: Uint8Array; maxPixels: number; frame: number }
  | { task: 'encode'; pixels: Pixels };

/** Says what each task gives. */
export interface DecoderOutputs {
  format: ImageFormat | undefined;
  inspect: ImageHeader;
  thumbnails: Buffer;
  prepare: PreparedImage;
  encode: PreparedImage;
}
