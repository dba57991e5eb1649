import { Readable } from 'node:stream';
import { Tokenize } from 'rtf-stream-parser';
import type { Findings } from './findings';

interface Token {
  type: number;
  word?: string;
  param?: number;
  data?: Buffer;
}

/** A group inherits this from the one around it. */
interface Group {
  holds: 'text' | 'nothing' | 'picture' | 'property';
  /** So many characters after each Unicode one stand in for it, for old programs. */
  substitutes: number;
  /** The group has said that a reader may not know it, and has not yet given its name. */
  isOptional?: boolean;
}

const [GROUP_START, GROUP_END, CONTROL] = [0, 1, 2];

const words = (list: string) => new Set(list.split(' '));
/** These say how things look, or repeat a sibling for old programs. */
const NOT_CONTENT = words(
  'fonttbl colortbl expandedcolortbl stylesheet generator listtable listoverridetable revtbl rsidtbl latentstyles ' +
    'themedata colorschememapping datastore xmlnstbl defchp defpap pn pnseclvl wgrffmtfilter panose falt mmathPr ' +
    'bkmkstart bkmkend datafield nonshppict picprop blipuid shprslt sp atnid atnauthor atndate atnref atrfstart atrfend ' +
    'ftnsep ftnsepc aftnsep aftnsepc pgdsctbl pgptbl nesttableprops',
);
const PROPERTIES = words('info userprops');
const OPTIONAL_TEXT = words('fldinst annotation footnote shppict shpinst');
const SEPARATORS = new Map([
  ...[...words('par line row page sect header footer footnote annotation shptxt \n \r')].map(
    (word) => [word, '\n'] as const,
  ),
  ...Object.entries({
    tab: ' ',
    cell: ' | ',
    '~': ' ',
    _: '-',
    emdash: '—',
    endash: '–',
    bullet: '•',
    fldrslt: ' ',
  }),
  ...Object.entries({
    lquote: '‘',
    rquote: '’',
    ldblquote: '“',
    rdblquote: '”',
    '\\': '\\',
    '{': '{',
    '}': '}',
  }),
]);
const MULTIBYTE_PAGES = new Map([
  [932, 'shift_jis'],
  [936, 'gbk'],
  [949, 'euc-kr'],
  [950, 'big5'],
  [65001, 'utf-8'],
]);

class RichTextReader {
  readonly pictures: Buffer[] = [];
  text = '';
  /** Each group of the properties gives a line. */
  properties = '';
  private readonly outer: Group[] = [];
  private group: Group = { holds: 'text', substitutes: 1 };
  private decoder = new TextDecoder('windows-1252');
  private picture: Buffer[] = [];
  private hex = '';
  private toSkip = 0;

  constructor(private readonly findings: Findings) {}

  take({ type, word = '', param, data }: Token): void {
    if (type === GROUP_START) {
      this.outer.push(this.group);
      this.group = { ...this.group, isOptional: false };
    } else if (type === GROUP_END) this.closeGroup();
    else if (type === CONTROL && !data) this.control(word, param);
    else if (data) this.data(data, word === 'bin');
  }

  private closeGroup(): void {
    const closed = this.group;
    this.group = this.outer.pop() ?? closed;
    this.toSkip = 0;
    if (closed.holds === 'property') this.properties += '\n';
    if (closed.holds !== 'picture' || this.group.holds === 'picture') return;
    this.pictures.push(Buffer.concat([...this.picture, Buffer.from(this.hex.replace(/\s/g, ''), 'hex')]));
    [this.picture, this.hex] = [[], ''];
  }

  private control(word: string, param = 0): void {
    const { group } = this;
    if (PROPERTIES.has(word) && group.holds === 'text') group.holds = 'property';
    const isUnknown =
      group.isOptional === true &&
      group.holds !== 'property' &&
      !OPTIONAL_TEXT.has(word) &&
      !NOT_CONTENT.has(word);
    group.isOptional = word === '*';
    if (group.holds === 'nothing') return;
    if (isUnknown) this.findings.markUnread(word === 'objdata' ? 'embedded_file' : 'unknown_part');
    if (isUnknown || NOT_CONTENT.has(word)) group.holds = 'nothing';
    else if (word === 'pict') group.holds = 'picture';
    else if (word === 'uc') group.substitutes = param;
    else if (word === 'ansicpg')
      this.decoder = new TextDecoder(MULTIBYTE_PAGES.get(param) ?? `windows-${param}`);
    else if (word === 'u') {
      this.write(String.fromCharCode(param));
      this.toSkip = group.substitutes;
    } else this.write(SEPARATORS.get(word) ?? '');
  }

  private write(text: string): void {
    if (this.group.holds === 'property') this.properties += text;
    else this.text += text;
  }

  private data(data: Buffer, isBinary: boolean): void {
    const { holds } = this.group;
    if (holds === 'picture' && isBinary) this.picture.push(data);
    else if (holds === 'picture') this.hex += data.toString('latin1');
    else if (holds !== 'nothing')
      this.write(this.decoder.decode(data.subarray(this.toSkip), { stream: true }));
    this.toSkip = Math.max(this.toSkip - data.length, 0);
  }
}

export async function readRichText(bytes: Buffer, findings: Findings): Promise<void> {
  const reader = new RichTextReader(findings);
  for await (const token of Readable.from([bytes]).pipe(new Tokenize())) reader.take(token as Token);
  findings.write(reader.text);
  for (const line of reader.properties.split('\n')) findings.addTag('Property', line);
  for (const picture of reader.pictures) await findings.addPicture(picture);
}
