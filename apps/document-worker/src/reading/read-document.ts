import { readFile } from 'node:fs/promises';
import { CisError, linksIn } from '@cis/contracts/core';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { fileTypeFromBuffer } from 'file-type';
import sniffEncoding from 'html-encoding-sniffer';
import { Archive, type ArchiveBudget } from './archive';
import { isContactCard, readContactCard } from './contact-card';
import { isEmail, readEmail } from './email';
import {
  asDocumentError,
  type DocumentContent,
  Findings,
  type ReadingJob,
  type ReadingLimits,
  type ReadInner,
} from './findings';
import { readOfficeOpenXml } from './office-open-xml';
import { readOpenDocument } from './open-document';
import { decodeText, holdsEncodedText, readPlainText, startOfText } from './plain-text';
import { readRichText } from './rich-text';
import { isWebPage, readWebPage } from './web-page';

const ZIP_SIGNATURE = Buffer.from('PK\x03\x04', 'latin1');
const COMPOUND_FILE_SIGNATURE = Buffer.from('d0cf11e0a1b11ae1', 'hex');
/** Viewers accept a PDF whose header comes anywhere in this many bytes. */
const HEAD_BYTES = 1024;
const LEGACY_OFFICE_STREAMS = { doc: 'WordDocument', ppt: 'PowerPoint Document', xls: 'Workbook' };
/** This allows for a picture on a card in a zip that is attached to an e-mail. */
const MAX_NESTING = 3;
/** Operating systems add these to a folder. */
const FOLDER_NOTES = /(^|\/)(__MACOSX\/|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/;

/** A file with a link and less text than this is sent for its link. */
const LEAST_CHARACTERS_BESIDE_LINK = 200;

function isLittleMoreThanLinks(text: string): boolean {
  const links = linksIn(text);
  return links.length > 0 && text.length - links.join('').length < LEAST_CHARACTERS_BESIDE_LINK;
}

function startsWith(bytes: Buffer, signature: Buffer | string): boolean {
  return bytes.subarray(0, signature.length).equals(Buffer.from(signature));
}

function isPdf(bytes: Buffer): boolean {
  // A text may mention the header, so one that comes late needs the closing mark too.
  const hasLateHeader = bytes.subarray(0, HEAD_BYTES).includes('%PDF-') && bytes.includes('startxref');
  return startsWith(bytes, '%PDF-') || hasLateHeader;
}

/** Office before 2007 uses this container, and so does any later Office file once it has a password. */
function refusalOfCompoundFile(bytes: Buffer): CisError {
  const hasStream = (name: string) => bytes.includes(Buffer.from(`${name}\0`, 'utf16le'));
  if (hasStream('EncryptedPackage')) return new CisError('document_locked', { qualifier: 'office' });
  const [format = 'cfb'] = Object.entries(LEGACY_OFFICE_STREAMS).find(([, name]) => hasStream(name)) ?? [];
  return unsupported(format);
}

function unsupported(format: string): CisError {
  return new CisError('document_unsupported', { qualifier: format });
}

/** Reads one file into a document's findings, and any file inside it. */
class FileReader {
  constructor(
    private readonly findings: Findings,
    private readonly limits: ReadingLimits,
    private readonly budget: ArchiveBudget,
    private readonly depth = 0,
  ) {}

  async read(bytes: Buffer): Promise<void> {
    const { findings } = this;
    if (startsWith(bytes, ZIP_SIGNATURE)) return this.readArchive(bytes);
    if (startsWith(bytes, COMPOUND_FILE_SIGNATURE)) throw refusalOfCompoundFile(bytes);
    if (startsWith(bytes, '{\\rtf')) return readRichText(bytes, findings);
    if (isPdf(bytes)) {
      // Loading pdfjs takes longer than reading most other documents.
      const { readPdf } = await import('./pdf');
      return readPdf(bytes, this.limits, findings);
    }
    // Text comes before the short signatures of other formats, which ordinary words such as "BMX" match.
    const start = startOfText(bytes);
    if (start !== undefined) return this.readText(bytes, start);
    const type = await fileTypeFromBuffer(bytes);
    if (!type?.mime.startsWith('image/')) throw unsupported(type?.ext ?? 'unknown');
    return findings.addPicture(bytes, this.depth === 0 ? 'image' : 'document_image');
  }

  private readonly readInner: ReadInner = async (heading, load) => {
    const { findings, limits, budget, depth } = this;
    if (depth === MAX_NESTING) findings.markUnread('nesting_limit');
    if (depth === MAX_NESTING || !findings.wantsText) return;
    await findings.readPart(async () => {
      const { buffer, byteOffset, length } = await load();
      findings.startSection(heading);
      await new FileReader(findings, limits, budget, depth + 1).read(Buffer.from(buffer, byteOffset, length));
    });
  };

  private async readText(bytes: Buffer, start: string): Promise<void> {
    const { findings, readInner } = this;
    if (isEmail(start)) return readEmail(bytes, findings, readInner);
    if (isContactCard(start)) return readContactCard(decodeText(bytes), findings, readInner);
    if (!isWebPage(start)) {
      readPlainText(decodeText(bytes), findings);
      return;
    }
    const markup = legacyHookDecode(bytes, sniffEncoding(bytes, { defaultEncoding: 'UTF-8' }));
    return readWebPage(markup, findings, readInner);
  }

  private async readArchive(bytes: Buffer): Promise<void> {
    const { findings } = this;
    const archive = await Archive.open(bytes, this.budget);
    if (archive.hidesEntries) findings.markUnread('unknown_part');
    for (const comment of archive.comments()) findings.addTag('Comment', comment);
    if (archive.has('META-INF/manifest.xml')) return readOpenDocument(archive, findings);
    if (archive.has('[Content_Types].xml')) return readOfficeOpenXml(archive, findings);
    if (archive.has('animation/animation.json')) throw unsupported('lottie');
    const { ext = 'zip' } = (await fileTypeFromBuffer(bytes)) ?? {};
    if (ext !== 'zip' && ext !== 'epub') throw unsupported(ext);
    for (const name of archive.files().filter((file) => !FOLDER_NOTES.test(file))) {
      await this.readInner(`File ${name}`, () => archive.bytes(name));
    }
  }
}

/** Reads a file by what it holds, whatever its name. It may take long and much memory: run it isolated. */
export async function readDocument(job: ReadingJob): Promise<DocumentContent> {
  const bytes = await readFile(job.path);
  const findings = new Findings(job);
  try {
    await new FileReader(findings, job.limits, { ...job.limits }).read(bytes);
  } catch (error) {
    throw asDocumentError(error);
  }
  const { text } = findings.content();
  if (holdsEncodedText(text)) findings.markUnread('encoded_section');
  if (isLittleMoreThanLinks(text)) findings.markUnread('linked_page');
  const content = findings.content();
  if (content.text || content.pictures.length > 0) return content;
  const [cause] = content.unread ?? [];
  if (cause && content.issues.length === 0) throw unsupported(cause);
  throw CisError.fromWireCode(content.issues[0]?.error_code ?? 'document_empty');
}
