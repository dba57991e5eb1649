import { globSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import sharp from 'sharp';
import { type MediaResult, payloadBytes } from '@cis/contracts/core';
import { corpusPath, describeWithCorpus } from '@cis/contracts/testing';
import { startSystem, type TestSystem } from '@cis/e2e';
import { MediaServer, URL_SECRET } from '@cis/e2e/media';
import { childrenOf } from '@cis/stack';
import { aDocx, anEndlessPdf, aPdfBomb, startActivity } from './documents.fixture';

const DESCRIPTION = { summary: 'Un dibujo', visible_text: 'a las 18', safety_notes: ['Un cuchillo'] };
const IMAGE = { summary: 'Un dibujo', visible_text: 'a las 18' };
const DESCRIBING = { action: 'output', output: { ...DESCRIPTION, visible_text_cut: false } } as const;

let files: MediaServer;
let system: TestSystem;

const start = (bytes: Uint8Array, heartbeatTimeoutMs?: number) =>
  startActivity(
    system,
    { media_type: 'document', media_url: files.serve(Buffer.from(bytes)).url, file_name: 'tarea.txt' },
    heartbeatTimeoutMs,
  );
const read = async (bytes: Uint8Array): Promise<MediaResult> => (await start(bytes)).result();
const failure = (code: string, nonRetryable = true) => ({ cause: { type: code, nonRetryable } });

const aPicture = (background: string) =>
  sharp({ create: { width: 64, height: 32, channels: 3, background } })
    .png()
    .toBuffer();

async function picturesSent(): Promise<Buffer[]> {
  const bodies = JSON.stringify(await system.provider.requests());
  return [...bodies.matchAll(/data:image\/jpeg;base64,([^"]+)/g)].map(([, data = '']) =>
    Buffer.from(data, 'base64'),
  );
}

const parserIsRunning = async () => (await childrenOf(system.app('document-worker').pid)).length > 0;
const untilParsersEnd = () => system.waitFor('the idle limit', async () => !(await parserIsRunning()));

async function expectNothingLeft(): Promise<void> {
  expect(await parserIsRunning()).toBe(false);
  expect(globSync('*/item-*', { cwd: system.settings.MEDIA_TEMP_DIRECTORY })).toEqual([]);
}

beforeAll(async () => {
  files = await MediaServer.start();
  system = await startSystem({
    apps: ['document-worker', 'text-worker'],
    env: {
      MEDIA_ALLOWED_PRIVATE_HOSTS: files.place,
      DOCUMENT_MAX_BYTES: '2000000',
      MEDIA_PARSER_MEMORY_MB: '512',
      MEDIA_PARSER_IDLE_SECONDS: '1',
    },
  });
});

beforeEach(async () => {
  await system.provider.reset();
  await system.provider.behave({ rules: [DESCRIBING] });
});

afterAll(async () => {
  await files[Symbol.asyncDispose]();
  await system.stop();
});

describeWithCorpus('real documents', () => {
  const LOREM = 'Lorem ipsum dolor sit amet, consetetur sadipscing elitr';
  const A4 = 210 / 297;
  const JOKE = 'A tachyon walks into a bar. Fin.';

  // Each case is a file, phrases in the order of its text, and each picture's width divided by its height.
  it.each<[string, string[], number[]]>([
    ['pdf/trivial-libre-office-writer.pdf', [LOREM], []],
    ['pdf/pdflatex-image.pdf', ['Your Chapter'], [300 / 200]],
    [
      'pdf/pdflatex-4-pages.pdf',
      ['Hello, here is some text without a meaning', ' 1 ', ' 2 ', ' 3 ', ' 4'],
      [],
    ],
    // The radio buttons of one are drawn, and the font of the other maps some letters wrongly.
    ['pdf/libreoffice-form.pdf', ['Example for a Form', 'Alice', 'Bob'], [A4]],
    ['pdf/habibi.pdf', ['habibi', 'ب'], [A4]],
    ['pdf/cmyk-image.pdf', [], [612 / 792]],
    ['pdf/multicolumn.pdf', ['Two-Column Document with Lorem Ipsum', 'Vienna'], []],
    ['pdf/scan-linn.pdf', [], [2550 / 3300]],
    ['pdf/scan-linn.txt', ['The LinnSequencer'], []],
    ['office/tables.docx', ['Above Top left | Top right Bottom left | Bottom right Below'], []],
    ['office/footnotes.docx', [`Ouch. [Footnotes] ${JOKE}`], []],
    ['office/comments.docx', [`Ouch. [Comments] ${JOKE}`], []],
    ['office/tiny-picture.docx', ['[File tags] creator: Michael Williamson'], [1]],
    [
      'office/paper-with-image.docx',
      [
        'AutoGen: Enabling Next-Gen LLM Applications via Multi-Agent Conversation',
        '314b0a30-5b04-470b-b9f7-eed2c2bec74a',
        '49e168b7-d2ae-407f-a055-2167576f39a1',
      ],
      [1274 / 870],
    ],
    [
      'office/two-sheets.xlsx',
      ['[Sheet', '6ff4173b-42a5-4784-9b19-f49caff4d93d', '[Sheet', 'affc7dad-52dc-4b98-9b5d-51e65d8a8ad0'],
      [],
    ],
    [
      'office/slides.pptx',
      ['2cdda5c8-e50e-4db4-b5f0-9722a649f455', 'a3f6004b-6f4f-4ea8-bee3-3741f4dc385f', '[Slide 6]'],
      [631 / 768, 1692 / 948],
    ],
    ['office/lorem.odt', [LOREM], []],
  ])('reads %s', async (path, phrases, shapes) => {
    const { insight, ...result } = await read(await readFile(corpusPath(path)));
    expect([result.status, result.issues, result.truncated]).toEqual(['completed', undefined, undefined]);

    const inOrder = phrases.map((phrase) => phrase.replace(/[[\].|]/g, '\\$&')).join('.*');
    expect(insight?.text_excerpt?.replace(/\s+/g, ' ') ?? '').toMatch(new RegExp(inOrder || '^$'));
    expect(insight?.images ?? []).toEqual(shapes.map(() => IMAGE));
    const sent = await Promise.all((await picturesSent()).map((bytes) => sharp(bytes).metadata()));
    expect(sent.map(({ width, height }) => width / height).sort()).toEqual(
      shapes.map((shape) => expect.closeTo(shape, 1) as number),
    );
  });

  it('sends a scan as dark print on white, large enough to read', async () => {
    await read(await readFile(corpusPath('pdf/scan-linn.pdf')));
    const scan = sharp((await picturesSent())[0]);
    const [red] = (await scan.stats()).channels;
    expect((await scan.metadata()).height).toBeGreaterThan(1400);
    expect(red?.mean).toBeGreaterThan(200);
    expect(red?.stdev).toBeGreaterThan(40);
  });

  it('says that a PDF is locked', async () => {
    const locked = await readFile(corpusPath('pdf/libreoffice-writer-password.pdf'));
    await expect(read(locked)).rejects.toMatchObject(failure('document_locked:pdf'));
  });
});

describe('pictures', () => {
  it('reads a photo that was sent as a document as an image', async () => {
    const { insight, traces } = await read(await aPicture('red'));
    expect(insight).toEqual(DESCRIPTION);
    expect(traces).toHaveLength(1);
  });

  it('keeps the text and the other pictures when one picture fails', async () => {
    const file = aDocx('texto privado', [
      await aPicture('red'),
      Buffer.from('no picture'),
      await aPicture('blue'),
    ]);
    expect(await read(file)).toMatchObject({
      identity: { chat_id: 'chat-1', message_id: 'm1' },
      status: 'completed',
      insight: { text_excerpt: 'texto privado', images: [IMAGE, IMAGE], safety_notes: ['Un cuchillo'] },
      issues: [{ error_code: expect.stringMatching(/^media_unsupported/) as string, frame_index: 1 }],
      truncated: true,
    });
    await untilParsersEnd();
    await expectNothingLeft();
  });

  it('fails on a refused picture only when the document holds nothing else', async () => {
    await system.provider.behave({ rules: [{ action: 'refuse' }] });
    const pictures = [await aPicture('red')];
    const refused = { error_code: 'provider_content_refused' };
    expect(await read(aDocx('hola', pictures))).toMatchObject({ status: 'completed', issues: [refused] });
    expect(await read(aDocx('', pictures))).toMatchObject({ status: 'activity_failed', ...refused });
  });

  it("leaves a provider's outage to another attempt when nothing was read", async () => {
    await system.provider.behave({ rules: [{ action: 'status', status: 503 }] });
    await expect(read(await aPicture('red'))).rejects.toMatchObject(failure('provider_5xx:503', false));
  });
});

describe('limits', () => {
  it('marks a long text as cut, within the budget of a result', async () => {
    const result = await read(Buffer.from('palabra '.repeat(100_000)));
    expect(result.truncated).toBe(true);
    expect(result.insight?.text_excerpt).toHaveLength(40_000);
    expect(payloadBytes(result)).toBeLessThanOrEqual(65_536);
  });

  it.each([
    ['media_too_large', () => Buffer.alloc(2_000_001, 'a')],
    ['document_corrupt', () => Buffer.from('%PDF-1.7\ntexto privado')],
    ['media_parse_out_of_memory', aPdfBomb],
  ])('fails one item with %s, and reads the one beside it', async (code, bytes) => {
    const [bad, good] = await Promise.allSettled([read(bytes()), read(Buffer.from('hola'))]);
    expect(bad).toMatchObject({ reason: failure(code) });
    expect(good).toMatchObject({ value: { insight: { text_excerpt: 'hola' } } });
    await untilParsersEnd();
    await expectNothingLeft();
  });
});

describe('a parse that does not end', () => {
  it('heartbeats beyond the heartbeat timeout, and stops when it is cancelled', async () => {
    const heartbeatTimeoutMs = 5000;
    await untilParsersEnd();
    const activity = await start(anEndlessPdf(), heartbeatTimeoutMs);
    await system.waitFor('the parser', parserIsRunning);
    const parsingSince = Date.now();
    await system.waitFor('a late heartbeat', async () => {
      const { lastHeartbeatTime } = await activity.describe();
      return Number(lastHeartbeatTime) > parsingSince + heartbeatTimeoutMs;
    });
    expect(await parserIsRunning()).toBe(true);

    await activity.cancel('test');
    await expect(activity.result()).rejects.toMatchObject({ cause: { name: 'CancelledFailure' } });
    await expectNothingLeft();
  });

  it('is ended at the time limit', async () => {
    await system.app('document-worker').restart({ MEDIA_PARSER_TIMEOUT_SECONDS: '1' });
    await expect(read(anEndlessPdf())).rejects.toMatchObject(failure('media_parse_timeout'));
    await expectNothingLeft();
  });
});

describe('the workers', () => {
  it('refuse a link to the private host that documents may come from', async () => {
    const { url, responses } = files.serve(Buffer.from('hola'));
    const activity = await startActivity(system, { media_type: 'link', links: [url] });
    await expect(activity.result()).rejects.toMatchObject(failure('media_address_forbidden'));
    expect(responses).toEqual([]);
  });

  it.each(['document-worker', 'text-worker'])('log no URL, file name or content: %s', (name) => {
    const output = system.app(name).output();
    expect(output).toContain('activity_failed');
    for (const secret of [files.place, URL_SECRET, 'tarea', 'texto privado', 'Un dibujo']) {
      expect(output).not.toContain(secret);
    }
  });
});
