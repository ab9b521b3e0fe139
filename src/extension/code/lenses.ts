import { vscode } from '../editor-api';
import type { PanelStore } from '../panel/panel-store';
import { fileOfUri } from '../workspace/workspace-files';
import { planLenses, STATEMENT_GONE } from './lens-plan';
import type { PlaceTracker } from './place-tracker';

/** Any file may hold a place, and its language id says nothing: Kotlin is plain text without an extension for it. */
export const WORKSPACE_FILES: vscode.DocumentSelector = { scheme: 'file' };

export function registerLenses(store: PanelStore, tracker: PlaceTracker): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();

  function provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
    const file = fileOfUri(document.uri);
    return (file ? planLenses(store.state, file) : []).flatMap(({ method, line, actions }) => {
      const statement = tracker.lineIn(document, method, line);
      // The chain can still be walked from a step whose statement is gone.
      const range = (statement ?? tracker.lineIn(document, method, method.startLine))?.range;
      if (!range) return [];
      return (statement ? actions : [...actions.slice(0, -1), STATEMENT_GONE]).map(
        (action) => new vscode.CodeLens(range, { ...action, command: action.command && `culprit.${action.command}` }),
      );
    });
  }

  return vscode.Disposable.from(
    changed,
    vscode.languages.registerCodeLensProvider(WORKSPACE_FILES, {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses,
    }),
    tracker.onDidMove(() => changed.fire()),
    store.subscribe((changes) => {
      if ('investigation' in changes || 'activeStep' in changes || 'breakpointsOn' in changes) changed.fire();
    }),
  );
}
