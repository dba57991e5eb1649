import { CisError } from '@cis/contracts/core';
import { isDecoration } from '@cis/markup';
import { type Handler, Parser } from 'htmlparser2';
import type { Attributes } from './archive';
import type { Findings, ReadInner } from './findings';
import { attributeOf, isRemote, labelled } from './markup';

/** The parser's work on each tag grows with the nesting. Browsers stop nesting at 512. */
const MAX_DEPTH = 1024;
/** A page with a script and less text than this is probably built by that script. */
const LEAST_CHARACTERS_BESIDE_SCRIPT = 200;
const DATA_URL_START = /data:[\w.+/;=-]{0,200};base64,/gi;

const words = (list: string) => new Set(list.split(' '));
const CODE = words('script style');
const INLINE = words('a abbr b cite code em font i mark q s small span strong sub sup time tspan u wbr');
const DRAWN = words('path polygon polyline line circle ellipse canvas');
const EMBEDDED = words('iframe frame object embed video audio');
const DESCRIBING = /^(?:og:|twitter:)?(?:title|description|keywords|author)$/i;
/** Programs leave markup and settings in comments, and people leave words. */
const isProse = (comment: string) => !/[<>{}=]/.test(comment) && /\p{L} \p{L}/u.test(comment);

/** Finds the files that a page or its style sheet holds as base64. */
function* filesIn(text: string): Generator<Buffer> {
  for (const { index, 0: start } of text.matchAll(DATA_URL_START)) {
    const rest = text.slice(index + start.length);
    yield Buffer.from(rest.slice(0, rest.search(/["')]|$/)), 'base64');
  }
}

class PageWriter implements Partial<Handler> {
  readonly files: Buffer[] = [];
  readonly comments = new Set<string>();
  hasScript = false;
  private readonly open: string[] = [];
  private code = '';

  constructor(
    private readonly findings: Findings,
    private readonly heldAddresses: ReadonlySet<string>,
  ) {}

  onopentag(name: string, attributes: Attributes): void {
    const { findings } = this;
    if (this.open.push(name) > MAX_DEPTH) throw new CisError('document_too_large', { qualifier: 'depth' });
    this.separateAt(name);
    this.hasScript ||= name === 'script';
    if (DRAWN.has(name)) findings.markUnread('drawing');
    if (EMBEDDED.has(name)) findings.markUnread('embedded_file');
    for (const value of Object.values(attributes))
      for (const file of filesIn(value ?? '')) this.files.push(file);

    const href = attributeOf(attributes, 'href');
    const source = attributes.src ?? attributes.srcset ?? href ?? '';
    const isMissing = isRemote(source) && !this.heldAddresses.has(source);
    if ((name === 'img' || name === 'image') && isMissing && !isDecoration(attributes))
      findings.markUnread('remote_picture');
    if (
      name === 'meta' &&
      /^refresh$/i.test(attributes['http-equiv'] ?? '') &&
      /[;,]/.test(attributes.content ?? '')
    )
      findings.markUnread('redirect');
    const key = attributes.name ?? attributes.property ?? '';
    if (name === 'meta' && DESCRIBING.test(key)) findings.addTag(key, attributes.content);

    const labels = [
      labelled('picture', attributes.alt),
      labelled('note', attributes.title),
      name === 'a' && /^https?:/i.test(href ?? '') && labelled('link', href),
      name === 'input' && attributes.type !== 'hidden' && labelled('field', attributes.value),
    ];
    findings.write(labels.filter(Boolean).join(''));
  }

  ontext(text: string): void {
    if (CODE.has(this.open.at(-1) ?? '')) this.code += text;
    else this.findings.write(text.replace(/[\r\n]/g, ' '));
  }

  oncomment(comment: string): void {
    if (isProse(comment)) this.comments.add(comment);
  }

  onclosetag(name: string): void {
    this.open.pop();
    this.separateAt(name);
    // Fonts and icons are stored in style sheets too, so these are marked and not described.
    if (/data:image\//i.test(this.code)) this.findings.markUnread('encoded_section');
    this.code = '';
  }

  private separateAt(name: string): void {
    if (!INLINE.has(name)) this.findings.write(name === 'td' || name === 'th' ? ' ' : '\n');
  }
}

export const isWebPage = (start: string): boolean =>
  start.trimStart().startsWith('<') &&
  /<(?:!doctype html|html|head|body|svg|div|p|meta|style|table)[\s>]/i.test(start);

/** Reads HTML or SVG. No script runs, and nothing that it names is fetched. The file holds what `heldAddresses` name. */
export async function readWebPage(
  markup: string,
  findings: Findings,
  readInner: ReadInner,
  heldAddresses: ReadonlySet<string> = new Set(),
): Promise<void> {
  const before = findings.textLength;
  const writer = new PageWriter(findings, heldAddresses);
  new Parser(writer, { recognizeSelfClosing: true, recognizeCDATA: true }).end(markup);
  if (writer.hasScript && findings.textLength - before < LEAST_CHARACTERS_BESIDE_SCRIPT)
    findings.markUnread('script');
  for (const comment of writer.comments) findings.write(`\n[comment: ${comment}]\n`);
  for (const file of writer.files) await readInner('Embedded file', () => file);
}
