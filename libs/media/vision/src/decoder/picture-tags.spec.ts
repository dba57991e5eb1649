import { crc32, deflateSync } from 'node:zlib';
import sharp from 'sharp';
import { decodeImage } from './decode-image';
import type { PreparedImage } from './protocol';

const PHRASE = 'te espero en la plaza';
const plain = () => sharp({ create: { width: 16, height: 16, channels: 3, background: '#c00' } });
const prepare = async (bytes: Buffer) =>
  (await decodeImage({ task: 'prepare', bytes, maxPixels: 1000, frame: 0 })) as PreparedImage;

const inserted = (file: Buffer, at: number, ...parts: (Buffer | string | number[])[]) =>
  Buffer.concat([file.subarray(0, at), ...parts.map((part) => Buffer.from(part)), file.subarray(at)]);

async function jpegWith(marker: number, data: Buffer | string): Promise<Buffer> {
  const length = Buffer.byteLength(data) + 2;
  return inserted(await plain().jpeg().toBuffer(), 2, [0xff, marker, length >> 8, length & 0xff], data);
}

/** The chunk goes last, where a decoder that reads only the header would miss it. */
async function pngWith(type: string, data: Buffer): Promise<Buffer> {
  const body = Buffer.concat([Buffer.from(type), data]);
  const [length, checksum] = [Buffer.alloc(4), Buffer.alloc(4)];
  length.writeUInt32BE(data.length);
  checksum.writeUInt32BE(crc32(body));
  return inserted(await plain().png().toBuffer(), -12, length, body, checksum);
}

const XMP = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:description><rdf:Alt><rdf:li xml:lang="x-default">${PHRASE}</rdf:li></rdf:Alt></dc:description></rdf:Description></rdf:RDF></x:xmpmeta>`;
const CAPTION = `\x1c\x02\x78\0${String.fromCharCode(PHRASE.length)}${PHRASE}`;
const IPTC = `Photoshop 3.0\x008BIM\x04\x04\0\0\0\0\0${String.fromCharCode(CAPTION.length)}${CAPTION}`;

describe('a phrase in the tags of a picture', () => {
  it.each<[string, () => Promise<Buffer>]>([
    ...(['jpeg', 'png', 'webp', 'avif'] as const).map((format): [string, () => Promise<Buffer>] => [
      `the EXIF of a ${format}`,
      () =>
        plain()
          .withExif({ IFD0: { ImageDescription: PHRASE } })
          .toFormat(format)
          .toBuffer(),
    ]),
    [
      "a user's comment",
      () =>
        plain()
          .withExif({ IFD2: { UserComment: PHRASE } })
          .jpeg()
          .toBuffer(),
    ],
    [
      'a comment from Windows',
      () =>
        plain()
          .withExif({ IFD0: { XPComment: PHRASE } })
          .jpeg()
          .toBuffer(),
    ],
    ['XMP', () => plain().withXmp(XMP).jpeg().toBuffer()],
    ['the XMP of a TIFF', () => plain().withXmp(XMP).tiff().toBuffer()],
    ['an IPTC caption', () => jpegWith(0xed, IPTC)],
    ["a JPEG's comment", () => jpegWith(0xfe, PHRASE)],
    ["a PNG's text", () => pngWith('tEXt', Buffer.from(`Nota\0${PHRASE}`))],
    [
      "a PNG's packed text",
      () => pngWith('zTXt', Buffer.concat([Buffer.from('Nota\0\0'), deflateSync(PHRASE)])),
    ],
    [
      "a GIF's comment",
      async () => inserted(await plain().gif().toBuffer(), -1, [0x21, 0xfe, PHRASE.length], PHRASE, [0]),
    ],
    [
      "the name of a sticker's pack",
      () =>
        plain()
          .withExif({ IFD0: { Software: `{"sticker-pack-name":"${PHRASE}"}` } })
          .webp()
          .toBuffer(),
    ],
  ])('is read from %s', async (_, make) => {
    const { tags, hasDamagedTags } = await prepare(await make());
    expect([tags, hasDamagedTags]).toEqual([[expect.stringMatching(`^[\\w/-]+: ${PHRASE}$`)], undefined]);
  });

  it('leaves out the place and the device', async () => {
    const photo = plain().withExif({ IFD0: { Make: 'Acme', Model: 'Phone' }, IFD3: { GPSLatitudeRef: 'S' } });
    expect((await prepare(await photo.jpeg().toBuffer())).tags).toEqual([]);
  });

  it.each(['jpeg', 'png', 'webp', 'gif', 'tiff', 'avif'] as const)(
    'finds none in a bare %s',
    async (format) => {
      expect((await prepare(await plain().toFormat(format).toBuffer())).tags).toEqual([]);
    },
  );
});
