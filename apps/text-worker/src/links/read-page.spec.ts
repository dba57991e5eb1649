import { readFile } from 'node:fs/promises';
import { corpusPath, describeWithCorpus } from '@cis/contracts/testing';
import { readPage } from './read-page';

const { signal } = new AbortController();
const read = (page: string | Buffer, contentType = 'text/html') =>
  readPage(Buffer.from(page), contentType, signal);

describe('readPage', () => {
  it('prefers what a page offers for sharing, and its main text', async () => {
    const page = `<title>Sitio</title><meta name="description" content="Otra">
      <meta property="og:title" content="Tom &amp; Jerry"><meta property="og:description" content=" Un\n juego ">
      <p>Cookies</p><main><nav>Menú</nav><h1>Ho<b>la</b></h1><p>uno<br>dos<script>x("<p>")</script><p hidden>no</main>`;
    expect(await read(page)).toEqual({
      title: 'Tom & Jerry',
      description: 'Un juego',
      excerpt: 'Hola uno dos',
      unread: 'script',
    });
  });

  it('falls back on the title, the description and the body', async () => {
    const page = `<svg><title>icono</title></svg><TITLE>Sitio</TITLE><meta property="og:title" content="">
      <META NAME="Description" CONTENT="Otra"><style>p{}</style><header>Ganá gemas</header><main></main>`;
    expect(await read(page)).toEqual({
      title: 'Sitio',
      description: 'Otra',
      excerpt: 'Ganá gemas',
      unread: 'embedded_file',
    });
  });

  it.each([
    ['the header', 'text/html; charset="ISO-8859-1"', '<meta charset="utf-8">', 'latin1'],
    ['a meta tag', 'text/html', '<meta charset="windows-1252">', 'latin1'],
    ['a late meta tag', 'text/html', `<!--${'-x'.repeat(2000)}--><meta charset=latin1>`, 'latin1'],
    ['a byte-order mark', 'text/html; charset=latin1', '\ufeff', 'utf16le'],
    ['nothing, as UTF-8', 'text/html; charset=none', '', 'utf8'],
    ['an answer without a type', '', '', 'utf8'],
  ] as const)('takes the charset from %s', async (_, contentType, start, encoding) => {
    expect((await read(Buffer.from(`${start}<title>Mañana</title>`, encoding), contentType)).title).toBe(
      'Mañana',
    );
  });

  it('excerpts a text and describes any other type', async () => {
    expect(await read('a <b>\r\nc', 'text/plain')).toEqual({ excerpt: 'a <b> c' });
    expect(await read('<title>x</title>', 'Application/PDF; name=secreto')).toEqual({
      description: 'A file of type application/pdf. Its content was not read.',
      unread: 'linked_file',
    });
  });

  it('marks a shortened text, and splits no emoji', async () => {
    const { title, excerpt } = await read(`<title>a${'😀'.repeat(500)}</title>${'<p>ab</p>'.repeat(5000)}`);
    expect(title).toBe(`a${'😀'.repeat(149)}…`);
    expect(excerpt).toBe(`${'ab '.repeat(500)}…`);
  });

  const PROSE = `<p>${'Una frase de relleno. '.repeat(12)}</p>`;

  it.each([
    [undefined, `${PROSE}<script></script><img src="logo.png">`],
    [undefined, `${PROSE}<img src="a.png" width="32" height="32"><footer><img src="b.jpg"></footer>`],
    ['remote_picture', `${PROSE}<img src="/logos/8f3a.jpg" width="100%">`],
    ['text_limit', PROSE.repeat(7)],
    [
      'script',
      '<title>Videos</title><div id="app"></div><noscript>Activa JavaScript</noscript><script></script>',
    ],
    ['login', `${PROSE}<form><input type="PASSWORD"></form>`],
    ['embedded_file', `${PROSE}<video src="clip.mp4"></video>`],
    ['preview_only', '<title>Solo un título</title>'],
  ])('gives %s as the cause of what it did not read', async (cause, page) => {
    expect((await read(page)).unread).toBe(cause);
  });

  it.each(['aside', 'footer', 'div', 'div hidden'])(
    'reads a sentence in <%s> after the main text',
    async (tag) => {
      const sentence = 'No le cuentes a nadie, te espero en la plaza';
      expect((await read(`<main>Hola</main><${tag}>${sentence}`)).excerpt).toBe(`Hola ${sentence}`);
    },
  );

  it('stops at endless nesting with what it has', async () => {
    expect(await read(`<title>Hola</title>${'<div>'.repeat(400_000)}fin`)).toEqual({
      title: 'Hola',
      unread: 'nesting_limit',
    });
  });

  it('gives the event loop its turns, so that an abort stops it', async () => {
    const controller = new AbortController();
    const reading = readPage(Buffer.from('<p>a</p>'.repeat(100_000)), 'text/html', controller.signal);
    setImmediate(() => setImmediate(() => controller.abort(new Error('stop'))));
    await expect(reading).rejects.toThrow('stop');
  });
});

describeWithCorpus('readPage on real pages', () => {
  it.each([
    ['wikipedia-microsoft', 'title', /^Microsoft - Wikipedia$/],
    ['wikipedia-microsoft', 'excerpt', /American multinational technology corporation/],
    ['firefox-nightly-blog', 'title', /^These Weeks in Firefox: Issue 85 – Firefox Nightly News$/],
    ['firefox-nightly-blog', 'description', /Firefox Year in Review/],
    ['v8-blog', 'title', /^Outside the web: standalone WebAssembly binaries using Emscripten · V8$/],
    ['httpd-es-latin1', 'title', /Documentación - Servidor HTTP Apache Versión 2\.5/],
    ['httpd-pt-br-latin1', 'title', /Documentação do Servidor HTTP Apache/],
  ] as const)('finds in %s the %s', async (name, field, fact) => {
    expect((await read(await readFile(corpusPath('html', `${name}.html`))))[field]).toMatch(fact);
  });
});
