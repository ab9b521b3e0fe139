import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startModelServer, unusedAddress } from '../support/model-server';
import { exampleWorkspace, installDirectory, temporaryFolder, writeFiles } from '../support/paths';
import { describeWith } from '../support/programs';
import { launchEditor } from './launch-editor';
import { editorRequirements, programs } from './requirements';
import { workbenchOf } from './workbench';

describeWith(editorRequirements, "the editor's chat models", () => {
  test('are asked only once the user has agreed that code leaves the machine', async () => {
    const relayed = await startModelServer();
    onTestFinished(relayed.close);
    const [profile, workspace] = [temporaryFolder(), temporaryFolder()];
    cpSync(exampleWorkspace, workspace, { recursive: true });
    writeFiles(workspace, { '.vscode/settings.json': '{ "culprit.editorModel": "relay/one" }' });
    cpSync(
      join(installDirectory, 'test/fixtures/chat-provider'),
      join(profile, 'extensions/test.chat-provider-1.0.0'),
      {
        recursive: true,
      },
    );
    const settings = { 'culprit.host': await unusedAddress(), 'relay.url': relayed.url };
    const editor = await launchEditor({ programs, profile, settings, install: true });
    onTestFinished(editor.close);
    const user = workbenchOf(editor.page);
    const pick = async (label: string) => {
      await user.runCommand('Culprit: Choose Model Source…');
      await editor.page.locator('.quick-input-list .label-name').getByText(label, { exact: true }).click();
    };

    await editor.open(workspace);
    await user.openPanel();
    await user.panel
      .getByText(/No model server answers/)
      .first()
      .waitFor();
    await pick('Relayed');
    await user.dialog.getByText(/your code leaves this machine/).waitFor();
    await user.dialog.getByRole('button', { name: 'Cancel' }).click();
    await pick('Relayed');
    expect(await user.panel.getByText('Agents use Relayed.').count()).toBe(0);
    await user.dialog.getByRole('button', { name: 'Send Code to This Model' }).click();
    await user.panel.getByText('Agents use Relayed.').waitFor();
    expect(relayed.requests).toEqual([]);

    await user.runCommand('Culprit: Check Model Server (Doctor)');
    await user.dialog.getByText('The model answers.').waitFor();
    await editor.page.keyboard.press('Escape');
    const before = relayed.requests.length;
    await user.submit(readFileSync(join(installDirectory, 'example/report.txt'), 'utf8'));
    await expect.poll(() => relayed.requests.length, { timeout: 60_000 }).toBeGreaterThan(before);

    await pick('Your model server');
    await user.startAnew();
    await user.panel
      .getByText(/No model server answers/)
      .first()
      .waitFor();
  }, 400_000);
});
