import { maskIdentifiers, type PrivacyProfile } from '@cis/privacy';

export type Masking = Pick<PrivacyProfile, 'maskIdentifiers'>;

/** Makes a stranger's text fit to be one string of a prompt. */
export type CleanText = (text: string) => string;

// JSON quoting keeps text inside its string, but some servers find their chat template's tokens even there.
const TEMPLATE_TOKEN = /<([|｜][^\s<>]{1,40}|\w{1,40}\||\/?s|[be]os|(?:start|end)_of_\w{1,10})>/g;
const MARKER = /\[( ?(?:MEDIA_\w{1,30}|\/?INST|\/?SYSTEM_PROMPT) ?)\]/gi;

const disarm: CleanText = (text) => text.replace(TEMPLATE_TOKEN, '‹$1›').replace(MARKER, '($1)');

export function textCleaner(masking: Masking): CleanText {
  return masking.maskIdentifiers ? (text) => maskIdentifiers(disarm(text)) : disarm;
}
