import { readFile } from 'node:fs/promises';
import type { ExperimentRunList } from '@cis/prompt-lab-contract';
import { defaultPromptOf } from '@cis/reports';
import { DAILY_FLOW } from '@cis/contracts/core';
import { aDay } from './lab';
import { NARROW, type PageContext } from './page-driver';

export function describeKeptWork(context: () => PageContext): void {
  describe("the reader's work", () => {
    it('keeps a typed envelope, asks before it goes, and shows the one fault in a long paste', async () => {
      const { lab, visit } = context();
      await lab.prepare(aDay('elsewhere'));
      const driver = await visit('', {
        viewport: NARROW,
        permissions: ['clipboard-read', 'clipboard-write'],
      });
      const { page } = driver;
      const box = driver.field('Envelope');
      await driver.find('button', 'Preview').click();
      await driver.sees('There is nothing here yet');

      const long = JSON.stringify(
        aDay(
          'long',
          Array.from({ length: 1200 }, () => ({})),
        ),
        null,
        2,
      );
      const at = long.indexOf('"Hola"', 300_000);
      await page.evaluate(
        `navigator.clipboard.writeText(${JSON.stringify(`${long.slice(0, at)}True${long.slice(at + 6)}`)})`,
      );
      await box.press('ControlOrMeta+v');
      await driver.find('alert').waitFor({ state: 'detached' });
      await driver.find('button', 'Preview').click();
      await driver.seesInView(page.getByText('JSON writes true, not True.'));
      expect(await driver.find('alert').innerText()).toContain(
        `Line ${long.slice(0, at).split('\n').length.toLocaleString('en')}`,
      );
      expect(await driver.selectionIn('Envelope')).toBe('True');
      expect(await box.evaluate(({ scrollTop }: { scrollTop: number }) => scrollTop)).toBeGreaterThan(
        100_000,
      );
      expect(await driver.faults()).toEqual([]);
      await page.keyboard.insertText('"Hola"');
      await driver.find('alert').waitFor({ state: 'detached' });

      await driver.find('button', /A short day/).click();
      await driver.answer('Cancel');
      await driver.find('button', 'Menu').click();
      await driver
        .find('link', /Felipe/)
        .first()
        .click();
      await driver.find('list', 'Messages').waitFor();
      await page.goBack();
      expect((await box.inputValue()) === long).toBe(true);
      const asked = page.waitForEvent('dialog');
      await page.evaluate('location.reload()');
      expect((await asked).type()).toBe('beforeunload');
    });

    it('keeps a draft through another view, a reload and a save, and tells versions apart', async () => {
      const { lab, visit } = context();
      const { snapshot_id } = await lab.prepare(aDay('drafts'));
      const { version: builtInName, text } = defaultPromptOf(DAILY_FLOW);
      await lab.saveVersion('Mine', { prompt_text: `${text}First.` });
      const driver = await visit(`#/${snapshot_id}/prompts`);
      const { page } = driver;
      const prompt = driver.field('Prompt');
      const type = async (more: string) => {
        await prompt.press('ControlOrMeta+End');
        await page.keyboard.insertText(more);
      };

      await driver.find('link', /^Mine/).click();
      await driver.find('heading', 'Mine').waitFor();
      await type(' Second.');
      await driver.find('link', 'Runs').click();
      await page.reload();
      await driver.find('link', 'Prompts').click();
      await driver.find('link', /^Mine Draft/).waitFor();
      await driver.find('button', 'Discard changes').click();
      await driver.answer('Cancel');
      expect(await prompt.inputValue()).toMatch(/First\. Second\.$/);

      await driver.field('Model').fill('two words');
      await driver.field('Name of the new version').fill(builtInName);
      await driver.sees(`listed as “${builtInName} (2)”`);
      await driver.find('button', 'Save as a new version').click();
      await driver.sees('The model must be a model id');
      expect(await driver.faults()).toEqual([]);
      await driver.field('Model').fill('vendor/other');
      await driver.find('alert').waitFor({ state: 'detached' });

      const typed = Promise.withResolvers<undefined>();
      await page.route('**/api/versions', (route) => typed.promise.then(() => route.continue()));
      await driver.find('button', 'Save as a new version').click();
      await type(' Third.');
      typed.resolve(undefined);
      await driver.sees(`Saved “${builtInName} (2)”`);
      expect(await prompt.inputValue()).toMatch(/Second\. Third\.$/);
      await driver.find('button', 'Discard changes').click();
      await driver.answer('Discard it');

      await driver.find('radio', 'Against another').click();
      await driver.field('Changes since').selectOption({ label: 'Mine · Daily report' });
      await driver.sees('vendor/model → vendor/other');
      expect(await page.locator('.line-diff ins').innerText()).toBe(' Second.');
      expect(await driver.faults()).toEqual([]);

      await driver.find('button', 'Download…').click();
      const download = page.waitForEvent('download');
      await driver.find('button', 'Download daily.prompt.md').click();
      const committed = await readFile('libs/reports/src/flows/daily/daily.prompt.md', 'utf8');
      expect(await readFile(await (await download).path(), 'utf8')).toBe(`${committed}First. Second.\n`);
      expect(await driver.faults()).toEqual([]);
      await driver.answer('Close');

      await driver.find('button', 'Archive').click();
      await driver.find('list', 'Archived').waitFor();
      await driver.find('link', 'Runs').click();
      await driver.find('checkbox', 'Mine').waitFor();
      expect(await driver.find('checkbox', `${builtInName} (2)`).count()).toBe(0);
    });

    it('offers a draft whose version a release has replaced', async () => {
      const driver = await context().visit('#/prompts');
      await driver.field('Prompt').fill('My draft');
      await driver.page.evaluate(
        `localStorage['drafts.v1'] = localStorage['drafts.v1'].replace(/"\\w+"/, '"replaced"')`,
      );
      await driver.page.reload();
      await driver.find('button', 'Continue it here').click();
      await driver.sees('Unsaved changes');
      expect(await driver.field('Prompt').inputValue()).toBe('My draft');
    });

    it("pays once for a double click, asks before it stops another's runs, and says why a run failed", async () => {
      const { system, lab, visit } = context();
      const { snapshot_id } = await lab.prepare(aDay('double click'));
      const path = `/snapshots/${snapshot_id}/runs`;
      const driver = await visit(`#/${snapshot_id}/runs`);
      const start = driver.find('button', 'Start 1 run');
      await start.dblclick({ delay: 120 });
      await driver.find('link', 'Run 1').waitFor();
      expect((await lab.ok<ExperimentRunList>(path)).runs).toHaveLength(1);

      const [rejected, mute, slow] = await Promise.all(
        ['Rejected', 'Mute', 'Slow'].map((name) => lab.saveVersion(name, { model: `vendor/${name}` })),
      );
      await system.provider.behave({
        rules: [
          { action: 'status', status: 400, match: { model: rejected?.model } },
          { action: 'invalid_json', match: { model: mute?.model } },
          { action: 'hold' },
        ],
      });
      await lab.ok(path, {
        json: { version_ids: [rejected, mute, slow].map((version) => version?.version_id), repeats: 1 },
      });
      await driver.page.reload();
      await driver.sees('The provider rejected the request, with status 400. Check that');
      await driver.sees('The model did not answer with a report in JSON');
      await driver.find('button', 'Stop runs').click();
      await driver.sees('1 run that this browser did not start');
      await driver.answer('Stop them');
      await driver.page.getByText('Stopped', { exact: true }).waitFor();
      await driver.field('Repeats').fill('500');
      await driver.sees('Repeats go from 1 to 10.');
      expect(await driver.faults()).toEqual([]);
    });
  });
}
