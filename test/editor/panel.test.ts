// The packaged vsix in a real editor. One window serves all tests, and each goes on from where the last one ended.
import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type ModelServer, startModelServer } from '../support/model-server';
import { exampleWorkspace, installDirectory, temporaryFolder } from '../support/paths';
import { describeWith } from '../support/programs';
import { type Editor, launchEditor } from './launch-editor';
import { editorRequirements, programs } from './requirements';
import { CAUSE, FAULTY_LINE, FIXED_LINE, inquisitiveAgents, pausableAgents, QUESTION } from './scripted-agents';
import { eventually, skipAfterFailure } from './story';
import { type Workbench, workbenchOf } from './workbench';

const MARKUP = '<img src=x> [link](command:culprit.stop) $(bug)';
const report = readFileSync(
  join(installDirectory, 'test/fixtures/reports/forms/03-plain-caused-by-suppressed.txt'),
  'utf8',
);
const CODES = 'src/main/java/com/example/depot/util/Codes.java';
const CHECK = `grep -q lastIndexOf ${CODES}`;
const TOKEN = 'a-test-token';

describeWith(editorRequirements, 'the packaged extension in a browser', () => {
  const agents = pausableAgents();
  let server: ModelServer;
  let editor: Editor;
  let user: Workbench;
  let workspace: string;

  const sees = (text: string | RegExp) => user.sees(text);
  const press = (key: string) => editor.page.keyboard.press(key);
  const row = (member: string) => user.row(member);

  async function expectAccessible() {
    const page = user.panel.locator('html');
    await page.evaluate((_, source) => 'axe' in window || void (0, eval)(source), axe.source);
    const { violations } = await page.evaluate(() => (window as unknown as { axe: typeof axe }).axe.run());
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`)).toEqual([]);
  }

  beforeAll(async () => {
    workspace = temporaryFolder();
    cpSync(exampleWorkspace, workspace, { recursive: true });
    server = await startModelServer({ models: [], token: TOKEN, reply: agents.reply });
    const settings = {
      'culprit.host': server.url,
      'culprit.fix.checkCommand': CHECK,
      'workbench.colorTheme': 'Dark Modern',
    };
    editor = await launchEditor({ programs, profile: temporaryFolder(), settings, install: true, askForTrust: true });
    user = workbenchOf(editor.page);
    await editor.open(workspace);
    await user.openPanel();
  }, 300_000);

  skipAfterFailure(() => editor);

  afterAll(async () => {
    await editor?.close();
    await server?.close();
  });

  test('indexes the workspace, refuses an empty report, and keeps a draft while hidden', async () => {
    await sees(/\d+ methods in 18 files indexed/);
    await user.submit(' ');
    await sees(/The report is empty\. Paste/);
    await expectAccessible();

    await user.panel.getByLabel('Bug report').fill('A draft');
    await editor.page.locator('.activitybar a[aria-label^="Explorer"]').click();
    await user.openPanel();
    expect(await user.panel.getByLabel('Bug report').inputValue()).toBe('A draft');
  });

  test('takes a token for the server, and then offers to download a model', async () => {
    await sees(/token/);
    await user.runCommand('Culprit: Set Model Server Token…');
    await editor.page.locator('.quick-input-box input[type=password]').fill(TOKEN);
    await press('Enter');
    await user.button(/^Download /).waitFor();
  });

  test('ranks without a model, shows markup as text, and opens the code on a click', async () => {
    await user.submit(`${MARKUP}\n${report}`);
    await sees('Ranked without a model');
    expect(await user.panel.locator('h1').textContent()).toContain('$(bug)');
    await user.button('From the report').click();
    await user.button('The report as pasted').click();
    expect(await user.panel.locator('pre').textContent()).toContain(MARKUP);
    expect(await user.panel.locator('img, a').count()).toBe(0);

    await row('lineTotal').locator('.row-main').click();
    await eventually(user.cursor).toBe('PriceCalculator.java:24');
    await user
      .lens(/^Suspect \d/)
      .first()
      .waitFor();
    await user.panel
      .getByRole('region', { name: 'From the report' })
      .getByRole('button', { name: /^App\.execute/ })
      .click();
    await eventually(user.cursor).toBe('App.java:41');
    await expectAccessible();

    await user.button('Files').click();
    await user.panel.getByRole('list', { name: 'Files' }).getByText('OrderService.java').click();
    await eventually(user.cursor).toMatch(/^OrderService\.java/);
  });

  test("the agents' results stream in without moving the row under the pointer", async () => {
    await user.button(/^Download /).click();
    await sees('They can use');
    const paused = agents.pause();
    await user.button('Run again').click();
    await paused;
    await sees(/Scoring .* once only/);
    await expectAccessible();

    const [, second] = await user.suspectNames();
    const pointed = user.panel.locator(`[data-key="${await user.suspects.nth(1).getAttribute('data-key')}"]`);
    const before = (await pointed.boundingBox())!;
    await editor.page.mouse.move(before.x + 100, before.y + 10, { steps: 5 });
    agents.resume();
    await sees(/took \d+ calls/);
    expect((await user.suspectNames()).slice(0, 2)).toEqual(['Codes.stem', second]);
    expect((await pointed.boundingBox())!.y).toBeCloseTo(before.y, -0.5);

    await editor.page.mouse.move(before.x + 100, 80, { steps: 5 });
    await eventually(() => user.suspects.locator('.rank').allTextContents()).toEqual([...'123456789', '10']);
  });

  test('shows hypothesis, verdict and tree, and steps through the chain by lens and by key', async () => {
    await row('stem').locator('.row-main').click();
    await sees(CAUSE);
    await sees('The observer calls it the cause');
    await user.button('All that the agents explored').click();
    expect(await user.panel.locator('.is-ruled-out').first().textContent()).toMatch(
      /calls Codes\.canonical.*Ruled out.*only trims/,
    );
    await expectAccessible();

    await user.lens('Follow the chain').click();
    await eventually(user.cursor).toBe('PriceCalculator.java:24');
    await user.lens('Step 1 of 4').waitFor();
    await user.lens(/^Next$/).click();
    await eventually(user.cursor).toBe('Catalog.java:31');
    await user.lens('A variant has no entry').waitFor();
    await press('F4');
    await eventually(user.cursor).toBe('Catalog.java:35');
    await eventually(() => user.panel.locator('[aria-current=step]').textContent()).toContain('Catalog.parentOf');

    await user.lens('Set breakpoints').first().click();
    await eventually(() => editor.page.locator('.glyph-margin-widgets .codicon-debug-breakpoint').count()).toBe(2);
    await user.button('Remove breakpoints').click();
    await eventually(() => editor.page.locator('.glyph-margin-widgets .codicon-debug-breakpoint').count()).toBe(0);
    await user.lens('Previous').first().click();
    await eventually(user.cursor).toBe('PriceCalculator.java:24');
    await user.lens(/^End$/).click();
    await user.lens('Step 1 of 4').waitFor({ state: 'hidden' });
  });

  test('a fix goes from suspect to diff, apply and undo, and its check needs trust and consent', async () => {
    await row('stem').getByRole('button', { name: 'Propose a fix' }).click();
    await sees('Not verified');
    await sees('does not run until you trust');

    await user.runCommand('Workspaces: Manage Workspace Trust');
    await editor.page
      .getByRole('button', { name: /^Trust\b/ })
      .first()
      .click();
    await editor.page.getByText('You trust this folder').waitFor();
    await editor.page
      .getByRole('button', { name: /^Close( Modal Editor| \()/ })
      .last()
      .click();
    await row('stem').getByRole('button', { name: 'Propose a fix' }).click();
    expect(await user.dialog.innerText()).toMatch(new RegExp(`${CHECK}[^]*not a sandbox`));
    await user.dialog.getByRole('button', { name: 'Run the Check' }).click();
    await sees('Verified.');
    await sees('String handling expert');
    await editor.page.locator('.monaco-diff-editor .line-insert').first().waitFor();
    await expectAccessible();

    await user.button('Apply').click();
    await sees('Applied in the editor');
    await editor.page.locator('.tab.active.dirty', { hasText: 'Codes.java' }).waitFor();
    await eventually(user.editorText).toContain(FIXED_LINE);
    expect(readFileSync(join(workspace, CODES), 'utf8')).toContain(FAULTY_LINE);
    await press('ControlOrMeta+z');
    await eventually(user.editorText).toContain(FAULTY_LINE);
    await user.button('Apply').waitFor();
    await user.button('Discard the fix').click();
  });

  test('is steered from the keyboard', async () => {
    await editor.page.mouse.move(800, 400, { steps: 5 });
    const [, second, third] = await user.suspectNames();
    await user.suspects.first().locator('.row-main').focus();
    for (const key of ['ArrowLeft', 'ArrowDown', 'Delete']) await press(key);
    await eventually(user.suspectNames).not.toContain(second);
    await press('Enter');
    await eventually(user.cursor).toContain(`${third.split('.')[0]}.java`);
    await user.button(`Restore ${second}`).press('Enter');
    await eventually(user.suspectNames).toContain(second);

    await user.panel.getByLabel('Your own hypothesis').fill('Catalog.parentOf looks up the wrong key');
    await press('Enter');
    const own = user.panel.locator('.inquiry', { hasText: 'looks up the wrong key' });
    await own.locator('.is-blamed', { hasText: 'Codes.stem' }).waitFor();
    await row('lineTotal').locator('.row-main').press('ArrowRight');
    await row('lineTotal').getByRole('button', { name: 'Dig deeper' }).press('Enter');
    await sees('Dig deeper: led to Codes.stem');
    expect(await user.panel.locator('.inquiry', { hasText: 'yours' }).count()).toBe(1);
  });

  test('outlives its engine, keeping what was found', async () => {
    const paused = agents.pause();
    await user.runCommand('Culprit: Run Again');
    await paused;
    await user.button('Stop').waitFor();
    const processes = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,pgid=,args='], { encoding: 'utf8' });
    const [, engine] = new RegExp(`^ *(\\d+) +${editor.serverProcessId} .*dist/engine\\.js`, 'm').exec(processes)!;
    process.kill(Number(engine), 'SIGKILL');
    await sees(/engine stopped unexpectedly.*what was found until then/);
    expect(await user.suspects.count()).toBe(10);
    await expectAccessible();

    agents.resume();
    await user.button('Run again').click();
    await sees(/took \d+ calls/);
  });

  test("the agents' question is answered, and a second method is said to need changing", async () => {
    agents.become(inquisitiveAgents);
    await user.runCommand('Culprit: Run Again');
    await user.panel.getByLabel(QUESTION).fill('PEN-205-BLUE');
    await expectAccessible();
    await user.button('Answer and run again').click();
    await row('lineTotal').getByText('Also needs changing').waitFor();
    await sees('Catalog.parentOf · covered by another finding');
    expect([server.requests.at(-1)!.prompt.includes('PEN-205-BLUE'), await user.shown(QUESTION).count()]).toEqual([
      true,
      0,
    ]);

    await row('lineTotal').locator('.row-main').click();
    await user.lens('also needs changing').waitFor();
    expect((await row('lineTotal').innerText()).match(/%/g)).toHaveLength(1);
  });

  test('"This was it" closes the investigation on any method, and the record can be read and reset', async () => {
    const readRecord = async (words: string) => {
      await user.runCommand('Culprit: Show Model Records…');
      await editor.page.locator('.quick-input-list').getByText(words).click();
    };
    await user.goTo('Codes.java', 26);
    await user.runCommand('Culprit: This Was It: Close on This Method');
    await sees('Solved. The fault was in Codes.money');
    expect([await user.button('Dig deeper').count(), await user.panel.getByRole('textbox').count()]).toEqual([0, 0]);
    await expectAccessible();
    await readRecord('Right in 0 of 1 solved bug');
    await user.dialog.getByRole('button', { name: 'Cancel' }).click();

    await user.lens('Take it back').click();
    await row('stem').locator('.row-main').press('ArrowRight');
    await row('stem').getByRole('button', { name: 'This was it' }).click();
    await sees('Solved. The fault was in Codes.stem');
    await readRecord('Right in 1 of 1 solved bug');
    await user.dialog.getByRole('button', { name: 'Reset' }).click();
    await editor.page.locator('.notification-toast', { hasText: 'was reset' }).waitFor();
    await user.runCommand('Culprit: Show Model Records…');
    await editor.page.locator('.notification-toast', { hasText: 'No model has a record' }).waitFor();
  });

  test('the doctor reports a real generation', async () => {
    await user.runCommand('Culprit: Check Model Server (Doctor)');
    expect(await user.dialog.innerText()).toMatch(/Server: http[^]*Version: 0\.24[^]*Context: 8,192[^]*GPU: holds 75%/);
    await press('Escape');
  });

  test('the history survives a reload, and a damaged file is reported', async () => {
    const histories = join(editor.dataFolder, 'User/globalStorage/culprit.culprit/history');
    writeFileSync(join(histories, readdirSync(histories)[0], 'broken.json'), '{"version": 1, "inves');
    await server.close();
    editor.changeSettings({ 'workbench.colorTheme': 'Light Modern' });
    await editor.open(workspace);
    await user.openPanel();
    await sees('Solved. The fault was in Codes.stem');
    await user.startAnew();
    await sees('Solved · Codes.stem');
    await sees(/broken\.json is damaged/);
    await sees(/No model server answers.*Ollama/);
    const saved = user.panel.getByRole('region', { name: 'History' }).locator('li');
    await eventually(() => saved.count()).toBe(6);
    await expectAccessible();

    await saved.nth(3).locator('.row-main').click();
    await sees(/engine stopped unexpectedly.*what was found until then/);
    await user.suspects.first().locator('.row-main').click();
    await expectAccessible();
    await user.runCommand('Culprit: Delete Investigation…');
    await user.dialog.getByRole('button', { name: 'Delete' }).click();
    await eventually(() => saved.count()).toBe(5);
  });
});
