import { maskIdentifiers, MASKS } from '@cis/privacy';
import { parse } from 'tldts';
import type { Phrases } from './phrases';

const REST_OF_LINK = String.raw`[^\s<>"«»“”]*[^\s<>"«»“”.,;:!?')\]]`;
const WITH_SCHEME = new RegExp(
  String.raw`(?:[a-z][a-z\d+.-]{0,20}://|\b(?:javascript|data|mailto|tel|sms):|\bwww\.)${REST_OF_LINK}`,
  'giu',
);
// Mail and chat apps make a link of a bare host too.
const BARE_HOST = new RegExp(
  String.raw`(?<![\p{L}\p{N}-])((?:[\p{L}\p{N}-]{1,63}\.){1,8}[\p{L}\p{N}-]{1,63})(?::\d{1,5})?(?:[/?#]${REST_OF_LINK})?`,
  'gu',
);

function isHost(text: string): boolean {
  const { isIcann, isIp } = parse(text);
  return isIcann === true || isIp === true;
}

/** A model's text without identifiers or live links, whatever the privacy mode: a report travels further than a prompt. */
export function safeProse(text: string, phrases: Phrases): string {
  const unlinked = maskIdentifiers(text.toWellFormed().replace(WITH_SCHEME, phrases.link)).replace(
    BARE_HOST,
    (match, host: string) => (isHost(host) ? phrases.link : match),
  );
  return (Object.keys(MASKS) as (keyof typeof MASKS)[])
    .reduce((prose, kind) => prose.replaceAll(MASKS[kind], phrases[kind]), unlinked)
    .trim();
}
