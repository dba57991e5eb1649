const [START_OF_SCAN, END_OF_IMAGE, COMMENT, ADOBE] = [0xda, 0xd9, 0xfe, 0xee];
/** Baseline and progressive frames, their tables and their scans. */
const PLAIN_MARKERS = new Set([0xc0, 0xc2, 0xc4, 0xdb, 0xdd, START_OF_SCAN]);

const isMetadata = (marker: number) => marker === COMMENT || (marker >= 0xe0 && marker <= 0xef);

export interface JpegSegments {
  /** The offset just past the picture. */
  end: number;
  /** The same picture without metadata. It is absent unless every decoder is sure to show it alike. */
  bare?: Buffer;
  comments: Buffer[];
}

/** In a scan, 0xff is followed by a zero or a restart marker. Anything else ends the scan. */
function endOfScan(bytes: Buffer, start: number): number {
  for (let at = bytes.indexOf(0xff, start); at >= 0; at = bytes.indexOf(0xff, at + 1)) {
    const next = bytes[at + 1] ?? 0;
    if (next !== 0 && (next < 0xd0 || next > 0xd7)) return at;
  }
  return bytes.length;
}

/** Walks a JPEG's segments, since its end marker also occurs inside thumbnails and appended files. */
export function jpegSegmentsOf(bytes: Buffer): JpegSegments {
  const kept = [bytes.subarray(0, 2)];
  const comments: Buffer[] = [];
  let isPlain = true;
  for (let at = bytes.indexOf(0xff, 2); at >= 0 && at + 2 <= bytes.length; at = bytes.indexOf(0xff, at)) {
    const marker = bytes[at + 1] ?? 0;
    if (marker === END_OF_IMAGE) {
      return {
        end: at + 2,
        comments,
        bare: isPlain ? Buffer.concat([...kept, bytes.subarray(at, at + 2)]) : undefined,
      };
    }
    if (marker === 0xff || at + 4 > bytes.length) {
      at++;
      continue;
    }
    const headerEnd = at + 2 + bytes.readUInt16BE(at + 2);
    const end = marker === START_OF_SCAN ? endOfScan(bytes, headerEnd) : headerEnd;
    if (marker === COMMENT) comments.push(bytes.subarray(at + 4, end));
    if (PLAIN_MARKERS.has(marker)) kept.push(bytes.subarray(at, end));
    // Adobe's segment says how to read the colours.
    else if (marker === ADOBE || !isMetadata(marker)) isPlain = false;
    at = end;
  }
  return { end: bytes.length, comments };
}
