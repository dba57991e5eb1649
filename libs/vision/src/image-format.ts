import { fileTypeFromBuffer } from 'file-type';

const FORMATS = ['jpg', 'png', 'apng', 'webp', 'gif', 'tif', 'avif', 'heic'] as const;

export type ImageFormat = (typeof FORMATS)[number];

/** Enough for every signature above. The detector never gets to look inside an archive. */
export const SIGNATURE_BYTES = 4100;

/** By content: a message's MIME type and file name are whatever the sender made them. */
export async function imageFormatOf(bytes: Uint8Array): Promise<ImageFormat | undefined> {
  const detected = await fileTypeFromBuffer(bytes.subarray(0, SIGNATURE_BYTES)).catch(() => undefined);
  return FORMATS.find((format) => format === detected?.ext);
}
