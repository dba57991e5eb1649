import { buffer } from 'node:stream/consumers';
import { CisError } from '@cis/contracts/core';
import { Parser } from 'htmlparser2';
import { type Entry, fromBufferPromise, type ZipFile } from 'yauzl';
import type { ReadingLimits } from './findings';

export type Attributes = Partial<Record<string, string>>;

/** Elements are named without their prefix, which each writer chooses freely. Attributes keep theirs. */
export interface XmlVisitor {
  open?(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
  /** Once this returns true, the rest of the part is not inflated. */
  isDone?(): boolean;
}

/** The parser's time for a tag grows with its depth. Office's own files stay far below this. */
const MAX_XML_DEPTH = 1000;

const localName = (name: string) => name.slice(name.indexOf(':') + 1);

/** What is left of a document's limits. An archive shares this with those inside it. */
export type ArchiveBudget = Pick<ReadingLimits, 'archiveEntries' | 'inflatedBytes'>;

/** Reads a ZIP file's entries on demand, against one budget of inflated bytes. Names ignore case. */
export class Archive {
  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
    private readonly budget: ArchiveBudget,
  ) {}

  static async open(bytes: Buffer, budget: ArchiveBudget): Promise<Archive> {
    const zip = await fromBufferPromise(bytes, { autoClose: false });
    budget.archiveEntries -= zip.entryCount;
    if (budget.archiveEntries < 0) {
      throw new CisError('document_too_large', { qualifier: 'entries' });
    }
    const entries = new Map<string, Entry>();
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
    return new Archive(zip, entries, budget);
  }

  /** Returns the names of the entries that are files, as they are written. */
  files(): string[] {
    return [...this.entries.values()].flatMap(({ fileName }) => (fileName.endsWith('/') ? [] : fileName));
  }

  /** Of two entries with one name, only the last can be read. */
  get hidesEntries(): boolean {
    return this.entries.size < this.zip.entryCount;
  }

  /** Those of the archive and of its entries. */
  comments(): string[] {
    return [this.zip.comment, ...[...this.entries.values()].map(({ comment }) => comment)].filter(Boolean);
  }

  has(name: string): boolean {
    return this.entries.has(name.toLowerCase());
  }

  bytes(name: string): Promise<Buffer> {
    return buffer(this.inflate(name));
  }

  /** The parser knows no DTD, so it expands no declared entity and opens no other file. */
  async visitXml(name: string, visitor: XmlVisitor): Promise<void> {
    let depth = 0;
    const parser = new Parser(
      {
        onopentag(element, attributes) {
          if (++depth > MAX_XML_DEPTH) throw new CisError('document_too_large', { qualifier: 'depth' });
          visitor.open?.(localName(element), attributes);
        },
        ontext: (text) => visitor.text?.(text),
        onclosetag(element) {
          depth--;
          visitor.close?.(localName(element));
        },
      },
      { xmlMode: true },
    );
    const decoder = new TextDecoder();
    for await (const chunk of this.inflate(name)) {
      parser.write(decoder.decode(chunk, { stream: true }));
      if (visitor.isDone?.()) return;
    }
    parser.end();
  }

  /** Lists every element of a part. Use it only for a small one, such as an index. */
  async elements(name: string): Promise<{ name: string; attributes: Attributes }[]> {
    const elements: { name: string; attributes: Attributes }[] = [];
    await this.visitXml(name, {
      open: (element, attributes) => elements.push({ name: element, attributes }),
    });
    return elements;
  }

  private async *inflate(name: string): AsyncGenerator<Buffer> {
    const entry = this.entries.get(name.toLowerCase());
    if (!entry) throw new CisError('document_corrupt');
    if (entry.isEncrypted()) throw new CisError('document_locked', { qualifier: 'zip' });
    for await (const chunk of (await this.zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      this.budget.inflatedBytes -= chunk.length;
      if (this.budget.inflatedBytes < 0)
        throw new CisError('document_too_large', { qualifier: 'inflated_bytes' });
      yield chunk;
    }
  }
}
