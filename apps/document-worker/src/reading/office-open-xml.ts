import { CisError } from '@cis/contracts/core';
import type { Archive, XmlVisitor } from './archive';
import type { Findings } from './findings';
import { masterWriter, OFFICE, officeWriter } from './office-dialect';
import { readProperties } from './properties';
import { type Relationship, relationshipNamedBy, relationshipsOf, targetsOf } from './relationships';
import { loadCellFormats, sheetWriter } from './spreadsheet';

/** A relationship of one of these kinds leads to a part with text of its own, which gets this heading. */
const HEADINGS = new Map([
  ['header', 'Header'],
  ['footer', 'Footer'],
  ['footnotes', 'Footnotes'],
  ['endnotes', 'Endnotes'],
  ['comments', 'Comments'],
  ['threadedComment', 'Comments'],
  ['notesSlide', 'Notes'],
  ['chart', 'Chart'],
  ['chartEx', 'Chart'],
  ['diagramData', 'Diagram'],
  ['drawing', 'Drawing'],
  ['glossaryDocument', 'Building blocks'],
]);

/** These are whole files inside the document, and are not opened. */
const EMBEDDED_FILES = new Set(['oleObject', 'package', 'aFChunk', 'media', 'video', 'audio']);

/** These parts say how things look, repeat what other parts hold, or are read as properties. Office shows no text of theirs. */
const NOT_CONTENT = new RegExp(
  [
    String.raw`\.rels$|^\[content_types\]\.xml$|^docprops/|^docmetadata/|^_xmlsignatures/`,
    String.raw`/(theme|fonts|printersettings|tables|pivottables|persons|tags|ctrlprops|webextensions)/`,
    String.raw`/(styles?(witheffects)?|(web)?settings|fonttable|numbering|people|comments(extended|ids|extensible))\d{0,9}\.xml$`,
    String.raw`/((pres|view|item)props|tablestyles|(comment)?authors|calcchain|sharedstrings|metadata)\d{0,9}\.xml$`,
    String.raw`/(colors|layout|quickstyle|revisioninfo)\d{0,9}\.xml$|/diagrams/drawing`,
  ].join('|'),
);
const PROPERTIES = ['core', 'app', 'custom'].map((name) => `docProps/${name}.xml`);
const MASTER = /\/(slide|notes|handout)(masters|layouts)\/[^/]{1,255}\.xml$/;
/** Custom data mostly holds ids, and a legacy drawing the empty frames of comments. Either can hold text. */
const RARELY_TEXT = /^customxml\/item\d{1,9}\.xml$|\.vml$/;
/** The cells are read by another visitor. */
const AROUND_CELLS = { ...OFFICE, ignored: new Set(['row']) };

const MEDIA_FILE = /(^|\/)media\/[^/]+$/;
/** Office stores a PNG or JPEG beside each of these. */
const ALTERNATE_PICTURE = /\.(svg|wdp)$/i;

function together(visitors: XmlVisitor[]): XmlVisitor {
  return {
    open: (name, attributes) => visitors.forEach((visitor) => visitor.open?.(name, attributes)),
    text: (text) => visitors.forEach((visitor) => visitor.text?.(text)),
    close: (name) => visitors.forEach((visitor) => visitor.close?.(name)),
    isDone: () => visitors.every((visitor) => visitor.isDone?.()),
  };
}

/** Follows the relationships from the main part, so that what is read is what Office would show. */
class PackageReader {
  private readonly accountedFor = new Set<string>();

  constructor(
    private readonly archive: Archive,
    private readonly findings: Findings,
    main: string,
  ) {
    this.accountedFor.add(main.toLowerCase());
  }

  async readWordDocument(main: string): Promise<void> {
    await this.archive.visitXml(main, officeWriter(this.findings));
    await this.readRelatedParts(main);
  }

  async readPresentation(main: string): Promise<void> {
    for (const [index, { part }] of (await this.listed(main, 'sldId')).entries()) {
      await this.readSection(`Slide ${index + 1}`, part);
    }
  }

  async readWorkbook(main: string): Promise<void> {
    const formats = await loadCellFormats(this.archive, main);
    for (const { part, name } of await this.listed(main, 'sheet')) {
      const writers = [sheetWriter(formats, this.findings), officeWriter(this.findings, AROUND_CELLS)];
      await this.readSection(`Sheet ${name}`, part, together(writers));
    }
  }

  /** Accounts for each part that no text has led to. One that is not known makes the document cut. */
  async readRemainingParts(): Promise<void> {
    const { archive, findings } = this;
    for (const name of archive.files().map((file) => file.toLowerCase())) {
      if (this.accountedFor.has(name)) continue;
      if (MEDIA_FILE.test(name)) await this.readPicture(name);
      else if (MASTER.test(name)) await this.readSection('Master', name, masterWriter(findings));
      else if (RARELY_TEXT.test(name)) await findings.readPart(() => this.markIfText(name));
      else if (!NOT_CONTENT.test(name)) findings.markUnread('unknown_part');
    }
  }

  private markIfText(part: string): Promise<void> {
    return this.archive.visitXml(part, {
      text: (text) => {
        if (/\p{L} \p{L}/u.test(text)) this.findings.markUnread('unknown_part');
      },
    });
  }

  /** Lists the slides or sheets in the order shown, which is not the order of their file names. */
  private async listed(main: string, element: string): Promise<{ part: string; name: string }[]> {
    const relationships = await relationshipsOf(this.archive, main);
    return (await this.archive.elements(main)).flatMap(({ name, attributes }) => {
      const target = name === element && relationshipNamedBy(attributes, relationships);
      return target ? { part: target.part, name: attributes.name ?? '' } : [];
    });
  }

  private async readSection(
    heading: string,
    part: string,
    writer: XmlVisitor = officeWriter(this.findings),
  ): Promise<void> {
    this.accountedFor.add(part.toLowerCase());
    await this.findings.readPart(async () => {
      this.findings.startSection(heading);
      await this.archive.visitXml(part, writer);
      await this.readRelatedParts(part);
    });
  }

  private async readRelatedParts(source: string): Promise<void> {
    const { relationships, links, remoteKinds } = await targetsOf(this.archive, source);
    for (const link of links) this.findings.write(`\n[Link] ${link}\n`);
    if (remoteKinds.includes('image')) this.findings.markUnread('remote_picture');
    if (remoteKinds.some((kind) => EMBEDDED_FILES.has(kind)) && !source.includes('/charts/'))
      this.findings.markUnread('embedded_file');
    for (const relationship of relationships) {
      if (!this.accountedFor.has(relationship.part.toLowerCase()))
        await this.readRelatedPart(source, relationship);
    }
  }

  private async readRelatedPart(source: string, { kind, part }: Relationship): Promise<void> {
    const heading = HEADINGS.get(kind);
    if (heading) await this.readSection(heading, part);
    if (kind === 'image') await this.readPicture(part);
    if (!EMBEDDED_FILES.has(kind)) return;
    this.accountedFor.add(part.toLowerCase());
    // A chart repeats the figures of its embedded workbook.
    if (!source.includes('/charts/')) this.findings.markUnread('embedded_file');
  }

  private async readPicture(part: string): Promise<void> {
    this.accountedFor.add(part.toLowerCase());
    if (ALTERNATE_PICTURE.test(part) || !this.findings.wantsPictures) return;
    await this.findings.readPart(async () => this.findings.addPicture(await this.archive.bytes(part)));
  }
}

async function rootElementOf(archive: Archive, part: string): Promise<string | undefined> {
  let root: string | undefined;
  await archive.visitXml(part, { open: (name) => (root ??= name), isDone: () => root !== undefined });
  return root;
}

/** Reads DOCX, XLSX and PPTX, with their template and macro-enabled forms. */
export async function readOfficeOpenXml(archive: Archive, findings: Findings): Promise<void> {
  const main = (await relationshipsOf(archive, '')).find(({ kind }) => kind === 'officeDocument')?.part ?? '';
  const reader = new PackageReader(archive, findings, main);
  const root = main && (await rootElementOf(archive, main));
  if (root === 'document') await reader.readWordDocument(main);
  else if (root === 'presentation') await reader.readPresentation(main);
  else if (root === 'workbook') await reader.readWorkbook(main);
  else throw new CisError('document_unsupported', { qualifier: main.endsWith('.bin') ? 'xlsb' : 'ooxml' });
  await reader.readRemainingParts();
  await readProperties(archive, PROPERTIES, findings);
}
