import { vscode } from '../editor-api';
import { CulpritError } from '../../protocol/errors';
import { signalOf } from '../cancellation';
import { issueSource } from '../../protocol/issue-address';
import { fetchIssue } from './issue-tracker';
import type { TrackerTokens } from './tracker-tokens';

// Each source gives the report's text, or undefined if the user backed out.

export async function fromClipboard(tokens: TrackerTokens): Promise<string | undefined> {
  const text = await vscode.env.clipboard.readText();
  if (!text.trim()) throw new CulpritError('input', 'The clipboard holds no text. Copy a bug report, then try again.');
  return issueSource(text) ? fromIssue(await askForIssue({ value: text.trim() }), tokens) : text;
}

export function fromSelection(): string {
  const editor = vscode.window.activeTextEditor;
  const text = editor?.selections.map((selection) => editor.document.getText(selection)).join('\n');
  if (!text?.trim())
    throw new CulpritError('input', 'Nothing is selected. Select a report in an editor, then try again.');
  return text;
}

/** Extensions can read a terminal's selection only through the clipboard, whose text is put back afterwards. */
export async function fromTerminal(): Promise<string> {
  const { clipboard } = vscode.env;
  const previous = await clipboard.readText();
  try {
    await clipboard.writeText('');
    await vscode.commands.executeCommand('workbench.action.terminal.copySelection');
    const text = await clipboard.readText();
    if (text.trim()) return text;
    throw new CulpritError('input', 'Nothing is selected in the terminal. Select the failure, then try again.');
  } finally {
    await clipboard.writeText(previous);
  }
}

export async function fromFile(given?: vscode.Uri): Promise<string | undefined> {
  const uri = given ?? (await vscode.window.showOpenDialog({ title: 'Bug report', openLabel: 'Find suspects' }))?.[0];
  if (!uri) return undefined;
  try {
    return (await vscode.workspace.openTextDocument(uri)).getText();
  } catch (cause) {
    const message = `${uri.fsPath} cannot be read as text. Choose a text file, or paste the part that shows the failure.`;
    throw new CulpritError('input', message, { cause });
  }
}

export function askForIssue(options?: vscode.InputBoxOptions): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    title: 'Find Suspects from an Issue',
    prompt: 'Culprit fetches the title, description and comments of this GitHub or Jira issue.',
    placeHolder: 'https://github.com/owner/repository/issues/123',
    ignoreFocusOut: true,
    validateInput: (text) => (!text || issueSource(text) ? undefined : 'Enter the address of a GitHub or Jira issue.'),
    ...options,
  });
}

export async function fromIssue(address: string | undefined, tokens: TrackerTokens): Promise<string | undefined> {
  if (!address) return undefined;
  return vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title: 'Fetching the issue…', cancellable: true },
    (_, token) =>
      fetchIssue(address, {
        tokenSources: tokens.sources,
        signal: signalOf(token),
        warn: (message) => void vscode.window.showWarningMessage(message),
      }),
  );
}
