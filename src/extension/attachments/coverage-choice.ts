import { vscode } from '../editor-api';
import type { CoverageRequest } from '../../protocol/attachments';

/** `given` is the file that a menu was opened on. */
export async function chooseCoverage(outcome: 'failing' | 'passing', given: unknown): Promise<CoverageRequest> {
  const chosen =
    given instanceof vscode.Uri
      ? [given]
      : await vscode.window.showOpenDialog({
          title: `JaCoCo XML of runs that ${outcome === 'failing' ? 'failed' : 'passed'}`,
          openLabel: 'Attach',
          defaultUri: vscode.workspace.workspaceFolders?.[0]?.uri,
          canSelectMany: true,
          filters: { 'JaCoCo XML': ['xml'] },
        });
  if (!chosen?.length) throw new vscode.CancellationError();
  return { kind: 'coverage', failing: [], passing: [], [outcome]: chosen.map(({ fsPath }) => fsPath) };
}
