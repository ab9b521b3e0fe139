import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../support/paths';
import { describeWith } from '../support/programs';
import { prepareHostSuite } from './host-setup';
import { launchEditor, projectFolder } from './launch-editor';
import { editorRequirements, programs } from './requirements';

describeWith(editorRequirements, 'the extension-host suite', () => {
  test('passes under code-server', { timeout: 1_200_000 }, async () => {
    const folder = temporaryFolder();
    const { suite, workspace, userSettings, close } = await prepareHostSuite(folder);
    onTestFinished(async () => void (await close()));
    const editor = await launchEditor({ programs, profile: join(folder, 'profile'), settings: userSettings });
    onTestFinished(() => editor.close());

    // Nobody looks at this window, and a small one is cheaper to draw.
    await editor.page.setViewportSize({ width: 640, height: 400 });
    const log: string[] = [];
    let exit: (code: number) => void;
    const exitCode = new Promise<number>((resolve) => (exit = resolve));
    await editor.page.exposeFunction('codeAutomationExit', (code: number) => exit(code));
    await editor.page.exposeFunction('codeAutomationLog', (_: string, words: unknown[]) => log.push(words.join(' ')));
    const remote = `vscode-remote://${editor.address}`;
    const payload = [
      ['extensionDevelopmentPath', remote + projectFolder],
      ['extensionTestsPath', remote + suite],
    ];
    await editor.open(workspace, { payload: JSON.stringify(payload) });

    expect(await exitCode, log.filter((line) => /passed: |FAILED: /.test(line)).join('\n')).toBe(0);
    expect(log.join('\n')).toContain('passed: sources are read');
  });
});
