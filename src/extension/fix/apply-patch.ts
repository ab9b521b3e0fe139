import { vscode } from '../editor-api';
import { CulpritError } from '../../protocol/errors';
import type { FileChange } from '../../protocol/repair';
import { openFile } from '../code/place-tracker';
import { sideOf } from './applied-state';
import { differsByEncoding, replacements, withLineEnds } from './patch-edits';

const BEYOND_ASCII = /\P{ASCII}/u;

/** Since 1.100, VS Code can open a document in a given encoding. Earlier versions ignore the option. */
type OpenInEncoding = (uri: vscode.Uri, options: { encoding: string }) => Thenable<vscode.TextDocument>;

/** One edit for all files, which one Undo takes back. If any file is not as the patch saw it, none is touched. */
export async function applyPatch(changes: readonly FileChange[]): Promise<void> {
  const opened = await Promise.all(changes.map(async (change) => ({ change, document: await openForPatch(change) })));
  const edit = new vscode.WorkspaceEdit();
  for (const { change, document } of opened) {
    // The user may have taken the patch back in some of its files only.
    if (sideOf({ change, text: document.getText() }) === 'after') continue;
    const before = inStyleOf(document, change.before);
    if (document.getText() !== before) throw refusal(change.file, differsByEncoding(document.getText(), before));
    for (const { start, end, text } of replacements(before, inStyleOf(document, change.after))) {
      edit.replace(document.uri, new vscode.Range(document.positionAt(start), document.positionAt(end)), text);
    }
  }
  if (!(await vscode.workspace.applyEdit(edit))) {
    throw new CulpritError(
      'input',
      'VS Code refused the edit. Check that the files are not read-only, then try again.',
    );
  }
}

function inStyleOf(document: vscode.TextDocument, text: string): string {
  return withLineEnds(text, document.eol === vscode.EndOfLine.CRLF ? '\r\n' : '\n');
}

/** VS Code takes a file for UTF-8 by default, and saving it so would destroy what it holds or gains beyond ASCII. */
async function openForPatch({ file, before, after, encoding }: FileChange): Promise<vscode.TextDocument> {
  const document = await openFile(file);
  const isMisread = differsByEncoding(document.getText(), inStyleOf(document, before));
  const leavesAscii = !BEYOND_ASCII.test(before) && BEYOND_ASCII.test(after);
  if (!encoding || document.isDirty || !(isMisread || leavesAscii)) return document;
  const openInEncoding: OpenInEncoding = vscode.workspace.openTextDocument;
  return openInEncoding(document.uri, { encoding });
}

function refusal(file: string, isMisread: boolean): CulpritError {
  const reason = isMisread
    ? `VS Code reads ${file} in another encoding than the patch was made for. Use "Reopen with Encoding", then apply again.`
    : `${file} has changed since the fix was proposed. Undo that change, or propose a fix again.`;
  return new CulpritError('input', `The patch was not applied: ${reason}`);
}
