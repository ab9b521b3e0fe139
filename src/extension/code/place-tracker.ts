import { vscode } from '../editor-api';
import { CulpritError, messageOf } from '../../protocol/errors';
import type { Method } from '../../protocol/method';
import type { PanelState } from '../../protocol/panel-messages';
import { shownPlaces } from '../../protocol/places';
import type { EngineClient } from '../connection/engine-client';
import type { PanelStore } from '../panel/panel-store';
import { fileOfUri, unsavedBuffers, uriOfFile } from '../workspace/workspace-files';
import type { FileMove } from './file-moves';
import { MethodPlaces } from './method-places';

const QUIET_MILLISECONDS = 500;

/** Follows the open investigation's statements through edits, and takes the user to them. */
export class PlaceTracker implements vscode.Disposable {
  private readonly places = new MethodPlaces();
  private readonly moved = new vscode.EventEmitter<void>();
  private readonly settled = new vscode.EventEmitter<void>();
  private readonly filesMoved = new vscode.EventEmitter<FileMove[]>();
  private readonly subscriptions: vscode.Disposable;
  private timer: NodeJS.Timeout | undefined;
  /** Counts whatever may have moved a line, and how much of that the engine has seen. */
  private changes = 0;
  private checkedChanges = 0;
  private investigationId: string | undefined;
  readonly onDidMove = this.moved.event;
  /** The engine has confirmed every line. */
  readonly onDidSettle = this.settled.event;
  /** Files were found under new paths, after a move that the editor did not make. */
  readonly onDidFindMoves = this.filesMoved.event;

  constructor(
    private readonly engine: EngineClient,
    private readonly store: PanelStore,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.moved,
      this.settled,
      this.filesMoved,
      store.subscribe((changes) => this.followState(changes)),
      vscode.workspace.onDidChangeTextDocument((event) => this.followEdit(event)),
      // Closing may discard unsaved text.
      vscode.workspace.onDidCloseTextDocument((document) => this.followEdit({ document, contentChanges: [] })),
    );
  }

  follows(method: Method): boolean {
    return this.places.has(method);
  }

  /** Counted from 1. Undefined if the statement is gone. */
  lineOf(method: Method, line: number): number | undefined {
    return this.places.lineOf(method, line);
  }

  /** The line of a document at which a line of a method now stands. */
  lineIn(document: vscode.TextDocument, method: Method, line: number): vscode.TextLine | undefined {
    const now = this.lineOf(method, line);
    return now !== undefined && now >= 1 && now <= document.lineCount ? document.lineAt(now - 1) : undefined;
  }

  /** Waits for the engine's word on every change so far. Without an index, the lines stay as typing left them. */
  async settle(): Promise<void> {
    clearTimeout(this.timer);
    if (this.changes === this.checkedChanges || !['ready', 'indexing'].includes(this.store.state.index.state)) return;
    await this.relocate().catch((error) => this.log.warn(`The lenses could not be placed: ${messageOf(error)}`));
  }

  /** The focus stays where it is, so that the keyboard can go on through the panel's list. */
  async reveal(method: Method, line: number): Promise<void> {
    await this.settle();
    const document = await openFile(method.file);
    const statement = this.lineIn(document, method, line);
    const shown = statement ?? this.lineIn(document, method, method.startLine);
    if (!shown) throw new CulpritError('input', `${method.name} is no longer in ${method.file}. Run the report again.`);
    const position = new vscode.Position(shown.lineNumber, shown.firstNonWhitespaceCharacterIndex);
    const selection = new vscode.Range(position, position);
    const editor = await vscode.window.showTextDocument(document, { selection, preserveFocus: true });
    editor.revealRange(selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    if (!statement) {
      const message = `The statement that was on line ${line} of ${method.name} is gone. Run the report again.`;
      throw new CulpritError('input', message);
    }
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
      const methods = investigation ? shownPlaces(investigation) : [];
      if (this.places.follow(methods, investigation?.placeTexts)) this.settleSoon(0);
      this.publish();
    }
    if (index?.state === 'ready') this.settleSoon(0);
  }

  private followEdit(event: Pick<vscode.TextDocumentChangeEvent, 'document' | 'contentChanges'>): void {
    const file = fileOfUri(event.document.uri);
    if (!file || !this.places.applyChanges(file, event.contentChanges)) return;
    this.settleSoon(QUIET_MILLISECONDS);
    this.publish();
  }

  private settleSoon(milliseconds: number): void {
    this.changes++;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.settle(), milliseconds);
  }

  private async relocate(): Promise<void> {
    const { changes } = this;
    const places = this.places.recorded;
    if (places.length === 0) return;
    const found = await this.engine.request('findPlaces', { places });
    // Whatever changed meanwhile has made the answer stale.
    if (changes !== this.changes) return this.relocate();
    this.checkedChanges = changes;
    const unsaved = unsavedBuffers();
    const moves: FileMove[] = [];
    for (const [index, { method }] of places.entries()) {
      const now = found[index] ?? null;
      this.places.relocate(method, now, unsaved.has(method.file));
      if (now && now.method.file !== method.file && !this.knowsFile(now.method.file)) {
        moves.push({ from: method.file, to: now.method.file });
      }
    }
    this.publish();
    if (moves.length > 0) this.filesMoved.fire(moves);
    else this.settled.fire();
  }

  /** A file that was there all along is a twin, as in another build flavour, and not where a lost one went. */
  private knowsFile(file: string): boolean {
    const { investigation } = this.store.state;
    return Boolean(investigation?.fileOrder.includes(file) || investigation?.candidates.some((it) => it.file === file));
  }

  private publish(): void {
    const { movedLines } = this.places;
    if (JSON.stringify(movedLines) !== JSON.stringify(this.store.state.movedLines)) this.store.update({ movedLines });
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
