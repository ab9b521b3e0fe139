import { vscode } from './editor-api';
import type { ErrorBoundary } from './error-boundary';
import type { Services } from './services';

const OPEN_INVESTIGATION_KEY = 'openInvestigation';

/**
 * What waits until the panel is first shown: indexing, finding the model server, reading the history, and reopening
 * the investigation that was open when the window closed.
 */
export function startOnFirstLook(
  services: Services,
  boundary: ErrorBoundary,
  memory: vscode.Memento,
): vscode.Disposable {
  const { history, indexer, investigator, log, models, panel, store } = services;
  const lastOpen = memory.get<string>(OPEN_INVESTIGATION_KEY);
  let hasStarted = false;

  async function restore(): Promise<void> {
    await history.refresh();
    const { working, investigation, history: entries } = store.state;
    if (lastOpen && !working && !investigation && entries.some(({ id }) => id === lastOpen)) {
      await investigator.reopen(lastOpen);
    }
  }

  /** Nobody asked for this check, so its failure goes only to the log. */
  function checkModels(): void {
    if (!hasStarted) return;
    void boundary.run(
      () => models.refresh(),
      ({ message }) => log.warn(message),
    );
  }

  return vscode.Disposable.from(
    panel.onIntent(({ type }) => {
      if (type !== 'loaded' || hasStarted) return;
      hasStarted = true;
      if (store.state.index.state === 'idle') void indexer.indexAll();
      checkModels();
      void boundary.run(restore);
    }),
    store.subscribe(({ investigation }) => {
      if (investigation === undefined || investigation?.id === memory.get(OPEN_INVESTIGATION_KEY)) return;
      void memory.update(OPEN_INVESTIGATION_KEY, investigation?.id);
    }),
    // The server may have come or gone since it was last asked, as the work that has just ended will have found.
    store.subscribe(({ working }) => working === false && checkModels()),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('culprit') && checkModels()),
    // The user who was told to start Ollama comes back from doing so.
    vscode.window.onDidChangeWindowState(
      ({ focused }) => focused && store.state.agents.state !== 'ready' && checkModels(),
    ),
  );
}
