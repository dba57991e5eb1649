import { readFile } from 'node:fs/promises';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { startSystem, type TestSystem } from '@cis/e2e';
import { describeWithChromium, launchChromium } from '@cis/e2e/browser';
import { MediaServer } from '@cis/e2e/media';
import { PROMPT_LAB_PAGE_PATH } from '@cis/prompt-lab-contract';
import { aDay, Lab } from './lab';
import { aFinding, answering } from './answers';
import { describeDecisions } from './page-decisions.suite';
import { describeKeptWork } from './page-kept-work.suite';
import { describeReading } from './page-reading.suite';
import { PageDriver } from './page-driver';

/**
 * This allows for a screen of rows and the page around them. Rendering all of a large day would take a
 * hundred thousand.
 */
const MAX_ELEMENTS = 1000;

describeWithChromium('the Prompt Lab page', () => {
  let browser: Browser;
  let files: MediaServer;
  let system: TestSystem;
  let lab: Lab;
  let token: string;
  let driver: PageDriver;
  const started = new AsyncDisposableStack();

  beforeAll(async () => {
    browser = started.use(await launchChromium());
    files = started.use(await MediaServer.start());
    system = started.use(
      await startSystem({
        apps: ['prompt-lab-api', 'orchestration-worker', 'text-worker', 'document-worker'],
        env: {
          MEDIA_ALLOWED_PRIVATE_HOSTS: `${files.place},${new URL(String(process.env.CIS_TEST_S3_ENDPOINT)).host}`,
        },
      }),
    );
    lab = new Lab(system);
    token = system.settings.CIS_INTERNAL_API_TOKEN ?? '';
  });
  afterAll(() => started.disposeAsync());
  beforeEach(() => system.provider.reset());
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  async function visit(hash = '', options?: BrowserContextOptions): Promise<PageDriver> {
    driver = await PageDriver.arrive(browser, lab.app.url, hash, options);
    await driver.unlock(token);
    return driver;
  }

  async function expectAccessible(): Promise<void> {
    expect(await driver.faults()).toEqual([]);
  }

  function expectNoLeak(): void {
    const urls = [...driver.requested, driver.page.url()];
    expect(urls.filter((url) => !url.startsWith(lab.app.url) || url.includes(token))).toEqual([]);
    expect(driver.mishaps).toEqual([]);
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
    const { page } = driver;

    await driver.enter('Envelope', JSON.stringify(day));
    await driver.press(driver.find('button', 'Preview'));
    await driver.sees('Not analysed');
    await expectAccessible();

    await driver.press(driver.find('button', 'Prepare snapshot'));
    await driver.find('list', 'Media items').getByText('Running').waitFor();
    await page.reload();
    await driver.sees('0 of 1 media item done');
    await expectAccessible();
    content.resolve('Free game coins');
    await driver.sees('Free game coins');

    await driver.press(driver.find('link', 'Request'));
    await driver.sees(/^[\d,]+ tokens[\d.]+ kB$/);
    await driver.find('list', 'Text of the user message').getByText('Free game coins').waitFor();
    await expectAccessible();

    await driver.press(driver.find('link', 'Prompts'));
    await driver.press(driver.field('Prompt'), 'ControlOrMeta+End');
    await page.keyboard.insertText('\nMind secrets.');
    await driver.sees('Unsaved changes');
    await page.reload();
    expect(await driver.field('Prompt').inputValue()).toMatch(/\nMind secrets\.$/);
    await driver.enter('Temperature', '0.3');
    await driver.enter('Name of the new version', 'Secrets');
    await page.keyboard.press('Enter');
    await driver.sees('Saved “Secrets”');
    await expectAccessible();

    await driver.press(driver.find('link', 'Run it'));
    await driver.enter('Repeats', '2');
    await driver.press(driver.find('button', 'Start 4 runs'));
    await page.getByText('2 of 2 completed').nth(1).waitFor();
    await driver.sees('Grooming 2/2');
    await expectAccessible();
    expect([(await system.provider.count()).count, file.responses.length]).toEqual([4, 1]);

    await driver.press(driver.find('link', 'Compare'));
    await driver.sees('0 in both · 0 only in A · 1 only in B');
    const summary = driver.find('region', 'Summary');
    expect([await summary.locator('del').innerText(), await summary.locator('ins').innerText()]).toEqual([
      'quiet',
      'worrying',
    ]);
    expect(await driver.find('region', 'Compared runs').locator('dl.figures').last().innerText()).toMatch(
      /Latency\s+[\d.]+ m?s.*Input tokens\s+[\d,]+.*Output tokens\s+\d+ \+\d+%.*Cost\s+\$0\.00/s,
    );
    await driver.press(page.getByText('How the versions differ'));
    expect(await page.locator('details .line-diff ins').innerText()).toBe('Mind secrets.');
    await expectAccessible();

    const current = driver.find('list', 'Messages').locator('[aria-current=true]');
    await driver.press(driver.find('link', 'A secret is asked for'));
    await driver.seesInView(current.getByText('keep it secret'));
    expect(await driver.hasFocus(driver.find('region', 'Evidence'))).toBe(true);
    await expectAccessible();
    await driver.press(driver.find('button', 'Next'));
    await driver.sees('Evidence 2 of 2');
    await page.reload();
    await driver.seesInView(current.getByText('Free game coins'));
    await driver.press(driver.find('link', 'Back to the comparison'));
    await driver.sees('1 only in B');

    await driver.press(driver.find('button', 'Export…'));
    const download = page.waitForEvent('download');
    await driver.press(driver.find('button', 'Download'));
    expect(await readFile(await (await download).path(), 'utf8')).toMatch(
      /cis\.eval-case\.v1.*Free game coins/,
    );

    await driver.press(driver.find('button', 'Purge…'));
    await driver.find('dialog').waitFor();
    await page.keyboard.press('Escape');
    expect(await driver.hasFocus(driver.find('button', 'Purge…'))).toBe(true);
    // A closed dialog loses its role at once, but the page only hears of it a moment later, and then removes it.
    await page.locator('dialog').waitFor({ state: 'detached' });
    await page.keyboard.press('Enter');
    await driver.press(driver.find('button', 'Purge'));
    await driver.find('heading', 'New snapshot').waitFor();
    await page.goBack();
    await driver.sees('There is no such snapshot');
    expectNoLeak();
  });

  it('names what is wrong with a token or an envelope, and reads files as Windows saves them', async () => {
    driver = await PageDriver.arrive(browser, lab.app.url);
    await driver.unlock('not-the-token');
    await driver.sees('The token was not accepted');
    await expectAccessible();
    await driver.page.route('**/api/**', (route) => route.abort());
    await driver.unlock(token);
    await driver.sees('Prompt Lab does not answer');
    expect(await driver.find('alert').innerText()).not.toContain('token');
    await driver.page.unrouteAll();
    await driver.unlock(` ${token} `);

    const faulty = JSON.stringify(aDay('faulty', [{ timestamp: 'yesterday' }]));
    await driver.enter('Envelope', faulty);
    await driver.press(driver.find('button', 'Prepare snapshot'));
    expect(await driver.find('alert').innerText()).toMatch(/Line 1 Chat 1, message 2: “timestamp” must /);
    expect(await driver.field('Envelope').inputValue()).toBe(faulty);
    expect(await driver.selectionIn('Envelope')).toBe('"yesterday"');
    await driver.field('Envelope').clear();

    for (const encoding of ['utf8', 'utf16le'] as const) {
      const text = JSON.stringify(aDay('windows', [{ text: `¿Mañana? ${encoding}` }]), null, 2);
      await driver.upload(
        `${encoding}.json`,
        Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, encoding),
      );
      await driver.press(driver.find('button', 'Preview'));
      await driver.sees(`¿Mañana? ${encoding}`);
    }

    await driver.upload('comma.json', Buffer.from('\uFEFF{\r\n"a": 1,\r\n}', 'utf16le'));
    await driver.press(driver.find('button', 'Preview'));
    await driver.press(driver.find('button', 'Line 2'));
    expect(await driver.selectionIn('Envelope')).toBe(',');
    await driver.sees('no comma before a closing bracket');

    await driver.press(driver.find('button', 'Lock'));
    await driver.page.reload();
    await driver.field('API token').waitFor();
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
      expect(await driver.page.locator('main').locator('img, script, b, i, u').count()).toBe(0);
      expect(await driver.page.locator('body').innerText()).not.toContain('\u202e');
      expect(await driver.scrollsSideways()).toBe(false);
    };
    await driver.sees(markup);
    await driver.sees('photoU+202Egpj.exe');
    await expectOnlyText();
    await expectAccessible();

    await driver.press(driver.find('link', 'Request'));
    await driver.sees(markup);
    await expectOnlyText();

    await driver.press(driver.find('link', 'Runs'));
    await driver.press(driver.find('button', 'Start 1 run'));
    await driver.press(driver.find('link', 'Run 1'));
    await driver.sees('<i>title</i>');
    await expectOnlyText();
    await expectAccessible();
    expectNoLeak();
  });

  it('keeps a screenful of a day of 20,000 messages in the DOM', async () => {
    const messages = Array.from({ length: 19_999 }, (_, index) => ({ text: `número ${index + 2}.` }));
    const { snapshot_id } = await lab.prepare(aDay('busy', messages));
    await visit(`#/${snapshot_id}`);
    const list = driver.find('list', 'Messages');

    await driver.press(list, 'End');
    await driver.seesInView(list.getByText('número 20000.'));
    expect(await driver.countElements()).toBeLessThan(MAX_ELEMENTS);

    await driver.enter('Search all chats', 'NUMERO 12345.');
    await driver.sees('1 hit in 1 chat');
    await driver.page.keyboard.press('Enter');
    await driver.seesInView(list.getByText('número 12346.'));

    await driver.press(driver.find('link', 'Request'));
    await driver.sees(/^\d{3},\d{3} tokens/);
    await driver.press(driver.find('list', 'Text of the user message'), 'End');
    await driver.sees('número 20000.');
    expect(await driver.countElements()).toBeLessThan(MAX_ELEMENTS);
    expectNoLeak();
  });

  it('offers a second and a third pass for a degraded example, and says when the API is away', async () => {
    await lab.prepare(await lab.ok('/examples/day-with-media'));
    await visit();
    await driver.press(driver.find('button', /A day with media/));
    await driver.page.locator('textarea:not(:placeholder-shown)').waitFor();
    await driver.press(driver.find('button', 'Prepare snapshot'));
    await driver.press(driver.find('button', 'Analyse the media again'));
    await driver.sees('preparation 2');
    await driver.sees('The message came without its file.');
    await driver.page.goBack();
    await driver.press(driver.find('button', 'Prepare snapshot'));
    await driver.press(driver.find('button', 'Analyse the media again'));
    await driver.sees('preparation 3');
    await driver.sees('1 media item could not be read in full');
    // The page now finds the snapshot prepared, as it does after a quick preparation.
    await driver.page.reload();
    await driver.sees('The message came without its file.');
    await expectAccessible();
    await driver.press(driver.find('link', 'Conversations'));
    await driver.press(driver.find('listbox', 'Chats'), 'ArrowDown');
    await driver.press(driver.field('Media only'), 'Space');
    await driver.sees('5 of 7 messages');
    await driver.page.route('**/api/**', (route) => route.abort());
    await driver.press(driver.find('link', 'Compare'));
    await driver.sees('Prompt Lab does not answer');
    await driver.page.unrouteAll();
    await driver.press(driver.page.locator('main').getByRole('button', { name: 'Try again' }));
    await driver.sees('Nothing to compare yet');
    expectNoLeak();
  });

  const context = () => ({ system, lab, files, visit });
  describeKeptWork(context);
  describeReading(context);
  describeDecisions(context);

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
