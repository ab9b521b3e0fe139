import { vscode } from '../editor-api';
import { CulpritError, messageOf } from '../../protocol/errors';
import type { Method } from '../../protocol/method';
import type { PanelState } from '../../protocol/panel-messages';
import type { EngineClient } from '../connection/engine-client';
import { shownMethods } from '../investigations/investigation-views';
import type { PanelStore } from '../panel/panel-store';
import { fileOfUri, unsavedBuffers, uriOfFile } from '../workspace/workspace-files';
import { MethodPlaces } from './method-places';

const QUIET_MILLISECONDS = 500;

/** Follows the open investigation's methods through edits, and takes the user to them. */
export class PlaceTracker implements vscode.Disposable {
  private readonly places = new MethodPlaces();
  private readonly moved = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable;
  private timer: NodeJS.Timeout | undefined;
  private edits = 0;
  private investigationId: string | undefined;
  readonly onDidMove = this.moved.event;

  constructor(
    private readonly engine: EngineClient,
    private readonly store: PanelStore,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.moved,
      store.subscribe((changes) => this.followState(changes)),
      vscode.workspace.onDidChangeTextDocument((event) => this.followEdit(event)),
    );
  }

  /** The line of a document at which a line of a method now stands. */
  lineIn(document: vscode.TextDocument, method: Method, line: number): vscode.TextLine | undefined {
    const now = this.places.lineOf(method, line);
    return now !== undefined && now >= 1 && now <= document.lineCount ? document.lineAt(now - 1) : undefined;
  }

  async locationOf(method: Method, line: number): Promise<vscode.Location> {
    const document = await openFile(method.file);
    const found = this.lineIn(document, method, line);
    if (!found) {
      throw new CulpritError('input', `${method.name} is no longer in ${method.file}. Run the report again.`);
    }
    return new vscode.Location(
      document.uri,
      new vscode.Position(found.lineNumber, found.firstNonWhitespaceCharacterIndex),
    );
  }

  /** The focus stays where it is, so that the keyboard can go on through the panel's list. */
  async reveal(method: Method, line: number): Promise<void> {
    const { uri, range } = await this.locationOf(method, line);
    const editor = await vscode.window.showTextDocument(uri, { selection: range, preserveFocus: true });
    editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }

  /** Opens a file at its best suspect, if it has one. */
  async revealFile(file: string): Promise<void> {
    const suspect = this.store.state.investigation?.suspects.find((each) => each.file === file);
    if (suspect) await this.reveal(suspect, suspect.startLine);
    else await vscode.window.showTextDocument(await openFile(file), { preserveFocus: true });
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  private followState({ investigation, index }: Partial<PanelState>): void {
    if (investigation !== undefined) {
      if (investigation?.id !== this.investigationId) this.places.follow([]);
      this.investigationId = investigation?.id;
      if (this.places.follow(investigation ? shownMethods(investigation) : [])) this.relocateSoon();
    }
    if (index?.state === 'ready') this.relocateSoon();
  }

  private followEdit({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    const file = fileOfUri(document.uri);
    if (!file || !this.places.applyChanges(file, contentChanges)) return;
    this.edits++;
    this.moved.fire();
    this.relocateSoon();
  }

  private relocateSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.relocate().catch((error) => this.log.warn(`The lenses could not be placed: ${messageOf(error)}`));
    }, QUIET_MILLISECONDS);
  }

  private async relocate(): Promise<void> {
    const { edits, places } = this;
    const { ids } = places;
    if (ids.length === 0 || this.store.state.index.state !== 'ready') return;
    const found = await this.engine.request('findMethods', { ids });
    // Whatever changed meanwhile has made the answer stale, and has asked again.
    if (edits !== this.edits || places.ids.some((id) => !ids.includes(id))) return;
    const unsaved = unsavedBuffers();
    places.relocate(found, (file) => unsaved.has(file));
    this.moved.fire();
  }
}

export async function openFile(file: string): Promise<vscode.TextDocument> {
  const uri = uriOfFile(file);
  try {
    return await vscode.workspace.openTextDocument(uri);
  } catch (cause) {
    const message = `${file} cannot be opened; it may have been moved or deleted. Run the report again.`;
    throw new CulpritError('input', message, { cause });
  }
}
