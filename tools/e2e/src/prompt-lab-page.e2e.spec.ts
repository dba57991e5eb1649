import { readFile } from 'node:fs/promises';
import { PROMPT_LAB_PAGE_PATH } from '@cis/prompt-lab-contract';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { startSystem, type TestSystem } from './harness';
import { aDay, Lab } from './lab/lab';
import { MediaServer } from './media/media-server';
import { aFinding, answering } from './page/answers';
import { describeWithChromium, launchChromium } from './page/chromium';
import { Visitor } from './page/visitor';

/** A screen of rows and the page around them. Rendering all of a large day would take a hundred thousand. */
const MAX_ELEMENTS = 1000;

describeWithChromium('the Prompt Lab page', () => {
  let browser: Browser;
  let files: MediaServer;
  let system: TestSystem;
  let lab: Lab;
  let token: string;
  let visitor: Visitor;
  const started = new AsyncDisposableStack();

  beforeAll(async () => {
    browser = started.use(await launchChromium());
    files = started.use(await MediaServer.start());
    system = started.use(
      await startSystem({
        apps: ['prompt-lab-api', 'orchestration-worker', 'text-worker', 'document-worker'],
        env: { MEDIA_ALLOWED_PRIVATE_HOSTS: files.place },
      }),
    );
    lab = new Lab(system);
    token = system.settings.CIS_INTERNAL_API_TOKEN ?? '';
  });
  afterAll(() => started.disposeAsync());
  beforeEach(() => system.provider.reset());
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  async function visit(hash = '', options?: BrowserContextOptions): Promise<void> {
    visitor = await Visitor.arrive(browser, lab.app.url, hash, options);
    await visitor.unlock(token);
  }

  async function expectAccessible(): Promise<void> {
    expect(await visitor.accessibilityFaults()).toEqual([]);
  }

  function expectNoLeak(): void {
    const urls = [...visitor.requested, visitor.page.url()];
    expect(urls.filter((url) => !url.startsWith(lab.app.url) || url.includes(token))).toEqual([]);
    expect(visitor.mishaps).toEqual([]);
  }

  it('goes from an envelope to a comparison and its evidence, by keyboard alone', async () => {
    const content = Promise.withResolvers<string>();
    const file = files.serve(async (response) => response.end(await content.promise));
    const attachment = { type: 'document', file_name: 'offer.txt', media_url: file.url };
    const smallTalk = Array.from({ length: 150 }, (_, index) => ({ text: `small talk ${index}` }));
    const day = aDay('monday', [attachment, ...smallTalk, { text: 'keep it secret' }, ...smallTalk]);
    await system.provider.behave({
      rules: [
        answering(
          'A worrying day.',
          [aFinding('A secret is asked for', ['c1:153', 'c1:2'])],
          'Mind secrets.',
        ),
        answering('A quiet day.', []),
      ],
    });
    await visit();
    const { page } = visitor;

    await visitor.enter('Envelope', JSON.stringify(day));
    await visitor.press(visitor.find('button', 'Preview'));
    await visitor.sees('Not analysed');
    await expectAccessible();

    await visitor.press(visitor.find('button', 'Prepare snapshot'));
    await visitor.find('list', 'Media items').getByText('Running').waitFor();
    await page.reload();
    await visitor.sees('0 of 1 media item done');
    await expectAccessible();
    content.resolve('Free game coins');
    await visitor.sees('Free game coins');

    await visitor.press(visitor.find('link', 'Request'));
    await visitor.sees(/^[\d,]+ tokens[\d.]+ kB$/);
    await visitor.find('list', 'Text of the user message').getByText('Free game coins').waitFor();
    await expectAccessible();

    await visitor.press(visitor.find('link', 'Prompts'));
    await visitor.press(visitor.field('Prompt'), 'ControlOrMeta+End');
    await page.keyboard.insertText('\nMind secrets.');
    await visitor.sees('Unsaved changes');
    await page.reload();
    expect(await visitor.field('Prompt').inputValue()).toMatch(/\nMind secrets\.$/);
    await visitor.enter('Temperature', '0.3');
    await visitor.enter('Name of the new version', 'Secrets');
    await page.keyboard.press('Enter');
    await visitor.sees('Saved “Secrets”');
    await expectAccessible();

    await visitor.press(visitor.find('link', 'Run it'));
    await visitor.enter('Repeats', '2');
    await visitor.press(visitor.find('button', 'Start 4 runs'));
    await page.getByText('2 of 2 completed').nth(1).waitFor();
    await visitor.sees('Grooming 2/2');
    await expectAccessible();
    expect([(await system.provider.count()).count, file.responses.length]).toEqual([4, 1]);

    await visitor.press(visitor.find('link', 'Compare'));
    await visitor.sees('0 in both · 0 only in A · 1 only in B');
    const summary = visitor.find('region', 'Summary');
    expect([await summary.locator('del').innerText(), await summary.locator('ins').innerText()]).toEqual([
      'quiet',
      'worrying',
    ]);
    expect(await visitor.find('region', 'Compared runs').locator('dl').last().innerText()).toMatch(
      /Latency\s+[\d.]+ m?s.*Input tokens\s+[\d,]+.*Output tokens\s+\d+ \+\d+%.*Cost\s+\$0\.00/s,
    );
    await visitor.press(page.getByText('How the prompts differ'));
    expect(await page.locator('details ins').innerText()).toBe('Mind secrets.');
    await expectAccessible();

    const current = visitor.find('list', 'Messages').locator('[aria-current=true]');
    await visitor.press(visitor.find('link', 'A secret is asked for'));
    await visitor.seesInView(current.getByText('keep it secret'));
    expect(await visitor.hasFocus(visitor.find('region', 'Evidence'))).toBe(true);
    await expectAccessible();
    await visitor.press(visitor.find('button', 'Next'));
    await visitor.sees('Evidence 2 of 2');
    await page.reload();
    await visitor.seesInView(current.getByText('Free game coins'));
    await visitor.press(visitor.find('link', 'Back to the comparison'));
    await visitor.sees('1 only in B');

    await visitor.press(visitor.find('button', 'Export…'));
    const download = page.waitForEvent('download');
    await visitor.press(visitor.find('button', 'Download'));
    expect(await readFile(await (await download).path(), 'utf8')).toMatch(
      /cis\.eval-case\.v1.*Free game coins/,
    );

    await visitor.press(visitor.find('button', 'Purge…'));
    await visitor.find('dialog').waitFor();
    await page.keyboard.press('Escape');
    expect(await visitor.hasFocus(visitor.find('button', 'Purge…'))).toBe(true);
    await visitor.find('dialog').waitFor({ state: 'detached' });
    await page.keyboard.press('Enter');
    await visitor.press(visitor.find('button', 'Purge'));
    await visitor.find('link', /monday/).waitFor({ state: 'detached' });
    await page.goBack();
    await visitor.sees('There is no such snapshot');
    expectNoLeak();
  });

  it('names what is wrong with a token or an envelope, and reads files as Windows saves them', async () => {
    visitor = await Visitor.arrive(browser, lab.app.url);
    await visitor.unlock('not-the-token');
    await visitor.sees('The token was not accepted');
    await expectAccessible();
    await visitor.unlock(` ${token} `);

    const faulty = JSON.stringify(aDay('faulty', [{ timestamp: 'yesterday' }]));
    await visitor.enter('Envelope', faulty);
    await visitor.press(visitor.find('button', 'Prepare snapshot'));
    expect(await visitor.find('alert').innerText()).toMatch(
      /conversations\[0\]\.messages\[1\]\.timestamp must /,
    );
    expect(await visitor.field('Envelope').inputValue()).toBe(faulty);

    for (const encoding of ['utf8', 'utf16le'] as const) {
      const text = JSON.stringify(aDay('windows', [{ text: `¿Mañana? ${encoding}` }]), null, 2);
      await visitor.upload(
        `${encoding}.json`,
        Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, encoding),
      );
      await visitor.press(visitor.find('button', 'Preview'));
      await visitor.sees(`¿Mañana? ${encoding}`);
    }

    await visitor.press(visitor.find('button', 'Lock'));
    await visitor.page.reload();
    await visitor.field('API token').waitFor();
    expectNoLeak();
  });

  it('shows hostile text as text, also in a dark and narrow window', async () => {
    const markup = '<img src=/nothing onerror=alert(1)><script>alert(2)</script><b>bold</b> &amp;';
    const { snapshot_id } = await lab.prepare(
      aDay('<i>hostile</i>', [
        { text: markup, sender: { role: 'contact', name: '<u>Mallory</u>\u202e' } },
        { text: 'photo\u202egpj.exe' },
        { text: 'W'.repeat(3000) },
      ]),
    );
    await system.provider.behave({ rules: [answering('<b>bold</b>', [aFinding('<i>title</i>', ['c1:2'])])] });
    await visit(`#/${snapshot_id}`, { colorScheme: 'dark', viewport: { width: 380, height: 800 } });

    const expectOnlyText = async () => {
      expect(await visitor.page.locator('main').locator('img, script, b, i, u').count()).toBe(0);
      expect(await visitor.page.locator('body').innerText()).not.toContain('\u202e');
      expect(await visitor.scrollsSideways()).toBe(false);
    };
    await visitor.sees(markup);
    await visitor.sees('photoU+202Egpj.exe');
    await expectOnlyText();
    await expectAccessible();

    await visitor.press(visitor.find('link', 'Request'));
    await visitor.sees(markup);
    await expectOnlyText();

    await visitor.press(visitor.find('link', 'Runs'));
    await visitor.press(visitor.find('button', 'Start 1 run'));
    await visitor.press(visitor.find('link', 'Run 1'));
    await visitor.sees('<i>title</i>');
    await expectOnlyText();
    await expectAccessible();
    expectNoLeak();
  });

  it('keeps a screenful of a day of 20,000 messages in the DOM', async () => {
    const messages = Array.from({ length: 19_999 }, (_, index) => ({ text: `número ${index + 2}.` }));
    const { snapshot_id } = await lab.prepare(aDay('busy', messages));
    await visit(`#/${snapshot_id}`);
    const list = visitor.find('list', 'Messages');

    await visitor.press(list, 'End');
    await visitor.seesInView(list.getByText('número 20000.'));
    expect(await visitor.countElements()).toBeLessThan(MAX_ELEMENTS);

    await visitor.enter('Search this chat', 'NUMERO 12345.');
    await visitor.sees('1 of 20,000 messages');
    await visitor.press(visitor.find('button', 'Show in context'));
    await visitor.seesInView(list.getByText('número 12346.'));

    await visitor.press(visitor.find('link', 'Request'));
    await visitor.sees(/^\d{3},\d{3} tokens/);
    await visitor.press(visitor.find('list', 'Text of the user message'), 'End');
    await visitor.sees('número 20000.');
    expect(await visitor.countElements()).toBeLessThan(MAX_ELEMENTS);
    expectNoLeak();
  });

  it('offers a second pass for a degraded example, and says when the API is away', async () => {
    await lab.prepare(await lab.ok('/examples/day-with-media'));
    await visit();
    await visitor.press(visitor.find('button', /A day with media/));
    await visitor.page.locator('textarea:not(:placeholder-shown)').waitFor();
    await visitor.press(visitor.find('button', 'Prepare snapshot'));
    await visitor.press(visitor.find('button', 'Analyse the media again'));
    await visitor.sees('preparation 2');
    await visitor.press(visitor.find('listbox', 'Chats'), 'ArrowDown');
    await visitor.press(visitor.field('Media only'), 'Space');
    await visitor.sees('5 of 7 messages');
    await visitor.page.route('**/api/**', (route) => route.abort());
    await visitor.press(visitor.find('link', 'Compare'));
    await visitor.sees('Prompt Lab does not answer');
    await visitor.page.unrouteAll();
    await visitor.press(visitor.page.locator('main').getByRole('button', { name: 'Try again' }));
    await visitor.sees('Nothing to compare yet');
    expectNoLeak();
  });

  it('is served without a token, under a policy that allows only its own files', async () => {
    const page = await lab.app.fetch(PROMPT_LAB_PAGE_PATH, { token: null });
    const policy = page.headers.get('content-security-policy');
    expect(policy).toContain("default-src 'none'; script-src 'self'");
    expect(policy).not.toMatch(/unsafe|\*|:/);
    expect((await lab.app.fetch(`${PROMPT_LAB_PAGE_PATH}/assets/other.js`, { token: null })).status).toBe(
      404,
    );
  });
});
