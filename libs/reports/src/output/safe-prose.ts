import { maskIdentifiers, MASKS } from '@cis/privacy';
import { parse } from 'tldts';
import { UNSAVED_CONTACT } from '../conversation/unsaved-contacts';
import type { Phrases } from './phrases';
import { capitalized } from './words';

// Web servers take no longer link. What would be left of one is plain text.
const REST_OF_LINK = String.raw`[^\s<>"«»“”]{0,8192}[^\s<>"«»“”.,;:!?')\]]`;
const WITH_SCHEME = new RegExp(
  String.raw`(?:[a-z][a-z\d+.-]{0,20}://|\b(?:javascript:|mailto:|data:(?=[a-z]{1,127}/))|\bwww\.)${REST_OF_LINK}`,
  'giu',
);
const AFTER_HOST = String.raw`(?::\d{1,5})?(?:[/?#]${REST_OF_LINK})?`;
const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
// Mail and chat apps make a link of a bare address or host name too.
const BARE_ADDRESS = new RegExp(String.raw`(?<![\d.])${OCTET}(?:\.${OCTET}){3}(?!\.?\d)${AFTER_HOST}`, 'gu');
const BARE_HOST = new RegExp(
  String.raw`(?<![\p{L}\p{N}-])((?:[\p{L}\p{N}-]{1,63}\.){1,8}[\p{L}\p{N}-]{1,63})${AFTER_HOST}`,
  'gu',
);
const UNSAVED = new RegExp(UNSAVED_CONTACT, 'gi');

/** A model's text without identifiers or live links, whatever the privacy mode: a report travels further than a prompt. */
export function safeProse(text: string, phrases: Phrases): string {
  const unlinked = text.toWellFormed().replace(WITH_SCHEME, phrases.link).replace(BARE_ADDRESS, phrases.link);
  // Host names come after masking, because an e-mail address ends in one.
  const masked = maskIdentifiers(unlinked).replace(BARE_HOST, (match, host: string) =>
    parse(host).isIcann ? phrases.link : match,
  );
  return (Object.keys(MASKS) as (keyof typeof MASKS)[])
    .reduce((prose, kind) => prose.replaceAll(MASKS[kind], phrases[kind]), masked)
    .replace(UNSAVED, (label) =>
      label.startsWith('U') ? capitalized(phrases.unsavedContact) : phrases.unsavedContact,
    )
    .trim();
}
