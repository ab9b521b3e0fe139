import { posix } from 'node:path';
import { vscode } from '../editor-api';
import type { FileChange } from '../../protocol/repair';
import type { PanelStore } from '../panel/panel-store';
import { uriOfFile } from '../workspace/workspace-files';

const SCHEME = 'culprit-patch';

/** Shows the proposed patch in the diff view. Both sides are read-only and exist only in memory. */
export class PatchPreview implements vscode.Disposable {
  private readonly registration: vscode.Disposable;
  /** VS Code keeps a document's text by its address, so each patch needs addresses of its own. */
  private generation = 0;

  constructor(store: PanelStore) {
    this.registration = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ path, query }) => {
        const change = store.state.fix?.repair.changes.find(({ file }) => `/${file}` === path);
        return (query.startsWith('before') ? change?.before : change?.after) ?? '';
      },
    });
  }

  async show(changes: readonly FileChange[]): Promise<void> {
    const [only] = changes;
    if (only && changes.length === 1) {
      const title = `${posix.basename(only.file)} (Proposed Fix)`;
      await vscode.commands.executeCommand('vscode.diff', ...this.sidesOf(only), title);
    } else {
      const files = changes.map((change) => [uriOfFile(change.file), ...this.sidesOf(change)]);
      await vscode.commands.executeCommand('vscode.changes', 'Proposed Fix', files);
    }
  }

  async close(): Promise<void> {
    this.generation++;
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    await vscode.window.tabGroups.close(tabs.filter(showsPatch), true);
  }

  dispose(): void {
    this.registration.dispose();
  }

  private sidesOf({ file }: FileChange): vscode.Uri[] {
    return ['before', 'after'].map((side) =>
      vscode.Uri.from({ scheme: SCHEME, path: `/${file}`, query: `${side}-${this.generation}` }),
    );
  }
}

/** The tab of several diffs has no class in the stable API, so it is known by its shape. */
function showsPatch({ input }: vscode.Tab): boolean {
  const diffs = (input as { textDiffs?: unknown[] } | undefined)?.textDiffs ?? [input];
  return diffs.some((diff) => diff instanceof vscode.TabInputTextDiff && diff.modified.scheme === SCHEME);
}
