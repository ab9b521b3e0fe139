// What the user did outlasts stops, failures and reloads, in a real editor. Each test goes on from the last.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type ChatRequest, faults, type ModelServer, startModelServer } from '../support/model-server';
import { exampleWorkspace, sampleReports, temporaryFolder } from '../support/paths';
import { describeWith } from '../support/programs';
import { type Editor, launchEditor } from './launch-editor';
import { editorRequirements, programs } from './requirements';
import { FIXED_LINE, pausableAgents } from './scripted-agents';
import { eventually, skipAfterFailure } from './story';
import { type Workbench, workbenchOf } from './workbench';

const report = readFileSync(join(sampleReports, 'forms/03-plain-caused-by-suppressed.txt'), 'utf8');
const isDeepInTheWalk = ({ prompt }: ChatRequest) => /^### Step \d+: Catalog\.parentOf/m.test(prompt);

describeWith(editorRequirements, 'the panel in a browser', () => {
  const agents = pausableAgents();
  let isRefusing = false;
  let server: ModelServer;
  let editor: Editor;
  let user: Workbench;
  let workspace: string;

  const shown = (text: string | RegExp) => user.shown(text);
  const sees = (text: string | RegExp) => user.sees(text);
  const seesNo = (text: string | RegExp) => shown(text).first().waitFor({ state: 'hidden' });
  const states = () => user.panel.locator('.inquiry .state').allInnerTexts();

  async function act(member: string, button: string) {
    const row = user.row(member).first();
    await row.locator('.row-main').press('ArrowRight');
    await row.getByRole('button', { name: button }).dblclick();
    // The pointer would hold its row in place.
    await editor.page.mouse.move(900, 400);
  }

  async function suppose(text: string) {
    await user.panel.getByLabel('Your own hypothesis').fill(text);
    await editor.page.keyboard.press('Enter');
  }

  async function openWindow() {
    await editor.openWithCulprit(workspace);
    await user.openPanel();
  }

  beforeAll(async () => {
    workspace = temporaryFolder({ 'huge.txt': 'It fails.\n'.repeat(250_000) });
    cpSync(exampleWorkspace, workspace, { recursive: true });
    server = await startModelServer({ reply: agents.reply });
    editor = await launchEditor({ programs, profile: temporaryFolder(), settings: { 'culprit.host': server.url } });
    user = workbenchOf(editor.page);
    await openWindow();
  }, 300_000);

  skipAfterFailure(() => editor);

  afterAll(async () => {
    await editor?.close();
    await server?.close();
  });

  test('a server that has gone since the panel opened is named, once', async () => {
    await sees('Agents use stand-in');
    await server.close();
    await user.submit(report);
    await sees(`No model server answers at ${server.url}`);
    expect([await shown(/can use/).count(), await shown(/No model server/).count()]).toEqual([0, 1]);

    server = await startModelServer({
      reply: (request) => (isRefusing ? faults.status(400, 'No way.') : agents.reply(request)),
    });
    editor.changeSettings({ 'culprit.host': server.url });
    await openWindow();
    await sees('The agents could not run then. They can use stand-in:7b now.');
  });

  test('a reload in the middle of a run keeps the findings, the ruling and what was typed', async () => {
    const paused = agents.pause(isDeepInTheWalk);
    await user.button('Run again').click();
    await paused;
    await eventually(states).toEqual(['PriceCalculator.lineTotal · being tested']);
    await act('importRows', 'Not this');
    await suppose('Codes.money rounds wrongly');
    await user.panel.getByLabel('Your own hypothesis').fill('Half a thought');
    await sees('Then 1 of yours');
    const suspects = await user.suspectNames();

    await Promise.all([editor.page.waitForEvent('load'), user.runCommand('Developer: Reload Window')]);
    await user.openPanel();
    await sees('Stopped. This is what was found');
    agents.resume();
    expect(await user.suspectNames()).toEqual(suspects);
    expect(await user.panel.getByRole('button', { name: /^Restore / }).count()).toBe(1);
    expect(await states()).toEqual(['yours · untested, stopped', 'PriceCalculator.lineTotal · untested, stopped']);
    expect(await user.panel.getByLabel('Your own hypothesis').inputValue()).toBe('Half a thought');
  });

  test('each action has its own status, and a double click digs once', async () => {
    await user.button('Try again').click();
    await sees('yours · Codes.money · refuted');
    await act('lineTotal', 'Dig deeper');
    await sees('Dig deeper: led to Codes.stem');
    expect(await states()).toHaveLength(3);
    await sees('Stopped. This is what was found');

    await suppose('FooService.barBaz throws');
    await sees(/has no method FooService\.barBaz, so the test began at/);
    await user.button('Stop').waitFor({ state: 'hidden' });
  });

  test('a fix has its own Stop, and stays with its investigation', async () => {
    const paused = agents.pause();
    await act('stem', 'Propose a fix');
    await paused;
    await act('stem', 'Dig deeper');
    await user.button('Stop').click();
    await sees('Dig deeper: stopped');
    await user.button('Stop the fix').waitFor();

    await user.startAnew();
    await sees(/Stopped · Fixing…/);
    await seesNo('Proposed fix');
    agents.resume();
    await shown(/Has a patch/).click();
    await sees('Not verified');
  });

  test('a refusal goes with its cause, and Apply comes back after Revert File', async () => {
    const codes = join(workspace, 'src/main/java/com/example/depot/util/Codes.java');
    const original = readFileSync(codes);
    writeFileSync(codes, Buffer.concat([original, Buffer.from('// Meanwhile.\n')]));
    await user.suspects.first().locator('.row-main').click();
    await eventually(user.editorText).toContain('Meanwhile');
    await user.button('Apply').click();
    await sees(/has changed since the fix was proposed/);

    writeFileSync(codes, original);
    await eventually(user.editorText).not.toContain('Meanwhile');
    await user.button('Apply').dblclick();
    await sees('Applied in the editor');
    await eventually(user.editorText).toContain(FIXED_LINE);
    expect(await user.panel.getByRole('alert').count()).toBe(0);
    await user.runCommand('File: Revert File');
    await user.button('Apply').waitFor();
  });

  test("the panel's line numbers follow the file, and a failed click is forgotten with the next", async () => {
    const path = join(workspace, 'src/main/java/com/example/depot/catalog/Catalog.java');
    const original = readFileSync(path);
    const step = (name: string) => user.row('stem').getByRole('list', { name: 'Chain' }).getByRole('button', { name });
    rmSync(path);
    await step('Catalog.find:gone').click();
    await sees(/Catalog\.java cannot be opened/);
    writeFileSync(path, Buffer.concat([Buffer.from('// One.\n// Two.\n'), original]));
    await step('Catalog.find:33').click();
    await eventually(user.cursor).toBe('Catalog.java:33');
    await user.panel.getByRole('alert').waitFor({ state: 'hidden' });
  });

  test('a ruling shows in the rows of its hypotheses, and leaves a way to remove the breakpoints', async () => {
    await user.row('stem').getByRole('button', { name: 'Set breakpoints' }).click();
    await user.row('stem').getByRole('button', { name: 'Remove breakpoints' }).waitFor();
    await act('stem', 'Not this');
    await sees('led to Codes.stem, which you ruled out');
    await sees('An earlier chain still has breakpoints');
    await user.button('Remove breakpoints').click();
    await seesNo('An earlier chain');
    await user.button('Restore Codes.stem').click();
    await user.row('stem').waitFor();
  });

  test('a refused file leaves the result open, and editing its report leaves a draft whole', async () => {
    await user.runCommand('Culprit: Find Suspects from File…');
    await user.chooseFile('Bug report', join(workspace, 'huge.txt'));
    await editor.page.locator('.notification-toast', { hasText: /report/ }).waitFor();
    await sees('Not verified');

    await user.startAnew();
    await user.panel.getByLabel('Bug report').fill('jira.example.com/browse/KEY-1');
    await user.button('Fetch the issue and find suspects').waitFor();
    await user.panel.getByLabel('Bug report').fill('A draft');
    await shown(/Has a patch/).click();
    await user.button('From the report').click();
    await user.button('Edit the report and run it again').click();
    await eventually(() => user.panel.getByLabel('Bug report').inputValue()).toBe(report);
    await user.button('Switch to it').click();
    expect(await user.panel.getByLabel('Bug report').inputValue()).toBe('A draft');
  });

  test("a wrong hypothesis is the user's, in Markdown too, and the agents' own stays", async () => {
    await shown(/Has a patch/).click();
    await suppose('PriceCalculator.lineTotal multiplies wrongly');
    await sees('yours · PriceCalculator.lineTotal · not confirmed here, led to Codes.stem');
    await user.runCommand('Culprit: Copy as Markdown');
    const markdown = () => editor.page.evaluate(() => navigator.clipboard.readText());
    await eventually(markdown).toMatch(/The user's hypothesis \(not confirmed here.*multiplies wrongly/);
    expect(await markdown()).toMatch(/- Hypothesis \(.*The catalog finds no product/);
    await user.startAnew();
  });

  test('a run whose calls all failed has no tick', async () => {
    isRefusing = true;
    await user.submit(report);
    await sees('The agents failed');
    isRefusing = false;
    expect([await user.panel.locator('.top .codicon-check').count(), await shown(/No way/).count()]).toEqual([0, 1]);
    await user.startAnew();
    await sees(/Agents failed/);
  });

  test('a server that dies costs neither a ruling nor a hypothesis', async () => {
    const paused = agents.pause(isDeepInTheWalk);
    await user.submit(report);
    await paused;
    await suppose('Codes.stem cuts too early');
    await act('importRows', 'Not this');
    await server.close();
    await sees('Part of the agents’ work failed');
    await eventually(states).toEqual([
      'yours · untested, failed to start',
      'PriceCalculator.lineTotal · untested, the agents failed',
    ]);
    await user.panel.getByRole('alert').waitFor();
    expect(await shown(/No model server/).count()).toBe(1);
    expect(await user.panel.getByRole('button', { name: /^Restore / }).count()).toBe(1);
  });

  test('nothing wraps letter by letter or runs over at 200 pixels', async () => {
    await user.resizeSidebar(200);
    await user.suspects.first().locator('.row-main').press('ArrowRight');
    expect((await user.panel.getByRole('heading', { name: 'Chain' }).first().boundingBox())!.height).toBeLessThan(24);
    expect(await user.panel.locator('html').evaluate((page) => page.scrollWidth - page.clientWidth)).toBe(0);
  });
});
