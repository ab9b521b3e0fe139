import { basename } from 'node:path';
import type { Locator, Page } from 'playwright-core';

const soon = (locator: Locator, state: 'visible' | 'hidden') =>
  locator.waitFor({ state, timeout: 5_000 }).then(
    () => true,
    () => false,
  );

/** What a user does in VS Code and in Culprit's panel. */
export function workbenchOf(page: Page) {
  const panel = page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');
  const suspects = panel.getByRole('list', { name: 'Methods' }).locator('> li');
  const button = (name: string | RegExp) => panel.getByRole('button', { name, exact: true });
  /** Without what is only read aloud. */
  const shown = (text: string | RegExp) => panel.locator('main > :not([role=status])').getByText(text);

  /** Commands are chosen by their whole title, such as `Culprit: Run Again`. */
  async function runCommand(title: string) {
    const entry = page.locator('.quick-input-list .label-name').getByText(title, { exact: true }).first();
    // An open palette does not learn of a command that is registered, or becomes available, after it opened.
    for (let attempts = 12; ; attempts--) {
      await page.keyboard.press('F1');
      await page.locator('.quick-input-box input').fill(`>${title}`);
      if ((await soon(entry, 'visible')) || attempts === 0) return entry.click();
      await page.keyboard.press('Escape');
    }
  }

  /** The dialog overwrites what was typed when a folder's listing arrives, so the path may have to be typed again. */
  async function chooseFile(title: string, path: string) {
    const heading = page.locator('.quick-input-title', { hasText: title });
    const input = page.locator('.quick-input-box input');
    await heading.waitFor();
    for (let attempts = 12; attempts > 0; attempts--) {
      await input.fill(path);
      const isListed = await soon(page.locator('.quick-input-list').getByText(basename(path)), 'visible');
      if (isListed && (await input.inputValue()) === path) await input.press('Enter');
      if (await soon(heading, 'hidden')) return;
    }
    throw new Error(`The dialog "${title}" does not take ${path}.`);
  }

  return {
    panel,
    suspects,
    button,
    runCommand,
    chooseFile,
    shown,
    sees: (text: string | RegExp) => shown(text).first().waitFor(),
    row: (member: string) => suspects.filter({ has: panel.getByText(member, { exact: true }) }),
    pick: (label: string) =>
      page.locator('.quick-input-list .label-name').getByText(label, { exact: true }).first().click(),
    async goTo(file: string, line: number) {
      await runCommand('Go to File...');
      await page.locator('.quick-input-box input').fill(`${file}:${line}`);
      await page.locator('.quick-input-list .label-name', { hasText: file }).first().click();
      await page.locator('#status\\.editor\\.selection', { hasText: `Ln ${line},` }).waitFor();
    },
    /** A menu that has just opened takes no click for a moment, but it does take a key. */
    async chooseInMenu(label: string) {
      await page.getByRole('menuitem', { name: label }).hover();
      await page.keyboard.press('Enter');
    },
    lens: (title: string | RegExp) => page.locator('.codelens-decoration a:visible', { hasText: title }),
    dialog: page.locator('.monaco-dialog-box'),
    async openPanel() {
      const tab = page.locator('.activitybar [role=tab]', { has: page.locator('a[aria-label="Culprit"]') });
      if ((await tab.getAttribute('aria-selected')) !== 'true') await tab.click();
      await panel.locator('main').waitFor();
    },
    async submit(report: string) {
      await panel.getByLabel('Bug report').fill(report);
      await panel.locator('button[type=submit]').click();
    },
    async startAnew() {
      await page.locator('.sidebar').getByRole('button', { name: 'New Investigation' }).click();
      await panel.getByLabel('Bug report').waitFor();
    },
    /** `Class.method` for each row, from the top. */
    suspectNames: () =>
      suspects.evaluateAll((rows) =>
        rows.map((row) => ['.owner', '.member'].map((part) => row.querySelector(part)?.textContent).join('.')),
      ),
    /** The active editor's file and the cursor's line, as `Codes.java:17`. */
    async cursor() {
      const file = await page.locator('.tab.active .label-name').textContent();
      const position = await page.locator('#status\\.editor\\.selection').textContent();
      return `${file}:${/\d+/.exec(position ?? '')}`;
    },
    editorText: async () =>
      (await page.locator('.editor-instance .view-lines').last().innerText()).replaceAll('\u00a0', ' '),
    async resizeSidebar(width: number) {
      const box = (await page.locator('.part.sidebar').boundingBox())!;
      await page.mouse.move(box.x + box.width, 400);
      await page.mouse.down();
      await page.mouse.move(box.x + width, 400, { steps: 3 });
      await page.mouse.up();
    },
  };
}

export type Workbench = ReturnType<typeof workbenchOf>;
