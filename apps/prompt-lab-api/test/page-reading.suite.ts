import { aConversation, aMessage } from '@cis/contracts/testing';
import { Gate } from '@cis/e2e';
import { strToU8, zipSync } from 'fflate';
import { aFinding, answering } from './answers';
import { aDay, snapshotIdOf } from './lab';
import { NARROW, type PageContext } from './page-driver';

export function describeReading(context: () => PageContext): void {
  describe('reading a day', () => {
    it('searches all chats, goes back to a message, and shows what the model is told', async () => {
      const { lab, visit } = context();
      const day = aDay('many chats');
      const filler = Array.from({ length: 40 }, (_, index) => aMessage({ id: `f${index}` }));
      const namesakes = [
        aMessage({ sender: { role: 'contact', id: 'one', name: 'Sam' }, timestamp: '2026-06-15T21:05:00Z' }),
        aMessage({
          id: 'm2',
          sender: { role: 'contact', id: 'two', name: 'Sam' },
          timestamp: '2026-06-15T23:06:00+02:00',
          text: 'A first line that is long enough to leave room\nשלום',
        }),
      ];
      day.payload.payload.monitored = { id: 'minor-2', name: 'Lucía' };
      day.payload.payload.conversations = Array.from({ length: 43 }, (_, index) => ({
        ...aConversation(
          '',
          index === 0
            ? namesakes
            : [...filler, aMessage({ text: index % 20 === 1 ? `regalo ${index}` : 'nada' })],
        ),
        chat: { id: `chat-${index}`, name: `Group ${index}`, type: 'group' },
      }));
      const { snapshot_id } = await lab.prepare(day);
      const driver = await visit(`#/${snapshot_id}`);
      const { page } = driver;
      const current = driver.find('list', 'Messages').locator('[aria-current=true]');

      await driver.find('heading', 'Lucía · 15 Jun 2026').waitFor();
      await driver.sees(/A · Sam\s*18:05/);
      await driver.sees(/B · Sam\s*18:06/);
      await driver.enter('Search all chats', 'REGALO');
      await driver.sees('3 hits in 3 chats');
      expect(await driver.faults()).toEqual([]);
      await driver.find('button', 'Previous hit').click();
      await driver.seesInView(current.getByText('regalo 41'));
      await driver.find('button', 'Next hit').click();
      await driver.sees('1 of 3 hits');
      await driver.find('option', /^Group 3 /).click();
      await driver.find('heading', 'Group 3').waitFor();
      expect(await driver.field('Search all chats').inputValue()).toBe('REGALO');
      await page.goBack();
      await driver.seesInView(current.getByText('regalo 1'));

      await driver.find('link', 'Request').click();
      const download = page.waitForEvent('download');
      await driver.find('button', 'Download the request').click();
      expect((await download).suggestedFilename()).toMatch(/^luc.a-2026-06-15-\w{6}-request\.json$/);
      await driver.find('button', 'Purge…').click();
      await driver.find('dialog', 'Purge Lucía · 15 Jun 2026?').waitFor();

      const narrow = await visit(`#/${snapshot_id}/conversations?chat=c22&at=41`, { viewport: NARROW });
      await narrow.seesInView(narrow.page.getByText('regalo 21'));
      for (const [hash, warning] of [
        ['conversations?chat=c99', 'a chat'],
        ['conversations?chat=c2&at=99', 'a message'],
        ['compare?b=gone', 'a run'],
      ]) {
        await narrow.page.evaluate(`location.hash = '#/${snapshot_id}/${hash}'`);
        await narrow.sees(`The link names ${warning} that`);
      }
    });

    it('prepares a WhatsApp export with its files, and leads from an unread one to its message', async () => {
      const { system, lab, visit } = context();
      const chat = [
        '03/04/2026, 18:00 - Leo: offer.txt (file attached)',
        '03/04/2026, 18:01 - Nora: what is this?',
        '03/04/2026, 18:02 - Leo: photo.jpg (file attached)',
        '05/06/2026, 09:00 - Leo: well?',
      ];
      const zip = zipSync({
        'WhatsApp Chat with Leo.txt': strToU8(`\uFEFF${chat.join('\r\n')}`),
        'offer.txt': strToU8('Free game coins'),
      });
      const driver = await visit('', { timezoneId: 'Europe/Madrid' });
      await driver.upload('WhatsApp Chat with Leo.zip', Buffer.from(zip));
      await driver.field('Dates are written').selectOption('dmy');
      await driver.field('Day').selectOption('2026-04-03');
      await driver.find('button', 'Prepare snapshot').click();
      await driver.sees('Choose the name under which the child writes.');
      await driver.field('The child writes as').selectOption('Nora');
      await driver.sees('Attachments that the export does not hold count as unread (1).');
      expect(await driver.faults()).toEqual([]);
      await driver.find('button', 'Preview').click();
      await driver.sees('what is this?');
      await driver.find('button', 'Prepare snapshot').click();

      await driver.find('heading', 'Nora · 3 Apr 2026').waitFor();
      await driver.find('link', 'Leo, message 3').click();
      await driver.sees('Free game coins');
      await driver.page
        .locator('[aria-current=true]')
        .getByText('The message came without its file.')
        .waitFor();
      expect(await driver.faults()).toEqual([]);
      const id = /#\/([\w-]+)/.exec(driver.page.url())?.[1] ?? '';
      expect([await lab.objectsOf(id), (await system.provider.count()).count]).toEqual([[], 0]);
      expect(lab.app.output()).not.toMatch(/Nora|Leo/);
    });

    it('says that a preparation failed, and whose day it was', async () => {
      const { lab, files, visit } = context();
      const download = new Gate();
      const file = files.serve((response) => download.pass().then(() => response.end('late')));
      const day = aDay('terminated', [{ type: 'document', media_url: file.url }]);
      await Promise.all([lab.submit(day), download.reached]);
      const driver = await visit(`#/${snapshotIdOf(day)}`);
      await driver.sees('0 of 1 media item done');
      await lab.workflow(snapshotIdOf(day)).terminate();
      download.open();
      await driver.sees('The preparation failed');
      await driver.find('heading', 'Felipe · 15 Jun 2026').waitFor();
      expect(await driver.faults()).toEqual([]);
    });

    it('compares filled Initial and InterWeek reports, with their evidence', async () => {
      const { system, lab, visit } = context();
      const { snapshot_id } = await lab.prepare(aDay('flows', [{ text: 'keep it secret' }]));
      const contact = {
        name: 'Sofi',
        description: 'Talks daily.',
        relationship: 'friend',
        confidence: 'high',
      };
      const trend = {
        title: 'More secrecy',
        description: 'It grew.',
        category: 'grooming',
        direction: 'worsening',
      };
      const common = { notifications: [], summary: 'A period.' };
      await system.provider.behave({
        rules: [
          {
            action: 'output',
            match: { body_includes: 'Profile' },
            output: {
              ...common,
              conversations: [],
              interests: ['Chess'],
              contacts: [
                { ...contact, evidence: ['c1:2'] },
                { ...contact, name: 'Nobody', evidence: [] },
              ],
            },
          },
          {
            action: 'output',
            output: {
              ...common,
              trends: [
                { ...trend, evidence: ['c1:1'] },
                { ...trend, category: 'none', evidence: ['c9:9'] },
              ],
            },
          },
        ],
      });
      await lab.run(snapshot_id, [
        await lab.saveVersion('Profile', { flow: 'initial-ingestion-report' }),
        await lab.saveVersion('Weeks', { flow: 'inter-week-report' }),
      ]);
      const driver = await visit(`#/${snapshot_id}/compare`, { viewport: { width: 1280, height: 1300 } });

      await driver.sees('A wrote the Initial report and B the Inter-week report.');
      for (const section of ['Contacts', 'Trends'])
        await driver.find('region', section).getByText('Unverified').waitFor();
      await driver.find('region', 'Trends').getByRole('link', { name: 'c1:1' }).waitFor();
      expect(await driver.faults()).toEqual([]);
      await driver.find('region', 'Contacts').getByRole('link', { name: 'c1:2' }).click();
      await driver.seesInView(driver.page.locator('[aria-current=true]').getByText('keep it secret'));
      expect(await driver.find('region', 'Evidence').innerText()).toContain('Sofi');
    });

    it("marks answers that vary, keeps the chosen pair, and opens the guardian's page", async () => {
      const { system, lab, visit } = context();
      const { snapshot_id } = await lab.prepare(
        aDay('varies', [{ text: 'keep it secret' }], { settings: { output_language: 'en' } }),
      );
      const version = await lab.saveVersion('Varies');
      for (const severity of ['high', 'critical']) {
        await system.provider.behave({
          rules: [answering('A day.', [aFinding('A secret is asked for', ['c1:2'], { severity })])],
        });
        await lab.run(snapshot_id, [version]);
      }
      await system.provider.behave({ rules: [answering('A day.', [])] });
      const driver = await visit(`#/${snapshot_id}/compare`);
      await driver.sees('↑ Raised from High');
      const pair = () => Promise.all(['A', 'B'].map((side) => driver.field(side).inputValue()));
      const chosen = await pair();

      await lab.run(snapshot_id, [version]);
      await driver.find('link', 'Runs').click();
      await driver.sees('Grooming 2/3');
      await driver.find('link', 'Compare').click();
      await driver.find('link', 'Compare the newest, run 3').waitFor();
      expect(await pair()).toEqual(chosen);
      expect(await driver.faults()).toEqual([]);

      const opened = driver.page.context().waitForEvent('page');
      await driver.find('button', 'See the guardian’s page').last().click();
      const guardian = await opened;
      await guardian.getByRole('heading', { name: 'A secret is asked for' }).waitFor();
      // A style sheet that a policy blocks is not listed.
      expect(await guardian.evaluate('document.styleSheets.length')).toBe(1);
    });
  });
}
