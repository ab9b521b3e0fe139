import { vscode } from '../editor-api';
import type { PanelStore } from '../panel/panel-store';
import { fileOfUri } from '../workspace/workspace-files';
import { planLenses } from './lens-plan';
import type { PlaceTracker } from './place-tracker';

export const JAVA_FILES: vscode.DocumentSelector = { scheme: 'file', pattern: '**/*.java' };

export function registerLenses(store: PanelStore, tracker: PlaceTracker): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();

  function provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
    const file = fileOfUri(document.uri);
    return (file ? planLenses(store.state, file) : []).flatMap(({ method, line, actions }) => {
      const range = tracker.lineIn(document, method, line)?.range;
      if (!range) return [];
      return actions.map((action) => new vscode.CodeLens(range, { ...action, command: `culprit.${action.command}` }));
    });
  }

  return vscode.Disposable.from(
    changed,
    vscode.languages.registerCodeLensProvider(JAVA_FILES, { onDidChangeCodeLenses: changed.event, provideCodeLenses }),
    tracker.onDidMove(() => changed.fire()),
    store.subscribe((changes) => {
      if ('investigation' in changes || 'activeStep' in changes || 'breakpointsOn' in changes) changed.fire();
    }),
  );
}
