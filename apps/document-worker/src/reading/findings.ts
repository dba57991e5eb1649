import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { MediaIssue } from '@cis/contracts';
import { boundedTags, CisError, type UnreadCause } from '@cis/contracts/core';

export interface ReadingLimits {
  characters: number;
  pages: number;
  /** After this long no further page of a PDF is begun, so that a slow file yields its start. */
  pagesDurationMs: number;
  pictures: number;
  imagePixels: number;
  archiveEntries: number;
  inflatedBytes: number;
}

export interface ReadingJob {
  path: string;
  /** Pictures are written here. The caller removes the folder. */
  directory: string;
  limits: ReadingLimits;
}

export interface Picture {
  path: string;
  /** An `image` is the whole file: a photo that was sent as a document. */
  kind: 'image' | 'document_image' | 'document_page';
  /** In a PDF this is the page, and in any other document the picture's position. Both count from 0. */
  index: number;
}

export interface DocumentContent {
  text: string;
  pictures: Picture[];
  issues: MediaIssue[];
  unread?: UnreadCause[];
  /** Its properties, and those of the files inside it. They alone do not make a document one that was read. */
  tags?: string[];
  /** There is an issue, or something unread. */
  truncated: boolean;
}

/** Reads a file that is inside another, by its own content. If it cannot be read, that is an issue. */
export type ReadInner = (heading: string, load: () => Promise<Uint8Array> | Uint8Array) => Promise<void>;

/** No projection shortens the list of issues, so a file with thousands of broken parts must not fill it. */
const MAX_ISSUES = 20;

/** Parsers report a damaged file by errors of any class. A failed system call is our own fault. */
export function asDocumentError(error: unknown): CisError {
  const isOurs = error instanceof CisError || (Error.isError(error) && 'syscall' in error);
  return isOurs ? CisError.from(error) : new CisError('document_corrupt', { cause: error });
}

/**
 * Collects what has been read of a document so far. It enforces the limits on text and pictures, and notes
 * every cut.
 */
export class Findings {
  private text = '';
  private pendingSpace = '';
  private pendingHeading = '';
  private readonly unread = new Set<UnreadCause>();
  private readonly pictures = new Map<string, Picture>();
  private readonly issues: MediaIssue[] = [];
  private readonly tags: [string, unknown][] = [];

  constructor(private readonly job: ReadingJob) {}

  get textLength(): number {
    return this.text.length;
  }

  get wantsText(): boolean {
    return !this.unread.has('text_limit');
  }

  /** Stays true at the limit until something is left out, since one more picture would have to be marked. */
  get wantsPictures(): boolean {
    return !this.unread.has('picture_limit');
  }

  /** A run of white space or control characters becomes one space or line break, so layout uses up no limit. */
  write(text: string): void {
    for (const [, space, word = ''] of text.matchAll(/([\s\p{Cc}]{1,4096})|([^\s\p{Cc}]{1,4096})/gu)) {
      if (!this.wantsText) return;
      if (space) this.pendingSpace = this.pendingSpace === '\n' || /[\r\n\f]/.test(space) ? '\n' : ' ';
      else this.append(word);
    }
  }

  /** The heading is written only if text follows it. */
  startSection(heading: string): void {
    this.pendingHeading = `[${heading}]\n`;
    this.pendingSpace = '\n';
  }

  /** A part that cannot be read becomes an issue, and costs nothing else. */
  async readPart(read: () => Promise<void> | void, index?: number): Promise<void> {
    try {
      await read();
    } catch (error) {
      this.addIssue(asDocumentError(error), index);
    }
  }

  /** A picture that repeats, such as a logo, is kept once. */
  async addPicture(
    bytes: Uint8Array,
    kind: Picture['kind'] = 'document_image',
    index = this.pictures.size,
  ): Promise<void> {
    const digest = createHash('sha256').update(bytes).digest('hex');
    if (this.pictures.has(digest)) return;
    if (this.pictures.size >= this.job.limits.pictures) {
      this.markUnread('picture_limit');
      return;
    }
    const path = join(this.job.directory, `picture-${this.pictures.size}`);
    await writeFile(path, bytes);
    this.pictures.set(digest, { path, kind, index });
  }

  addTag(name: string, value: unknown): void {
    this.tags.push([name, value]);
  }

  markUnread(cause: UnreadCause): void {
    this.unread.add(cause);
  }

  addIssue(error: CisError, index?: number): void {
    if (this.issues.length < MAX_ISSUES) this.issues.push({ error_code: error.wireCode, frame_index: index });
  }

  content(): DocumentContent {
    const { text, issues } = this;
    const unread = [...this.unread];
    const tags = boundedTags(this.tags);
    const truncated = issues.length + unread.length > 0;
    return {
      text,
      pictures: [...this.pictures.values()],
      issues,
      ...(unread.length > 0 && { unread }),
      ...(tags.length > 0 && { tags }),
      truncated,
    };
  }

  private append(word: string): void {
    const { characters } = this.job.limits;
    this.text += (this.text ? this.pendingSpace : '') + this.pendingHeading + word;
    this.pendingSpace = '';
    this.pendingHeading = '';
    if (this.text.length <= characters) return;
    this.text = this.text.slice(0, characters).replace(/[\ud800-\udbff]$/, '');
    this.markUnread('text_limit');
  }
}
