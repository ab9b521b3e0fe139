import { vscode } from '../editor-api';
import { CulpritError } from '../../protocol/errors';
import type { Investigation, Suspect } from '../../protocol/investigation';
import type { Method } from '../../protocol/method';
import type { PlaceTracker } from '../code/place-tracker';
import type { EngineClient } from '../connection/engine-client';
import { inertLine } from '../inert-text';
import { noInvestigation } from '../investigations/case';
import type { PanelStore } from '../panel/panel-store';
import { fileOfUri } from '../workspace/workspace-files';

/** Works out what a command is about. A lens passes an id; the palette passes nothing, and a menu its resource. */
export class SuspectChoice {
  constructor(
    private readonly engine: EngineClient,
    private readonly store: PanelStore,
    private readonly tracker: PlaceTracker,
  ) {}

  get investigation(): Investigation {
    const { investigation } = this.store.state;
    if (!investigation) throw noInvestigation();
    return investigation;
  }

  /** The suspect with this id, or the one under the cursor, or the one that the user picks. */
  async suspect(id: unknown): Promise<Suspect> {
    const { suspects } = this.investigation;
    if (typeof id === 'string') {
      const named = suspects.find((suspect) => suspect.id === id);
      if (!named) throw new CulpritError('input', 'That method is no longer a suspect. Choose another from the list.');
      return named;
    }
    const items = suspects.map((suspect) => ({
      label: `${suspect.rank}. ${inertLine(suspect.name)}`,
      description: inertLine(suspect.file),
      suspect,
    }));
    return suspects.find((suspect) => this.holdsCursor(suspect)) ?? (await pick(items, 'Choose a suspect')).suspect;
  }

  /** As `suspect`, except that the place under the cursor need not be one. A menu means that place and no other. */
  async anyPlace(given: unknown): Promise<Method> {
    const { id } = this.investigation;
    const atCursor = typeof given === 'string' ? null : await this.methodAtCursor();
    if (!atCursor && given instanceof vscode.Uri) throw notInMethod();
    const place = atCursor ?? (await this.suspect(given));
    if (id !== this.investigation.id) throw new vscode.CancellationError();
    return place;
  }

  /** Any method of the workspace, suspect or not. */
  async methodAtCursor(): Promise<Method | null> {
    const editor = vscode.window.activeTextEditor;
    const file = editor && fileOfUri(editor.document.uri);
    if (!file || !editor) return null;
    return this.engine.request('methodAt', { file, line: editor.selection.active.line + 1 });
  }

  private holdsCursor(method: Method): boolean {
    const editor = vscode.window.activeTextEditor;
    if (!editor || fileOfUri(editor.document.uri) !== method.file) return false;
    const [first, last] = [method.startLine, method.endLine].map((line) =>
      this.tracker.lineIn(editor.document, method, line),
    );
    return Boolean(first && last && first.range.union(last.range).contains(editor.selection.active));
  }
}

export function notInMethod(): CulpritError {
  return new CulpritError('input', 'The cursor is not in a method. Put it in one, then try again.');
}

/** A quick pick that ends the command quietly when it is dismissed. */
export async function pick<Item extends vscode.QuickPickItem>(items: Item[], placeHolder: string): Promise<Item> {
  const item = await vscode.window.showQuickPick(items, { placeHolder, matchOnDescription: true });
  if (!item) throw new vscode.CancellationError();
  return item;
}
