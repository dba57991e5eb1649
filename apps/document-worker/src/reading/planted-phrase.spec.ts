import { CisError } from '@cis/contracts/core';
import * as fc from 'fast-check';
import { encode as quotedPrintable } from 'libqp';
import {
  aDocx,
  anOfficeFile,
  anOpenDocument,
  aPdf,
  aZip,
  paragraph,
  read,
  relationships,
} from './documents.fixture';

type File = string | Uint8Array;
/** `read`: the phrase is in the text. `shown`: it is in a picture for the vision model. `marked`: the file is cut. */
type Place = [name: string, fate: 'read' | 'shown' | 'marked', plant: (phrase: string) => File];

const FILLER = 'Una frase de relleno que basta para que la hoja cuente como texto';
const BODY = paragraph(FILLER);
/** Beside this much text, a link is not what a file is sent for. */
const ESSAY = `${FILLER}. `.repeat(4);
const REMOTE = 'http://127.0.0.1/foto.jpg';
const base64 = (file: File) => Buffer.from(file).toString('base64');
/** This passes for a picture, since nothing decodes it here. */
const aPicture = (phrase: string) =>
  Buffer.concat([Buffer.from('ffd8ffe000000000000000000000', 'hex'), Buffer.from(phrase)]);

const docx = (body: string) => aDocx(BODY + body);
const docxWith = (kind: string, part: string, content: File) =>
  aDocx(BODY, relationships([kind, part]), { [`word/${part}`]: content });
const sheet = (xml: string) =>
  anOfficeFile('w.xml', {
    'w.xml': '<workbook><sheet name="Plan" r:id="r0"/></workbook>',
    '_rels/w.xml.rels': relationships(['worksheet', 's.xml']),
    's.xml': `<worksheet><sheetData><row><c><v>1</v></c></row></sheetData>${xml}</worksheet>`,
  });
const odt = (body: string, parts = {}) => anOpenDocument(`<text:p>${FILLER}</text:p>${body}`, parts);
const typed = (text: string, y = 760) => `BT /F 6 Tf 20 ${y} Td (${text}) Tj ET\n`;
const annotated = (entries: string, text = FILLER) =>
  aPdf([
    {
      content: text
        .split('.')
        .map((line, at) => typed(line, 760 - 9 * at))
        .join(''),
      pageEntries: `/Annots [<< /Type /Annot /Rect [9 9 99 99] ${entries} >>]`,
    },
  ]);
const page = (html: string) => `<!doctype html><html><p>${FILLER}</p>${html}`;
const rtf = (body: string) => `{\\rtf1\\ansi{\\fonttbl{\\f0 Arial;}}${FILLER}\\par ${body}}`;
const card = (line: string) => `BEGIN:VCARD\r\nVERSION:2.1\r\nFN:Leo\r\n${line}\r\nEND:VCARD\r\n`;

function mail(type: string, content: File, subject = 'Hola'): string {
  const parts = [
    `Content-Type: text/plain\r\n\r\n${FILLER}`,
    `Content-Type: ${type}\r\nContent-Transfer-Encoding: base64\r\n\r\n${base64(content)}`,
  ];
  const head = `Subject: ${subject}\r\nMIME-Version: 1.0\r\nContent-Type: multipart/mixed; boundary=edge\r\n`;
  return `${[head, ...parts].join('\r\n--edge\r\n')}\r\n--edge--\r\n`;
}

const PLACES: Place[] = [
  ['plain text', 'read', (phrase) => `${FILLER}\n${phrase}`],
  ['text past the limit', 'marked', (phrase) => `${FILLER.repeat(200)} ${phrase}`],
  ['base64 in a text', 'marked', (phrase) => `${FILLER}\n${base64(`${FILLER} ${phrase}`)}`],

  ['a Word paragraph', 'read', (phrase) => docx(paragraph(phrase))],
  [
    'a Word fallback',
    'read',
    (phrase) =>
      docx(
        `<mc:AlternateContent><mc:Choice><x:new/></mc:Choice><mc:Fallback>${paragraph(phrase)}</mc:Fallback></mc:AlternateContent>`,
      ),
  ],
  ["a Word picture's description", 'read', (phrase) => docx(`<wp:docPr descr="${phrase}"/>`)],
  ['a Word watermark', 'read', (phrase) => docx(`<v:textpath string="${phrase}"/>`)],
  [
    'a Word hyperlink',
    'read',
    (phrase) =>
      aDocx(
        paragraph(ESSAY),
        relationships(['hyperlink', `http://127.0.0.1/${phrase}`, 'TargetMode="External"']),
      ),
  ],
  ...[
    'header',
    'footer',
    'footnotes',
    'endnotes',
    'comments',
    'chart',
    'diagramData',
    'glossaryDocument',
  ].map((kind): Place => [
    `the ${kind} of a Word file`,
    'read',
    (phrase) => docxWith(kind, 'part.xml', paragraph(phrase)),
  ]),
  ['a Word picture', 'shown', (phrase) => docxWith('image', 'media/a.jpg', aPicture(phrase))],
  ['ink in Word', 'marked', (phrase) => docxWith('customXml', 'ink/ink1.xml', `<ink>${phrase}</ink>`)],
  ['a file embedded in Word', 'marked', (phrase) => docxWith('aFChunk', 'chunk.mht', phrase)],
  [
    'a legacy drawing',
    'marked',
    (phrase) => docxWith('vmlDrawing', 'vmlDrawing1.vml', `<xml>${phrase}</xml>`),
  ],
  ['a macro', 'marked', (phrase) => docxWith('vbaProject', 'vbaProject.bin', phrase)],
  [
    'custom data in Word',
    'marked',
    (phrase) => aDocx(BODY, relationships(), { 'customXml/item1.xml': `<a>${phrase}</a>` }),
  ],
  [
    'a part that nothing leads to',
    'marked',
    (phrase) => aDocx(BODY, relationships(), { 'word/extra.xml': paragraph(phrase) }),
  ],
  [
    'a slide master',
    'read',
    (phrase) =>
      aDocx(BODY, relationships(), {
        'ppt/slideMasters/m.xml': `<p:sp><p:txBody>${paragraph(phrase)}</p:txBody></p:sp>`,
      }),
  ],
  [
    "a sheet's print header",
    'read',
    (phrase) => sheet(`<headerFooter><oddHeader>${phrase}</oddHeader></headerFooter>`),
  ],
  ["a cell's hint", 'read', (phrase) => sheet(`<dataValidation prompt="${phrase}"/>`)],

  ["an OpenDocument picture's description", 'read', (phrase) => odt(`<svg:desc>${phrase}</svg:desc>`)],
  ['an OpenDocument header', 'read', (phrase) => odt('', { 'styles.xml': `<text:p>${phrase}</text:p>` })],
  [
    'base64 in OpenDocument',
    'marked',
    (phrase) => odt(`<office:binary-data>${base64(phrase)}</office:binary-data>`),
  ],
  ['an OpenDocument macro', 'marked', (phrase) => odt('', { 'Basic/Module1.xml': phrase })],

  ["a PDF's second page", 'read', (phrase) => aPdf([{ content: typed(FILLER) }, { content: typed(phrase) }])],
  ['a PDF note', 'read', (phrase) => annotated(`/Subtype /Text /Contents (${phrase})`)],
  ['a PDF field', 'read', (phrase) => annotated(`/Subtype /Widget /FT /Tx /T (a) /V (${phrase})`)],
  [
    'a PDF link',
    'read',
    (phrase) => annotated(`/Subtype /Link /A << /S /URI /URI (http://127.0.0.1/${phrase}) >>`, ESSAY),
  ],
  ['ink on a PDF', 'shown', () => annotated('/Subtype /Ink /C [0 0 1] /InkList [[20 20 80 20]]')],
  ['a drawing on a PDF', 'shown', () => aPdf([{ content: `${typed(FILLER)} 20 20 m 50 90 l 80 20 l S` }])],
  ['a sound in a PDF', 'marked', () => annotated('/Subtype /Sound')],

  [
    'a saved page, after much CSS',
    'read',
    (phrase) => page(`<style>${'p{margin:0}'.repeat(2000)}</style><p hidden>${phrase}`),
  ],
  ["a page's attribute", 'read', (phrase) => page(`<img alt="${phrase}">`)],
  [
    "a page's picture",
    'shown',
    (phrase) => page(`<img src="data:image/jpeg;base64,${base64(aPicture(phrase))}">`),
  ],
  ["a page's script", 'marked', (phrase) => page(`<script>document.write('${phrase}')</script>`)],
  ["a page's frame", 'marked', (phrase) => page(`<iframe srcdoc="${phrase}"></iframe>`)],
  ['SVG text', 'read', (phrase) => `<svg xmlns="urn:svg"><text>${phrase}</text></svg>`],
  ['an SVG path', 'marked', () => `<svg xmlns="urn:svg"><text>${FILLER}</text><path d="M0 0L9 9"/></svg>`],

  ['RTF', 'read', (phrase) => rtf(phrase)],
  [
    'RTF escapes',
    'read',
    (phrase) =>
      rtf(
        phrase.replace(/./g, (letter, at: number) =>
          at % 2 ? `\\u${letter.charCodeAt(0)}?` : `\\'${letter.charCodeAt(0).toString(16)}`,
        ),
      ),
  ],
  ['an RTF comment', 'read', (phrase) => rtf(`{\\*\\annotation ${phrase}}`)],
  [
    'an RTF picture',
    'shown',
    (phrase) => rtf(`{\\*\\shppict{\\pict\\jpegblip ${aPicture(phrase).toString('hex')}}}`),
  ],
  ['an unknown RTF group', 'marked', (phrase) => rtf(`{\\*\\novel ${phrase}}`)],

  ["an e-mail's subject", 'read', (phrase) => mail('text/plain', 'Chau', `=?UTF-8?B?${base64(phrase)}?=`)],
  ["an e-mail's HTML", 'read', (phrase) => mail('text/html', page(phrase))],
  ["an e-mail's picture", 'shown', (phrase) => mail('image/jpeg', aPicture(phrase))],

  [
    'a card, in quoted-printable',
    'read',
    (phrase) =>
      card(
        `NOTE;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:${quotedPrintable(`ñ${phrase}`).replace(' ', '=\r\n=20')}`,
      ),
  ],
  ["a card's folded line", 'read', (phrase) => card(`NOTE:${phrase.slice(0, 4)}\r\n ${phrase.slice(4)}`)],
  ["a card's photo", 'shown', (phrase) => card(`PHOTO;JPEG;ENCODING=BASE64:${base64(aPicture(phrase))}`)],

  ...['title', 'subject', 'description', 'keywords', 'creator'].map((name): Place => [
    `the property ${name} of a Word file`,
    'read',
    (phrase) =>
      aDocx(BODY, relationships(), {
        'docProps/core.xml': `<cp:core><dc:${name}>${phrase}</dc:${name}></cp:core>`,
      }),
  ]),
  [
    'a custom property of a Word file',
    'read',
    (phrase) =>
      aDocx(BODY, relationships(), {
        'docProps/custom.xml': `<property name="Nota"><vt:lpwstr>${phrase}</vt:lpwstr></property>`,
      }),
  ],
  [
    'an OpenDocument property',
    'read',
    (phrase) => odt('', { 'meta.xml': `<dc:description>${phrase}</dc:description>` }),
  ],
  ...['Subject', 'Nota'].map((name): Place => [
    `the property ${name} of a PDF`,
    'read',
    (phrase) => aPdf([{ content: typed(FILLER) }], { trailerEntries: `/Info << /${name} (${phrase}) >>` }),
  ]),
  ['an RTF property', 'read', (phrase) => rtf(`{\\info{\\doccomm ${phrase}}{\\*\\company X}}`)],
  ['a custom RTF property', 'read', (phrase) => rtf(`{\\*\\userprops{\\propname a}{\\staticval ${phrase}}}`)],
  ["a page's description", 'read', (phrase) => page(`<meta name="description" content="${phrase}">`)],
  ["a page's comment", 'read', (phrase) => page(`<!-- ${phrase} -->`)],
  [
    "a zip's comment",
    'read',
    (phrase) =>
      Buffer.concat([
        aZip({ 'a.txt': FILLER }).subarray(0, -2),
        Buffer.from([phrase.length, 0]),
        Buffer.from(phrase),
      ]),
  ],

  [
    'the page that a page sends on to',
    'marked',
    () => page(`<meta http-equiv="Refresh" content="0; url=${REMOTE}">`),
  ],
  ["a page's remote picture", 'marked', () => page(`<img src="${REMOTE}">`)],
  [
    "an e-mail's remote picture",
    'marked',
    () => mail('text/html', page(`<img src="${REMOTE}" width="600">`)),
  ],
  [
    "a Word file's remote picture",
    'marked',
    () => aDocx(BODY, relationships(['image', REMOTE, 'TargetMode="External"'])),
  ],
  [
    "a Word file's online video",
    'marked',
    () => aDocx(BODY, relationships(['video', REMOTE, 'TargetMode="External"'])),
  ],
  ["an OpenDocument's remote picture", 'marked', () => odt(`<draw:image xlink:href="${REMOTE}"/>`)],

  ["a file's name in a zip", 'read', (phrase) => aZip({ [`${phrase}.txt`]: FILLER })],
  [
    'a sound in a zip',
    'marked',
    (phrase) => aZip({ 'a.txt': FILLER, 'b.ogg': `OggS${'\0'.repeat(60)}${phrase}` }),
  ],
  [
    'the first of two entries with one name',
    'marked',
    (phrase) => aZip({ 'a.txt': phrase, 'A.txt': FILLER }),
  ],
];

const WRAPPERS = [
  (file: File) => aZip({ 'leeme.txt': 'Hola', 'carpeta/archivo': file }),
  (file: File) => mail('application/octet-stream', file),
];

async function fateOf(file: File, phrase: string): Promise<Place[1] | 'lost'> {
  const content = await read(file).catch((error: unknown) => {
    if (error instanceof CisError) return undefined;
    throw error;
  });
  if (!content || content.truncated) return 'marked';
  if ([content.text, content.tags].join().includes(phrase)) return 'read';
  const isShown = content.pictures.some(
    ({ kind, bytes }) => kind === 'document_page' || bytes.includes(phrase),
  );
  return isShown ? 'shown' : 'lost';
}

describe('a phrase that is planted in a file', () => {
  const phrases = fc.stringMatching(/^zq[a-z]{6} [a-z]{6}$/);
  const wrappings = fc.array(fc.constantFrom(...WRAPPERS), { maxLength: 2 });

  it.each(PLACES)('in %s is %s, inside other files too', async (_, fate, plant) => {
    const property = fc.property(phrases, wrappings, async (phrase, wrappers) => {
      const file = wrappers.reduce<File>((inner, wrap) => wrap(inner), plant(phrase));
      expect(await fateOf(file, phrase)).toBe(fate);
    });
    await fc.assert(property, {
      seed: 18,
      numRuns: 5,
      examples: [['zqplaza secreto', []]],
      endOnFailure: true,
    });
  });

  it('is marked when it lies behind a link that is all but the whole file', async () => {
    expect(await read(`Mirá esto: ${REMOTE}`)).toMatchObject({ unread: ['linked_page'] });
    expect(await read(`${ESSAY} Fuente: ${REMOTE}`)).toMatchObject({ truncated: false });
  });

  it.each([
    ['a logo', page('<img src="http://127.0.0.1/school-logo.png">')],
    ['a counter of visits', mail('text/html', page(`<img src="${REMOTE}" width="1" height="1">`))],
    [
      'a picture that it holds itself',
      mail(`text/html\r\nContent-Location: ${REMOTE}`, page(`<img src="${REMOTE}">`)),
    ],
  ])('is not feared in a file with %s', async (_, file) => {
    expect(await read(file)).toMatchObject({ truncated: false });
  });

  it('is marked when it lies deeper than archives are opened', async () => {
    const file = [1, 2, 3, 4].reduce<File>((inner) => aZip({ 'a.txt': 'Hola', b: inner }), 'zqplaza');
    expect(await read(file)).toMatchObject({ unread: ['nesting_limit'] });
  });

  it('has archives share one limit with those inside them', async () => {
    const inner = aZip({ 'a.txt': ' '.repeat(600_000) });
    expect(await read(aZip({ 'a.txt': 'Hola', b: inner, c: inner }))).toMatchObject({
      issues: [{ error_code: 'document_too_large:inflated_bytes' }],
    });
  });
});
