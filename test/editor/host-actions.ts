// What the cases that run inside the extension host have in common.
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Investigation } from '../../src/protocol/investigation';

export const [depot, labels] = vscode.workspace.workspaceFolders!.map(({ uri }) => uri.fsPath);
export const culprit = <T = Investigation>(name: string, argument?: unknown) =>
  vscode.commands.executeCommand<T>(`culprit.${name}`, argument);
export const setSetting = (name: string, value: unknown) =>
  vscode.workspace.getConfiguration('culprit').update(name, value);

export async function eventually(check: () => Promise<void>) {
  for (const deadline = Date.now() + 120_000; Date.now() < deadline; await sleep(100)) {
    if (
      await check().then(
        () => true,
        () => false,
      )
    )
      return;
  }
  await check();
}

export async function askTool(input: object) {
  const result = await vscode.lm.invokeTool('culprit_locate', { input, toolInvocationToken: undefined });
  return JSON.parse((result.content[0] as vscode.LanguageModelTextPart).value);
}
