import { posix } from 'node:path';
import { vscode } from '../editor-api';
import type { EngineClient } from '../connection/engine-client';
import type { Indexer } from '../connection/indexer';
import type { PanelStore } from '../panel/panel-store';
import { fileOfUri, hasIndexedEnding, workspaceOptions, workspaceRoots } from './workspace-files';

/** Long enough to gather the files of a branch switch into one update. */
const QUIET_MILLISECONDS = 200;
/** These say which of the files around them are read, and in which encoding. */
const RULE_FILE = /^(\.gitignore|\.editorconfig|(pom|build)\.xml|build\.gradle(\.kts)?|gradle\.properties)$/;

/** Tells the engine of changes on disk, and reopens it when the folders, the settings or the trust change. */
export function watchWorkspace(engine: EngineClient, indexer: Indexer, store: PanelStore): vscode.Disposable {
  let changed: Set<string> | 'all' = new Set();
  let timer: NodeJS.Timeout | undefined;
  let options = JSON.stringify(workspaceOptions());

  function flush(): void {
    void indexer.update(changed === 'all' ? undefined : [...changed]);
    changed = new Set();
  }

  function notice(uri: vscode.Uri, mayBeFolder: boolean): void {
    const file = fileOfUri(uri);
    if (!file || file.split('/').includes('.git')) return;
    // A folder that is moved or deleted is reported alone, without the files in it, and may have a dot in its name.
    if (RULE_FILE.test(posix.basename(file))) changed = 'all';
    else if (!mayBeFolder && !hasIndexedEnding(file)) return;
    else if (changed !== 'all') changed.add(file);
    clearTimeout(timer);
    timer = setTimeout(flush, QUIET_MILLISECONDS);
  }

  function resetIndexState(): void {
    store.update({ index: { state: workspaceRoots().length > 0 ? 'idle' : 'no-folder' } });
  }

  function reopenIfChanged(): void {
    const previous = options;
    options = JSON.stringify(workspaceOptions());
    if (options === previous) return;
    const wasWanted = store.state.index.state !== 'idle';
    engine.dispose();
    resetIndexState();
    if (wasWanted) void indexer.indexAll();
  }

  resetIndexState();
  const watcher = vscode.workspace.createFileSystemWatcher('**/*');
  return vscode.Disposable.from(
    watcher,
    watcher.onDidChange((uri) => notice(uri, false)),
    watcher.onDidCreate((uri) => notice(uri, true)),
    watcher.onDidDelete((uri) => notice(uri, true)),
    vscode.workspace.onDidChangeWorkspaceFolders(reopenIfChanged),
    vscode.workspace.onDidChangeConfiguration(reopenIfChanged),
    vscode.workspace.onDidGrantWorkspaceTrust(reopenIfChanged),
    { dispose: () => clearTimeout(timer) },
  );
}
