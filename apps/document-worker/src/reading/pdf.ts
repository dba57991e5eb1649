import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { CisError, memberAt } from '@cis/contracts/core';
import {
  getDocument,
  PasswordException,
  type PDFDocumentProxy,
  type PDFPageProxy,
} from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Findings, ReadingLimits } from './findings';
import { LossWatch } from './pdf-losses';
import { pictureOfPage } from './pdf-pictures';
import { isProgramsOwn } from './properties';

/** These fields of pdfjs's untyped annotations carry what somebody wrote. */
interface Annotation {
  subtype?: string;
  fieldName?: string;
  fieldValue?: string | string[] | null;
  contentsObj?: { str: string };
  unsafeUrl?: string;
}

/** Whatever these show is in their text, or on the page already. Any other annotation is drawn. */
const WRITTEN_ANNOTATIONS = new Set(
  'Link Widget Popup Text Highlight Underline StrikeOut Squiggly Caret'.split(' '),
);
const EMBEDDING_ANNOTATIONS = new Set(['FileAttachment', 'Sound', 'Movie', 'Screen', 'RichMedia', '3D']);

const PDFJS_ROOT = dirname(createRequire(__filename).resolve('pdfjs-dist/package.json'));

async function textOf(page: PDFPageProxy): Promise<string> {
  const { items } = await page.getTextContent();
  return items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('');
}

/** Writes form values and notes, which are no part of a page's text. */
function writeAnnotations(annotations: Annotation[], findings: Findings): void {
  const lines = annotations.flatMap(
    ({ subtype = '', fieldName = '', fieldValue, contentsObj, unsafeUrl }) => {
      if (EMBEDDING_ANNOTATIONS.has(subtype)) findings.markUnread('embedded_file');
      if (unsafeUrl) return `[Link] ${unsafeUrl}\n`;
      const value = [fieldValue ?? []].flat().join(', ');
      if (value && value !== 'Off') return `[Field ${fieldName}] ${value}\n`;
      return contentsObj?.str && subtype !== 'Link' ? `[Comment] ${contentsObj.str}\n` : [];
    },
  );
  // A pop-up repeats its note, and each radio button the value of its group.
  for (const line of new Set(lines)) findings.write(line);
}

function writeOutline(items: { title: string; items: unknown }[] | null, findings: Findings): void {
  for (const item of items ?? []) {
    findings.write(`${item.title}\n`);
    writeOutline(item.items as typeof items, findings);
  }
}

const WRITTEN_PROPERTIES = ['Title', 'Subject', 'Keywords', 'Author'];
const WRITTEN_IN_XMP = ['dc:title', 'dc:description', 'dc:subject', 'dc:creator', 'pdf:keywords'];

async function readProperties(pdf: PDFDocumentProxy, findings: Findings): Promise<void> {
  const { info, metadata } = await pdf.getMetadata();
  // Such a form is drawn from XML, and its pages only ask for another viewer.
  if (memberAt(info, 'IsXFAPresent') === true) findings.markUnread('unknown_part');
  for (const name of WRITTEN_PROPERTIES) findings.addTag(name, memberAt(info, name));
  const custom = (memberAt(info, 'Custom') ?? []) as Iterable<[string, unknown]>;
  for (const [name, value] of custom) if (!isProgramsOwn(name)) findings.addTag(name, value);
  for (const name of WRITTEN_IN_XMP) {
    const value = (metadata as typeof metadata | null)?.get(name) as string | string[] | null;
    findings.addTag(name, [value ?? []].flat().join(', '));
  }
}

async function readPage(page: PDFPageProxy, findings: Findings): Promise<void> {
  const text = await textOf(page);
  findings.write(`${text}\n`);
  const annotations = (await page.getAnnotations()) as Annotation[];
  writeAnnotations(annotations, findings);
  const isAnnotated = annotations.some(({ subtype = '' }) => !WRITTEN_ANNOTATIONS.has(subtype));
  const picture = findings.wantsPictures && (await pictureOfPage(page, text, isAnnotated));
  if (picture) await findings.addPicture(picture.bytes, picture.kind, page.pageNumber - 1);
  page.cleanup();
}

async function readPages(
  pdf: PDFDocumentProxy,
  losses: LossWatch,
  limits: ReadingLimits,
  findings: Findings,
): Promise<void> {
  const stopAtMs = performance.now() + limits.pagesDurationMs;
  if ((await pdf.getAttachments())?.size) findings.markUnread('embedded_file');
  await readProperties(pdf, findings);
  for (let index = 0; index < pdf.numPages && findings.wantsText; index++) {
    if (index >= limits.pages || (index > 0 && performance.now() >= stopAtMs)) {
      findings.markUnread(index >= limits.pages ? 'page_limit' : 'time_limit');
      return;
    }
    await findings.readPart(async () => {
      await readPage(await pdf.getPage(index + 1), findings);
      losses.throwIfAny();
    }, index);
  }
  findings.startSection('Bookmarks');
  writeOutline(await pdf.getOutline(), findings);
}

export async function readPdf(bytes: Buffer, limits: ReadingLimits, findings: Findings): Promise<void> {
  using losses = new LossWatch();
  const loading = getDocument({
    // pdfjs takes the memory over, and a small file inside another may share its own.
    data: bytes.length === bytes.buffer.byteLength ? new Uint8Array(bytes.buffer) : new Uint8Array(bytes),
    maxImageSize: limits.imagePixels,
    cMapUrl: join(PDFJS_ROOT, 'cmaps/'),
    iccUrl: join(PDFJS_ROOT, 'iccs/'),
    standardFontDataUrl: join(PDFJS_ROOT, 'standard_fonts/'),
    wasmUrl: join(PDFJS_ROOT, 'wasm/'),
  });
  try {
    await readPages(await loading.promise, losses, limits, findings);
  } catch (error) {
    throw error instanceof PasswordException ? new CisError('document_locked', { qualifier: 'pdf' }) : error;
  } finally {
    await loading.destroy();
  }
}
