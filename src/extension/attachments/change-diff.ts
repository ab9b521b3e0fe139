import { posix } from 'node:path';
import { vscode } from '../editor-api';
import { type Edit, editOf, editWords, type EditTexts } from '../../protocol/attachments';
import { CulpritError } from '../../protocol/errors';
import type { Investigation, Suspect } from '../../protocol/investigation';
import { placeKey } from '../../protocol/places';
import { openFile } from '../code/place-tracker';
import type { EngineClient } from '../connection/engine-client';

const SCHEME = 'culprit-past';

/** Shows the edit that changed a suspect since the last good version. A side's address is git's hash of its text. */
export class ChangeDiff implements vscode.Disposable {
  private readonly registration: vscode.Disposable;

  constructor(private readonly engine: Pick<EngineClient, 'request'>) {
    this.registration = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: async ({ path, query }) =>
        query && (await this.textsOf(path.slice(1), { by: 'unknown', before: query })).before,
    });
  }

  async show(suspect: Suspect, { attachments, placeTexts }: Investigation): Promise<void> {
    const { id, name, file, startLine, lines: [line = startLine] = [] } = suspect;
    const edit = editOf(attachments, id);
    if (!edit)
      throw new CulpritError('input', `No change to ${name} is known. Attach a version from before it changed.`);
    // Asked first, so that a commit which is gone gives a message and not an empty editor.
    const { after = (await openFile(file)).getText() } = await this.textsOf(file, edit);
    const side = (hash = ''): vscode.Uri => vscode.Uri.from({ scheme: SCHEME, path: `/${file}`, query: hash });
    const right = edit.after ? side(edit.after) : (await openFile(file)).uri;
    const title = `${posix.basename(file)} (${editWords(edit) ?? 'since the last good version'})`;
    const selection = nearestLine(after, placeTexts?.[placeKey(suspect)]?.[line - startLine], line);
    await vscode.commands.executeCommand('vscode.diff', side(edit.before), right, title, { selection });
  }

  dispose(): void {
    this.registration.dispose();
  }

  private textsOf(file: string, edit: Edit): Promise<EditTexts> {
    return this.engine.request('editTexts', { file, edit });
  }
}

/** A commit may have changed much else in the file, and later ones may have moved the line. */
function nearestLine(text: string, wanted: string | undefined, near: number): vscode.Range | undefined {
  const same = text.split('\n').flatMap((line, index) => (line.trim() === wanted?.trim() ? index : []));
  const [index] = same.sort((left, right) => Math.abs(left - near) - Math.abs(right - near));
  return index === undefined ? undefined : new vscode.Range(index, 0, index, 0);
}
