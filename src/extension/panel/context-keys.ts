import { vscode } from '../editor-api';
import type { PanelState } from '../../protocol/panel-messages';
import type { PanelStore } from './panel-store';

/** The `culprit.*` keys of the `when` clauses in package.json. */
function contextKeys({
  investigation,
  working,
  index,
  fix,
  activeStep,
  breakpointsOn,
}: PanelState): Record<string, boolean> {
  return {
    hasInvestigation: investigation !== null,
    isSolved: investigation?.solution !== undefined,
    canStop: working || index.state === 'indexing' || fix?.repair.status === 'running',
    chainActive: activeStep !== null,
    hasBreakpoints: breakpointsOn !== null,
    hasFix: fix !== null,
    canApplyPatch: fix !== null && fix.repair.changes.length > 0 && fix.applied === 'no',
  };
}

export function publishContextKeys(store: PanelStore): vscode.Disposable {
  let published: Record<string, boolean> = {};
  function publish(): void {
    const keys = contextKeys(store.state);
    for (const [key, value] of Object.entries(keys)) {
      if (value !== (published[key] ?? false))
        void vscode.commands.executeCommand('setContext', `culprit.${key}`, value);
    }
    published = keys;
  }
  publish();
  return store.subscribe(publish);
}
