import { vscode } from '../editor-api';
import type { ErrorBoundary } from '../error-boundary';
import type { Services } from '../services';
import { fileOfUri } from '../workspace/workspace-files';
import { withMovedFiles, type FileMove } from './file-moves';

type Parts = Pick<Services, 'breakpoints' | 'investigator' | 'store' | 'tracker'>;

/** Takes the open investigation, the saved ones, the chain and its breakpoints along when files or folders move. */
export function followMoves(
  { breakpoints, investigator, store, tracker }: Parts,
  boundary: ErrorBoundary,
): vscode.Disposable {
  async function follow(moves: FileMove[]): Promise<void> {
    if (moves.length === 0) return;
    const change = <Value>(value: Value): Value => withMovedFiles(value, moves);
    const activeStep = change(store.state.activeStep);
    breakpoints.rewrite(change);
    const rewritten = investigator.rewrite(change);
    // The stepper has just seen its suspect's id vanish.
    store.update({ activeStep });
    await rewritten;
  }

  return vscode.Disposable.from(
    tracker.onDidFindMoves((moves) => boundary.run(() => follow(moves))),
    vscode.workspace.onDidRenameFiles(({ files }) => boundary.run(() => follow(files.flatMap(moveOf)))),
  );
}

function moveOf({ oldUri, newUri }: vscode.FileRenameEvent['files'][number]): FileMove[] {
  const [from, to] = [fileOfUri(oldUri), fileOfUri(newUri)];
  return from && to ? [{ from, to }] : [];
}
