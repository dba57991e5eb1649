import { unescape } from 'node:querystring';

const VOLATILE_NAMES = new Set([
  ...['sig', 'signature', 'exp', 'expires', 'expiry', 'se'],
  ...['token', 'access_token', 'auth', 'authorization', 'policy', 'key-pair-id'],
]);
const VOLATILE_PREFIX = /^x-(amz|goog)-/;
const URL_PARTS =
  /^(?<scheme>[^:/?#]+:\/\/)(?<userinfo>[^/?#]*@)?(?<host>[^/?#]*)(?<path>[^?#]*)(?:\?(?<query>[^#]*))?/;

/** Whether a query parameter changes each time a URL is signed. Takes its decoded, lower-case name. */
export function isVolatileParameter(name: string): boolean {
  return VOLATILE_NAMES.has(name) || VOLATILE_PREFIX.test(name);
}

function identifiesTheObject(queryPart: string): boolean {
  const [name = ''] = queryPart.split('=', 1);
  return queryPart !== '' && !isVolatileParameter(unescape(name).toLowerCase());
}

/** Works on the text: a URL parser would re-encode it in ways that other languages do not. */
export function projectMediaUrl(url: string): string {
  const parts = URL_PARTS.exec(url)?.groups;
  if (!parts) return url;
  const { scheme = '', userinfo = '', host = '', path = '', query = '' } = parts;
  const keptQuery = query.split('&').filter(identifiesTheObject).join('&');
  return scheme.toLowerCase() + userinfo + host.toLowerCase() + path + (keptQuery && `?${keptQuery}`);
}
