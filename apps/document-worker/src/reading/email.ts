import PostalMime, { decodeWords } from 'postal-mime';
import type { Findings, ReadInner } from './findings';
import { readWebPage } from './web-page';

const SHOWN_HEADERS = new Set([
  'from',
  'to',
  'cc',
  'bcc',
  'reply-to',
  'date',
  'subject',
  'comments',
  'keywords',
]);
const HEADER_LINE = /^(?:[\w-]{1,78}:|[ \t])/;
/** A letter may begin with "From:" and "To:" too, and is better read as it was typed. */
const MAIL_HEADER =
  /^(?:mime-version|content-type|content-transfer-encoding|message-id|received|return-path):/im;

/** MHTML holds a page's pictures as parts, under the addresses that they had. */
const PART_ADDRESS = /(?<=^content-location: ?)\S{1,8192}/gim;

/** A saved web page in one file, MHTML, has the same form. */
export function isEmail(start: string): boolean {
  const [head = ''] = start.split(/\r?\n\r?\n/, 1);
  // The last line may be cut short.
  return (
    MAIL_HEADER.test(head) &&
    head
      .split('\n')
      .slice(0, -1)
      .every((line) => HEADER_LINE.test(line))
  );
}

export async function readEmail(bytes: Buffer, findings: Findings, readInner: ReadInner): Promise<void> {
  const {
    headers,
    text = '',
    html,
    attachments,
  } = await PostalMime.parse(bytes, { forceRfc822Attachments: true });
  for (const { key, originalKey, value } of headers) {
    if (SHOWN_HEADERS.has(key)) findings.write(`${originalKey}: ${decodeWords(value)}\n`);
  }
  // The two versions of a body need not say the same.
  findings.write(`${text}\n`);
  if (html)
    await readWebPage(html, findings, readInner, new Set(bytes.toString('latin1').match(PART_ADDRESS)));
  for (const { filename, mimeType, content } of attachments) {
    if (mimeType === 'text/css') continue;
    const load = () => (typeof content === 'string' ? Buffer.from(content) : new Uint8Array(content));
    await readInner(`Attachment ${filename ?? ''}`.trim(), load);
  }
}
