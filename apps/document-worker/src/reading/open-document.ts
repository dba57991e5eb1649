import { posix } from 'node:path';
import { CisError } from '@cis/contracts/core';
import type { Archive, XmlVisitor } from './archive';
import type { Findings } from './findings';
import { attributeOf, type Dialect, isRemote, labelled, textWriter } from './markup';
import { readProperties } from './properties';

const OPEN_DOCUMENT: Dialect = {
  text: new Set(['p', 'h', 'title', 'desc']),
  // These hold authors, dates and sample values that the page does not show.
  ignored: new Set([
    'creator',
    'creator-initials',
    'date',
    'note-citation',
    'binary-data',
    'page-number',
    'sheet-name',
  ]),
  marks: new Map([
    ['p', ['', '\n']],
    ['h', ['', '\n']],
    ['title', [' ', ' ']],
    ['desc', [' ', ' ']],
    ['s', [' ', '']],
    ['tab', [' ', '']],
    ['line-break', ['\n', '']],
    ['text-box', ['\n', '']],
    ['note', [' [Note] ', '']],
    ['notes', ['\n', '']],
    ['annotation', [' [Comment] ', '']],
    ['deletion', ['[Deleted] ', '']],
  ]),
  labels: new Map([['a', (attributes) => labelled('link', attributeOf(attributes, 'href'))]]),
  unread: new Map([
    ['binary-data', 'encoded_section'],
    ...['path', 'polyline', 'polygon'].map((shape) => [shape, 'drawing'] as const),
  ]),
  row: 'table-row',
  cell: 'table-cell',
};

/** The parts that are read as text are among these. Settings, fonts and previews of other entries hold no content of their own. */
const NOT_CONTENT =
  /(^|\/)(content|styles|meta|settings)\.xml$|^(mimetype$|layout-cache$|manifest\.rdf$|(META-INF|Thumbnails|Configurations2|ObjectReplacements|Fonts)\/|Pictures\/TablePreview)/;

function writerFor(findings: Findings): XmlVisitor {
  const writer = textWriter(OPEN_DOCUMENT, findings);
  return {
    ...writer,
    open(name, attributes) {
      if (name === 'image' && isRemote(attributeOf(attributes, 'href')))
        findings.markUnread('remote_picture');
      writer.open?.(name, attributes);
    },
  };
}

/** Reads ODT, ODS and ODP, which share one vocabulary. */
export async function readOpenDocument(archive: Archive, findings: Findings): Promise<void> {
  const manifest = await archive.elements('META-INF/manifest.xml');
  if (manifest.some(({ name }) => name === 'encryption-data')) {
    throw new CisError('document_locked', { qualifier: 'odf' });
  }
  // The manifest need not list all that the file holds.
  const paths = archive.files();
  const charts = paths.filter((path) => path.endsWith('/content.xml'));

  await archive.visitXml('content.xml', writerFor(findings));
  // Headers and footers are kept with the styles.
  for (const part of [...charts, 'styles.xml'].filter((path) => archive.has(path))) {
    await findings.readPart(() => archive.visitXml(part, writerFor(findings)));
  }
  await readProperties(archive, ['meta.xml'], findings);
  for (const path of paths.filter((entry) => !NOT_CONTENT.test(entry))) {
    if (posix.basename(posix.dirname(path)) !== 'Pictures') findings.markUnread('embedded_file');
    else await findings.readPart(async () => findings.addPicture(await archive.bytes(path)));
  }
}
