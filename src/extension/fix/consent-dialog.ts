import { vscode } from '../editor-api';
import type { ConsentAnswer } from './check-consent';

const RUN = 'Run the Check';
const SKIP = 'Fix Without It';

export async function askToRunCheck(command: string): Promise<ConsentAnswer> {
  const detail = [
    command,
    'It runs in a scratch copy of the workspace, before and after each attempt. The copy is not a sandbox: code that ' +
      'a model wrote will run with your permissions, and can reach your files and the network.',
    'If you agree, you are not asked again for this exact command in this workspace.',
  ].join('\n\n');
  const choice = await vscode.window.showWarningMessage(
    'Check fixes with this command?',
    { modal: true, detail },
    RUN,
    SKIP,
  );
  return choice && (choice === RUN ? 'run' : 'skip');
}

export async function askToRunTests(): Promise<boolean> {
  const detail = [
    "Culprit runs this test, then some near it, with the project's Maven or Gradle, which also fetches JaCoCo.",
    'They run in a scratch copy of the workspace. The copy is not a sandbox: the build and the tests have your ' +
      'permissions, and can reach your files and the network.',
    'If you agree, you are not asked again in this workspace.',
  ].join('\n\n');
  const question = "Run this workspace's tests?";
  return Boolean(await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Run the Test'));
}
