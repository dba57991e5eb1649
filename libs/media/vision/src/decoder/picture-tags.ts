import { boundedTags } from '@cis/contracts/core';
import type { Metadata } from 'sharp';
import type { ImageFormat } from '../image-format';
import { jpegSegmentsOf } from './jpeg-segments';

type Tag = [name: string, value: unknown];

/** The EXIF, IPTC and XMP fields that people fill in. Those for the place, the time and the device are not among them. */
const WRITTEN =
  /^(?:ImageDescription|ImageTitle|DocumentName|(?:User)?Comments?|XP\w+|Artist|Copyright|Caption\/Abstract|Headline|Keywords|Object Name|By-line|Special Instructions|title|description|subject|creator|rights|Instructions|AltTextAccessibility|ExtDescrAccessibility)$/i;
/** A PNG's texts have free names, so here it is the programs' own that are known. The library may add the header's fields. */
const TECHNICAL_IN_PNG =
  /^(?:software|creation time|date:|exif:|icc|raw profile|xml:|png:|jpeg:|(?:image (?:width|height)|bit depth|color type|compression|filter|interlace|pixels? (?:per )?units?(?: [xy])?|modification time)$)/i;
/** WhatsApp keeps these in a sticker's EXIF as JSON, and shows them when the sticker is tapped. */
const OF_STICKER = /"(sticker-pack-(?:name|publisher)|accessibility-text)"\s?:\s?"([^"]{1,8192})"/g;
const USER_COMMENT_HEADER_BYTES = 8;

const [GIF_EXTENSION, GIF_IMAGE, GIF_COMMENT] = [0x21, 0x2c, 0xfe];

/** No library gives these. Each block of a GIF ends in a chain of pieces that state their own length. */
function gifComments(bytes: Buffer): Buffer[] {
  const paletteBytes = (flags = 0) => (flags & 0x80 ? 6 << (flags & 7) : 0);
  const comments: Buffer[] = [];
  let at = 13 + paletteBytes(bytes[10]);
  while (bytes[at] === GIF_EXTENSION || bytes[at] === GIF_IMAGE) {
    const isComment = bytes[at] === GIF_EXTENSION && bytes[at + 1] === GIF_COMMENT;
    const pieces: Buffer[] = [];
    at += bytes[at] === GIF_IMAGE ? 11 + paletteBytes(bytes[at + 9]) : 2;
    for (let length; (length = bytes[at++]); at += length)
      if (isComment) pieces.push(bytes.subarray(at, at + length));
    if (isComment) comments.push(Buffer.concat(pieces));
  }
  return comments;
}

/** The library gives this field's bytes, which start with the name of their encoding. */
function userComment(value: number[]): string {
  const bytes = Buffer.from(value);
  const text = bytes.subarray(USER_COMMENT_HEADER_BYTES);
  if (!bytes.toString('latin1').startsWith('UNICODE')) return text.toString();
  return new TextDecoder(text[0] === 0 ? 'utf-16be' : 'utf-16le').decode(text);
}

async function standardTags(bytes: Buffer): Promise<Tag[]> {
  const { default: ExifReader } = await import('exifreader');
  const { exif, iptc, xmp, pngText } = await ExifReader.load(bytes, { expanded: true, async: true });
  const entriesOf = (group: object = {}) =>
    Object.entries(group).flatMap(([name, tags]) =>
      ([tags].flat() as { description?: unknown; value?: unknown }[]).map(({ description, value }): Tag => [
        name,
        group === exif && name === 'UserComment' ? userComment(value as number[]) : description,
      ]),
    );
  return [
    ...[exif, iptc, xmp].flatMap((group) => entriesOf(group)).filter(([name]) => WRITTEN.test(name)),
    ...entriesOf(pngText).filter(([name]) => !TECHNICAL_IN_PNG.test(name)),
  ];
}

/** Lists what people wrote into a picture's file. It gives nothing if that part of the file is damaged. */
export async function tagsOfPicture(
  bytes: Buffer,
  format: ImageFormat,
  { exif, iptc, xmp }: Pick<Metadata, 'exif' | 'iptc' | 'xmp'>,
): Promise<string[] | undefined> {
  const comments =
    format === 'jpg' ? jpegSegmentsOf(bytes).comments : format === 'gif' ? gifComments(bytes) : [];
  const ofSticker = [...(exif?.toString().matchAll(OF_STICKER) ?? [])];
  // WhatsApp strips a photo's metadata, and then the library need not even be loaded.
  const isBare = (format === 'jpg' || format === 'gif') && !(exif ?? iptc ?? xmp);
  const standard = isBare
    ? []
    : await standardTags(bytes).catch((error: unknown) =>
        (error as Error).name === 'MetadataMissingError' ? [] : undefined,
      );
  return (
    standard &&
    boundedTags([
      ...standard,
      ...comments.map((comment): Tag => ['Comment', comment.toString()]),
      ...ofSticker.map(([, name = '', value]): Tag => [name, value]),
    ])
  );
}
