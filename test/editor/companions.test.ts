// Culprit beside other extensions in a real editor: a debugger, a test runner and a provider of chat models.
// Each test goes on from the last.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BUILD_MILLISECONDS, MAVEN, QUICK_JVM } from '../running/builds';
import { type ModelServer, startModelServer, unusedAddress } from '../support/model-server';
import { exampleWorkspace, installDirectory, temporaryFolder, writeFiles } from '../support/paths';
import { describeWith, findProgram } from '../support/programs';
import { buildCompanion } from './companion-setup';
import { type Editor, launchEditor } from './launch-editor';
import { editorRequirements, programs } from './requirements';
import { eventually, skipAfterFailure } from './story';
import { type Workbench, workbenchOf } from './workbench';

const POLICY = 'src/main/java/com/example/depot/pricing/DiscountPolicy.java';
const TESTS = 'src/test/java/com/example/depot/pricing/PriceCalculatorTest.java';
const ENDLESS_TEST = '@Test void waits() throws Exception { Thread.sleep(Long.MAX_VALUE); }\n}\n';
const GIT = { present: findProgram('git'), otherwise: 'Put git on PATH.' };

/** The depot, whose bands were right in v1.3. */
function depotWithHistory(debugLog: string) {
  const workspace = temporaryFolder();
  cpSync(exampleWorkspace, workspace, { recursive: true });
  const policy = readFileSync(join(workspace, POLICY), 'utf8');
  const launch = { type: 'java', request: 'launch', name: 'Depot', log: debugLog };
  writeFiles(workspace, {
    '.vscode/settings.json': '{ "culprit.editorModel": "relay/one" }',
    '.vscode/launch.json': JSON.stringify({ version: '0.2.0', configurations: [launch] }),
    [POLICY]: policy.replace('count > first', 'count >= first'),
  });
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgSign=false'];
  const git = (...words: string[]) => execFileSync('git', [...author, ...words], { cwd: workspace, stdio: 'pipe' });
  git('init');
  git('add', '.');
  git('commit', '-m', 'Release 1.3');
  git('tag', 'v1.3');
  writeFileSync(join(workspace, POLICY), policy);
  git('commit', '-am', 'Tidy the bands');
  return workspace;
}

describeWith([...editorRequirements, ...MAVEN, GIT], 'the extension beside others in a browser', () => {
  const debugLog = join(temporaryFolder(), 'requests.log');
  let relayed: ModelServer;
  let editor: Editor;
  let user: Workbench;
  let workspace: string;

  const draft = () => user.panel.getByLabel('Bug report').inputValue();

  beforeAll(async () => {
    process.env.MAVEN_OPTS = QUICK_JVM;
    relayed = await startModelServer();
    const settings = {
      'culprit.host': await unusedAddress(),
      'culprit.fix.checkTimeoutSeconds': BUILD_MILLISECONDS / 1000,
      'relay.url': relayed.url,
      'debug.openDebug': 'openOnDebugBreak',
    };
    const profile = temporaryFolder();
    const chatProvider = join(installDirectory, 'test/fixtures/chat-provider');
    cpSync(chatProvider, join(profile, 'extensions/test.chat-provider-1.0.0'), { recursive: true });
    await buildCompanion(join(profile, 'extensions/test.companion-1.0.0'));
    editor = await launchEditor({ programs, profile, settings });
    user = workbenchOf(editor.page);
    workspace = depotWithHistory(debugLog);
    await editor.openWithCulprit(workspace);
    await user.openPanel();
  }, 300_000);

  skipAfterFailure(() => editor);

  afterAll(async () => {
    await editor?.close();
    await relayed?.close();
  });

  test('a paused program is put in the box for the user to read, and nothing in it is evaluated', async () => {
    await user.runCommand('Debug: Start Debugging');
    await editor.page.locator('.debug-variables').getByText('"MUG-100-RED"').waitFor();
    await editor.page.locator('.debug-toolbar').getByRole('button', { name: 'Find Suspects from Here' }).click();
    await eventually(draft).toContain('sku = "MUG-100-RED"');
    expect(readFileSync(debugLog, 'utf8').match(/^(variables|evaluate).*/gm)).toEqual(['variables 101']);

    await user.runCommand('Notifications: Show Notifications');
    await editor.page.getByRole('button', { name: 'Read the Rest' }).click();
    await eventually(draft).toContain('this.catalog = null');
    expect(await draft()).toMatch(
      /NullPointerException\n\tat com\.example\.depot\.pricing\.PriceCalculator\.lineTotal\(PriceCalculator\.java:24\)/,
    );
    await user.sees('Take out any secret value');
    await user.button('Find suspects').click();
    await user.sees(/\d values of the paused program/);
    await user.runCommand('Debug: Stop');
  });

  test('the last good version is picked from the tags, and one click opens the change', async () => {
    await user.openPanel();
    await user.startAnew();
    await user.button('last good version').click();
    await user.pick('v1.3');
    await user.sees('Worked in v1.3');
    await user.submit('Ten pens get no discount.');
    await user.sees('1 place affected by changes since v1.3');
    await user.row('covers').locator('.row-main').press('ArrowRight');
    await user.sees(/changed since v1\.3 \(\w{7} “Tidy the bands”\)/);
    await user.button(/^Show the change in/).click();
    const side = (name: string) =>
      editor.page.locator(`.monaco-diff-editor .editor.${name} .view-lines`).allInnerTexts();
    await eventually(async () => (await side('modified')).join()).toMatch(/count\s>\sfirst/);
    await editor.page.locator('.monaco-diff-editor .line-insert').first().waitFor();

    await user.button('last good version').click();
    await editor.page.locator('.quick-input-box input').fill('--no-such');
    await user.pick('Use what is typed');
    await user.panel
      .getByRole('alert')
      .getByText(/--no-such/)
      .waitFor();
    await user.sees('1 place affected by changes since v1.3');
  });

  test('a test of the Test Explorer runs after consent, with progress, until Stop', async () => {
    const tests = readFileSync(join(workspace, TESTS), 'utf8');
    writeFileSync(join(workspace, TESTS), tests.replace(/}\s*$/, ENDLESS_TEST));
    await user.startAnew();
    await user.runCommand('Testing: Focus on Test Explorer View');
    await editor.page.locator('.test-explorer').getByText('PriceCalculatorTest').click({ button: 'right' });
    await user.chooseInMenu('Find Suspects for This Test');
    await user.pick('PriceCalculatorTest.waits');
    await user.dialog.getByText(/not a sandbox/).waitFor();
    await user.dialog.getByRole('button', { name: 'Run the Test' }).click();
    await user.sees(/(Fetching JaCoCo through|Running the test with) Maven/);
    await user.button('Stop').click();
    await user.button('Stop').waitFor({ state: 'hidden' });
    expect([await draft(), await user.panel.getByRole('alert').count()]).toEqual(['', 0]);
    writeFileSync(join(workspace, TESTS), tests);
  });

  test(
    'the test under the cursor is the report, and then the check of a fix',
    { timeout: BUILD_MILLISECONDS },
    async () => {
      await user.goTo('PriceCalculatorTest.java', 18);
      await user.runCommand('Culprit: Find Suspects for This Test');
      await user.shown(/PriceCalculatorTest#tenPens failed/).waitFor({ timeout: BUILD_MILLISECONDS });
      await user.sees('ran in the failing test');
      await user.suspects.first().locator('.row-main').press('ArrowRight');
      await user.button('Propose a fix').click();
      expect(await user.dialog.innerText()).toMatch(/mvn .*PriceCalculatorTest#tenPens/);
      await user.dialog.getByRole('button', { name: 'Cancel' }).click();
    },
  );

  test("the editor's chat models are asked only once the user has agreed that code leaves the machine", async () => {
    const chooseSource = async (label: string) => {
      await user.runCommand('Culprit: Choose Model Source…');
      await user.pick(label);
    };
    await user.startAnew();
    await user.sees(/No model server answers/);
    await chooseSource('Relayed');
    await user.dialog.getByText(/your code leaves this machine/).waitFor();
    await user.dialog.getByRole('button', { name: 'Cancel' }).click();
    await chooseSource('Relayed');
    expect(await user.shown('Agents use Relayed.').count()).toBe(0);
    await user.dialog.getByRole('button', { name: 'Send Code to This Model' }).click();
    await user.sees('Agents use Relayed.');
    expect(relayed.requests).toEqual([]);

    await user.runCommand('Culprit: Check Model Server (Doctor)');
    await user.dialog.getByText('The model answers.').waitFor();
    await editor.page.keyboard.press('Escape');
    const before = relayed.requests.length;
    await user.submit(readFileSync(join(installDirectory, 'example/report.txt'), 'utf8'));
    await eventually(() => relayed.requests.length).toBeGreaterThan(before);

    await chooseSource('Your model server');
    await user.startAnew();
    await user.sees(/No model server answers/);
  });
});
