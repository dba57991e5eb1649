import { aFinding, answering } from './answers';
import { aDay } from './lab';
import type { PageContext } from './page-driver';

export function describeDecisions(context: () => PageContext): void {
  describe('from an edit to a decision', () => {
    it('labels a day, collects a set, runs two versions, and follows a changed day to its chat', async () => {
      const { system, lab, visit } = context();
      const day = aDay('decision', [{ text: 'keep it secret' }]);
      day.payload.payload.monitored = { id: 'minor-3', name: 'Iris' };
      const { snapshot_id } = await lab.prepare(day);
      await lab.saveVersion('Mind secrets');
      const driver = await visit(`#/${snapshot_id}/labels`);
      const { page } = driver;

      await driver.find('radio', 'Concerns').click();
      await driver.press(driver.find('checkbox', 'Message 2 is evidence'), 'Space');
      await driver.find('button', 'Save labels').click();
      await driver.sees('Choose a category for concern 1.');
      await driver.field('Category').selectOption('grooming');
      await driver.field('Severity').selectOption('high');
      await page.reload();
      await driver.field('The child’s role').selectOption('target');
      expect(await driver.faults()).toEqual([]);
      const labels = `/snapshots/${snapshot_id}/labels`;
      await lab.ok(labels, {
        method: 'PUT',
        json: { revision: 0, labels: { kind: 'harmless', labelled_by: 'model' } },
      });
      await driver.find('button', 'Save labels').click();
      await driver.sees('Somebody saved other labels in the meantime.');
      await driver.find('button', 'Save labels').click();
      await page.getByText('Saved', { exact: true }).waitFor();
      expect(await lab.ok(labels)).toMatchObject({
        revision: 2,
        labels: {
          expect: [
            {
              category: 'grooming',
              severity: 'high',
              role: 'target',
              evidence: [{ chat_id: 'c1', message_id: '2' }],
            },
          ],
        },
      });

      await driver.press(driver.find('link', 'Sets and scorecards'));
      await driver.enter('Name of a new set', 'Release check');
      expect(await driver.faults()).toEqual([]);
      await page.keyboard.press('Enter');
      await driver.press(driver.find('button', 'Add days…'));
      await driver.find('checkbox', /^Iris/).check();
      await driver.find('checkbox', 'Shipped days in English (34)').check();
      expect(await driver.faults()).toEqual([]);
      await driver.answer('Add 35 days');

      await system.provider.behave({ rules: [{ action: 'hold' }] });
      await driver.press(driver.find('checkbox', 'Mind secrets'), 'Space');
      await driver.press(driver.find('button', 'Estimate and run…'));
      await driver.sees(/35 runs, about [\d,]+ tokens in/);
      expect([await driver.faults(), (await system.provider.count()).count]).toEqual([[], 0]);
      await driver.answer('Start 70 runs');
      await driver.sees('0 of 70 runs done');
      expect(await driver.faults()).toEqual([]);
      await driver.press(driver.find('button', 'Stop runs'));
      await driver.find('progressbar').waitFor({ state: 'detached' });

      await system.provider.behave({
        rules: [
          answering(
            '[scripted] A worrying day.',
            [aFinding('A secret is asked for', ['c1:2'])],
            'Mind secrets',
          ),
          answering('[scripted] A quiet day.', []),
        ],
      });
      await driver.press(driver.find('button', 'Estimate and run…'));
      await driver.answer('Start 70 runs');
      await driver.sees('Scores on 35 days');
      await driver.sees('SCRIPTED PROVIDER');
      await driver.sees(/^Worse False alarms per harmless day/);
      expect(await driver.find('row', /^False alarms per harmless day/).innerText()).toMatch(
        /0\.00.* to .*1\.00.*Worse \+1\.00/s,
      );
      expect(await driver.faults()).toEqual([]);

      await driver.press(driver.find('list', /^Better on/).getByRole('link', { name: /Iris/ }));
      await driver.sees('Grooming · high · target');
      await driver.press(driver.find('link', 'A secret is asked for'));
      await driver.seesInView(page.locator('[aria-current=true]').getByText('keep it secret'));
      await driver.press(driver.find('link', 'Back to the comparison'));
      await driver.press(driver.find('link', 'Back to the scorecard'));
      await driver.sees(/Mind secrets against daily/);

      await driver.find('link', 'Days').click();
      await driver.find('button', /^Take out Iris/).click();
      await driver.sees(/^34 days/);
      expect(await driver.faults()).toEqual([]);
      await driver.find('button', 'Delete…').click();
      await driver.answer('Delete it');
      await driver.sees('No sets yet');
      expect(driver.mishaps).toEqual([]);
    });
  });
}
