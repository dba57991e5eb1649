import type { TestSystem } from '@cis/e2e';
import { accessibilityFaults } from '@cis/e2e/browser';
import type { MediaServer } from '@cis/e2e/media';
import { PROMPT_LAB_PAGE_PATH } from '@cis/prompt-lab-contract';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import type { Lab } from './lab';

const MAX_TAB_STOPS = 120;
const PATIENCE_MS = 60_000;
export const NARROW = { width: 400, height: 800 };

type Role = Parameters<Page['getByRole']>[0];

/** Drives the page in a tab of its own, by keyboard alone. */
export class PageDriver {
  /** This records every URL that the page asked for. */
  readonly requested: string[] = [];
  /** This records uncaught errors, pop-ups and what the Content-Security-Policy had to block. */
  readonly mishaps: string[] = [];

  private constructor(readonly page: Page) {
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('request', (request) => this.requested.push(request.url()));
    page.on('pageerror', ({ message }) => this.mishaps.push(message));
    page.on('dialog', (dialog) => {
      this.mishaps.push(`a ${dialog.type()} opened`);
      void dialog.dismiss();
    });
    page.on('console', (line) => {
      if (/Content Security Policy|Trusted/.test(line.text())) this.mishaps.push(line.text());
    });
  }

  static async arrive(browser: Browser, origin: string, hash = '', options?: BrowserContextOptions) {
    const driver = new PageDriver(
      await (await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options })).newPage(),
    );
    await driver.page.goto(origin + PROMPT_LAB_PAGE_PATH + hash);
    return driver;
  }

  find(role: Role, name?: string | RegExp): Locator {
    return this.page.getByRole(role, { name, exact: true });
  }

  field(label: string): Locator {
    return this.page.getByLabel(label, { exact: true });
  }

  async sees(text: string | RegExp): Promise<void> {
    try {
      await this.page.getByText(text).first().waitFor();
    } catch (cause) {
      const shown = await this.page.locator('main').innerText();
      throw new Error(`${String(text)} is not on the page: ${shown.replaceAll('\n', ' | ')}`, { cause });
    }
  }

  async hasFocus(target: Locator): Promise<boolean> {
    return (await target.and(this.page.locator(':focus-visible')).count()) === 1;
  }

  async tabTo(target: Locator): Promise<void> {
    await target.waitFor();
    for (let stop = 0; stop < MAX_TAB_STOPS; stop++) {
      if (await this.hasFocus(target)) return;
      await this.page.keyboard.press('Tab');
    }
    throw new Error(`The Tab key does not reach ${target.toString()}.`);
  }

  async press(target: Locator, key = 'Enter'): Promise<void> {
    await this.tabTo(target);
    await this.page.keyboard.press(key);
  }

  /** Replaces the text of a field. */
  async enter(label: string, text: string): Promise<void> {
    await this.press(this.field(label), 'ControlOrMeta+a');
    await this.page.keyboard.insertText(text);
  }

  /** Gives the text that is selected in a field. */
  selectionIn(label: string): Promise<string> {
    return this.field(label).evaluate(
      (box: { value: string; selectionStart: number; selectionEnd: number }) =>
        box.value.slice(box.selectionStart, box.selectionEnd),
    );
  }

  /** Answers the open dialog, and waits until the page has heard of it. */
  async answer(button: string | RegExp): Promise<void> {
    await this.press(this.find('dialog').getByRole('button', { name: button, exact: true }));
    await this.page.locator('dialog').waitFor({ state: 'detached' });
  }

  async unlock(token: string): Promise<void> {
    await this.enter('API token', token);
    await this.page.keyboard.press('Enter');
  }

  async upload(name: string, buffer: Buffer, button = 'Upload a file…'): Promise<void> {
    const chooser = this.page.waitForEvent('filechooser');
    await this.press(this.find('button', button));
    await (await chooser).setFiles({ name, mimeType: 'application/json', buffer });
    await this.sees(name);
  }

  countElements(): Promise<number> {
    return this.page.evaluate('document.querySelectorAll("*").length');
  }

  scrollsSideways(): Promise<boolean> {
    return this.page.evaluate(
      '[...document.querySelectorAll("html, main, [role=list], [role=region], dialog, .tabs")].some((box) => box.scrollWidth > box.clientWidth)',
    );
  }

  /** Waits until the target can be read without scrolling. */
  async seesInView(target: Locator): Promise<void> {
    await target.waitFor();
    const deadlineMs = Date.now() + PATIENCE_MS;
    while (Date.now() < deadlineMs) {
      const box = await target.boundingBox();
      const there = `document.elementFromPoint(${(box?.x ?? 0) + 2}, ${(box?.y ?? 0) + (box?.height ?? 0) / 2})`;
      if (await this.page.evaluate(`${there}?.textContent === ${JSON.stringify(await target.textContent())}`))
        return;
    }
    throw new Error(`${target.toString()} is out of view.`);
  }

  /** Checks the view with axe-core, and that at 400 px nothing of it lies off the edge. */
  async faults(): Promise<string[]> {
    const faults = await accessibilityFaults(this.page);
    const size = this.page.viewportSize() ?? NARROW;
    await this.page.setViewportSize(NARROW);
    if (await this.scrollsSideways()) faults.push('scrolls sideways');
    await this.page.setViewportSize(size);
    return faults;
  }
}

/** What the suites of the page share. */
export interface PageContext {
  system: TestSystem;
  lab: Lab;
  files: MediaServer;
  visit: (hash?: string, options?: BrowserContextOptions) => Promise<PageDriver>;
}
