// Each pattern may start only where a word does, so a long word is scanned once and not once a letter.
const LOCAL_PART = String.raw`(?<![\p{L}\p{N}._+-])[\p{L}\p{N}._+-]+`;
const AT = '(?:[@＠]|%40)';
const LABEL = String.raw`[\p{L}\p{N}-]{1,63}`;
const PROVIDER = '(?:gmail|hotmail|outlook|yahoo|icloud|protonmail)';

const JID = String.raw`${LOCAL_PART}(?::\d{1,3})?${AT}(c\.us|s\.whatsapp\.net|g\.us|lid|newsletter|broadcast)(?![\p{L}\p{N}])`;
// "amig@s.Vamos" is inclusive Spanish with a missing space.
const EMAIL = String.raw`${LOCAL_PART}${AT}(?!s\.\p{L}{1,63}(?![\p{L}.]))(?:${LABEL}\.){1,8}\p{L}{2,24}`;
// Spaced, dictated or cut short, an address is still plain to see when it names a large provider.
const LOOSE_EMAIL = String.raw`${LOCAL_PART}(?: ?${AT} ?| arroba | ?[(\[]at[)\]] ?)${PROVIDER}\b(?:(?:\.| \. | punto | ponto | dot )(?:com|es|ar|br|mx)\b){0,2}`;

const ADDRESS = new RegExp(`${JID}|${EMAIL}|${LOOSE_EMAIL}`, 'giu');
const MAY_HOLD_ADDRESS = /[@＠]|%40|arroba|at[)\]]/i;
const PHONE_SERVERS = ['c.us', 's.whatsapp.net'];

export function replaceAddresses(
  text: string,
  masks: Record<'phone' | 'email' | 'whatsAppId', string>,
): string {
  if (!MAY_HOLD_ADDRESS.test(text)) return text;
  return text.replace(ADDRESS, (_address, server?: string) => {
    if (server === undefined) return masks.email;
    return PHONE_SERVERS.includes(server.toLowerCase()) ? masks.phone : masks.whatsAppId;
  });
}
