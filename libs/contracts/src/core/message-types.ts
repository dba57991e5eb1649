import type { Message } from '../request/conversation';
import { ATTACHMENT_TYPES, type AttachmentType, isAttachmentType } from './vocabulary';

const names = (type: AttachmentType | 'text', list: string) =>
  list.split(' ').map((name) => [name, type] as const);

/** What the WhatsApp gateways call each type, in lower case and without a closing `Message`. */
const GATEWAY_TYPES = new Map([
  ...ATTACHMENT_TYPES.map((type) => [type, type] as const),
  ...names('text', 'text chat conversation extendedtext'),
  ...names('audio', 'ptt voice voicenote'),
  ...names('image', 'photo picture'),
  ...names('sticker', 'lottiesticker animatedsticker'),
  ...names('video', 'ptv videonote'),
  ...names('document', 'file documentwithcaption'),
]);

/** A gateway gives these types to a message whose content it could not hand over. */
const WITHHELD_TYPE = /^(?:ciphertext|unknown|unsupported|viewonce.{0,40})$/;
const MAX_NAME_LENGTH = 64;

const plainName = (type: string) =>
  type
    .slice(0, MAX_NAME_LENGTH)
    .toLowerCase()
    .replace(/[\s_-]/g, '')
    .replace(/message$/, '');

export function knownTypeOf(type: string): AttachmentType | 'text' | undefined {
  return type === 'text' || isAttachmentType(type) ? type : GATEWAY_TYPES.get(plainName(type));
}

/** The document reader goes by content, so it takes whatever the MIME type leaves open. */
export function typeOfFile({ mime_type }: Pick<Message, 'mime_type'>): AttachmentType {
  const family = mime_type?.split('/', 1)[0]?.trim().toLowerCase();
  return family === 'audio' || family === 'image' || family === 'video' ? family : 'document';
}

/** Says whether a message shows that it had a file or other content beside its text, whatever its type. */
export function hasAttachment({ type, media_url, file_name, mime_type }: Message): boolean {
  if (media_url ?? file_name) return true;
  const known = knownTypeOf(type);
  return known ? known !== 'text' : Boolean(mime_type) || WITHHELD_TYPE.test(plainName(type));
}
