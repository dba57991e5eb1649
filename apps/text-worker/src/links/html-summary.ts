import { setImmediate as nextTurn } from 'node:timers/promises';
import type { UnreadCause } from '@cis/contracts/core';
import { isDecoration } from '@cis/markup';
import { type Handler, Parser } from 'htmlparser2';

export interface PageSummary {
  title?: string;
  description?: string;
  excerpt?: string;
  /** Why this is not all that a visitor would see. */
  unread?: UnreadCause;
  /** The page sends a browser on to this address, which may be relative. */
  refreshUrl?: string;
}

const TITLE_CHARACTERS = 300;
const DESCRIPTION_CHARACTERS = 600;
const EXCERPT_CHARACTERS = 1500;
/** A page with less text than this says little beside its pictures, or beside what its scripts would build. */
const LITTLE_TEXT = 200;
/** Less than this outside the main text is a copyright line or a menu. */
const LEAST_OTHER_TEXT = 40;
const MAX_URL_CHARACTERS = 8192;
/** Only this much is parsed between two looks at the nesting and the signal. */
const SLICE_CHARACTERS = 16_384;
/** The parser's work on each tag grows with the nesting. Browsers stop nesting at 512. */
const MAX_DEPTH = 1024;

const words = (list: string) => new Set(list.split(' '));
const NOT_PROSE = words('script style noscript template svg iframe title nav select button');
const BESIDE_THE_TEXT = words('footer aside');
const PLAYERS = words('video audio iframe frame embed object canvas');
const INLINE = words('a abbr b cite code em font i mark q s small span strong sub sup time u wbr');

function tidy(text: string | undefined, characters: number): string | undefined {
  const line = text?.replace(/\s+/g, ' ').trim();
  if (!line) return undefined;
  if (line.length <= characters) return line;
  return `${line.slice(0, characters).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Adds to a text until it is longer than any excerpt. */
function extended(text: string, more: string): string {
  if (text.length > EXCERPT_CHARACTERS + 2) return text;
  const spaced = more.replace(/\s+/g, ' ');
  return text + (text.endsWith(' ') ? spaced.trimStart() : spaced);
}

const wasCut = (text: string | undefined, characters: number) =>
  text?.endsWith('…') === true && text.length >= characters;

export function summarizeText(text: string): PageSummary {
  const start = text.trimStart();
  const excerpt = tidy(start.slice(0, SLICE_CHARACTERS), EXCERPT_CHARACTERS);
  const isCut = wasCut(excerpt, EXCERPT_CHARACTERS) || /\S/.test(start.slice(SLICE_CHARACTERS));
  return { excerpt, unread: isCut ? 'text_limit' : undefined };
}

function refreshUrlIn(content = ''): string | undefined {
  return /^\s{0,9}[\d.]{1,9}\s{0,9}[;,]\s{0,9}(?:url\s{0,9}=\s{0,9})?["']?([^"']{1,8192})/i
    .exec(content.slice(0, MAX_URL_CHARACTERS))?.[1]
    ?.trim();
}

class SummaryCollector implements Partial<Handler> {
  private readonly openElements: {
    isHidden: boolean;
    isAside: boolean;
    isMain: boolean;
    isTitle: boolean;
  }[] = [];
  /** The kinds of element that show more than their text. A `photo` is a picture that is no mere decoration. */
  private readonly has = new Set<'script' | 'password' | 'player' | 'picture' | 'photo'>();
  private refreshUrl: string | undefined;
  private readonly meta = new Map<string, string>();
  private title = '';
  private bodyText = '';
  private mainText = '';
  private asideText = '';

  get depth(): number {
    return this.openElements.length;
  }

  onopentag(name: string, attributes: Partial<Record<string, string>>): void {
    const key = (attributes.property ?? attributes.name)?.toLowerCase();
    if (name === 'meta' && key && attributes.content?.trim() && !this.meta.has(key)) {
      this.meta.set(key, attributes.content);
    }
    if (name === 'meta' && attributes['http-equiv']?.toLowerCase() === 'refresh')
      this.refreshUrl ??= refreshUrlIn(attributes.content);
    if (name === 'script' && !attributes.type?.includes('json')) this.has.add('script');
    if (name === 'input' && attributes.type?.toLowerCase() === 'password') this.has.add('password');
    if (name === 'img' || name === 'svg') this.has.add('picture');
    if (PLAYERS.has(name)) this.has.add('player');
    const { isHidden = false, isAside = false, isMain = false } = this.openElements.at(-1) ?? {};
    if (name === 'img' && !isHidden && !isAside && !isDecoration(attributes)) this.has.add('photo');
    this.separateAt(name);
    // An article's header holds menus and the title again, but a page's own header may be all that it says.
    const isFurniture = BESIDE_THE_TEXT.has(name) || (isMain && name === 'header');
    this.openElements.push({
      isHidden: isHidden || NOT_PROSE.has(name),
      isAside: isAside || isFurniture || attributes.hidden !== undefined,
      isMain: isMain || name === 'main' || name === 'article' || attributes.role === 'main',
      isTitle: name === 'title' && !isHidden && !this.title,
    });
  }

  ontext(text: string): void {
    const element = this.openElements.at(-1);
    if (element?.isTitle) this.title = extended(this.title, text);
    if (element?.isHidden) return;
    if (element?.isAside) this.asideText = extended(this.asideText, text);
    else if (element?.isMain) this.mainText = extended(this.mainText, text);
    else this.bodyText = extended(this.bodyText, text);
  }

  onclosetag(name: string): void {
    this.separateAt(name);
    this.openElements.pop();
  }

  summary(): PageSummary {
    const shared = (key: string) => this.meta.get(`og:${key}`) ?? this.meta.get(`twitter:${key}`);
    const [first = '', ...others] = [this.mainText, this.bodyText, this.asideText]
      .map((text) => text.trim())
      .filter(Boolean);
    const text = [first, ...others.filter(({ length }) => length >= LEAST_OTHER_TEXT)].join(' ');
    const summary = {
      title: tidy(shared('title') ?? this.title, TITLE_CHARACTERS),
      description: tidy(shared('description') ?? this.meta.get('description'), DESCRIPTION_CHARACTERS),
      excerpt: tidy(text, EXCERPT_CHARACTERS),
    };
    return { ...summary, unread: this.unreadBeside(summary), refreshUrl: this.refreshUrl };
  }

  private unreadBeside({ title, description, excerpt = '' }: PageSummary): UnreadCause | undefined {
    const { has } = this;
    const saysLittle = excerpt.length < LITTLE_TEXT;
    if (has.has('password')) return 'login';
    if (saysLittle && has.has('script')) return 'script';
    if (has.has('player') || (saysLittle && has.has('picture'))) return 'embedded_file';
    if (!excerpt) return 'preview_only';
    const isCut =
      wasCut(title, TITLE_CHARACTERS) ||
      wasCut(description, DESCRIPTION_CHARACTERS) ||
      wasCut(excerpt, EXCERPT_CHARACTERS);
    if (isCut) return 'text_limit';
    return has.has('photo') ? 'remote_picture' : undefined;
  }

  private separateAt(name: string): void {
    if (!INLINE.has(name)) this.ontext(' ');
  }
}

/** Reads markup alone: no script runs, and nothing that the page names is fetched. */
export async function summarizeHtml(html: string, signal: AbortSignal): Promise<PageSummary> {
  const collector = new SummaryCollector();
  const parser = new Parser(collector);
  for (let start = 0; start < html.length && collector.depth <= MAX_DEPTH; start += SLICE_CHARACTERS) {
    await nextTurn();
    signal.throwIfAborted();
    parser.write(html.slice(start, start + SLICE_CHARACTERS));
  }
  const isTooDeep = collector.depth > MAX_DEPTH;
  parser.end();
  return { ...collector.summary(), ...(isTooDeep && { unread: 'nesting_limit' }) };
}
