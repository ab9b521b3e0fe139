import { vscode } from '../editor-api';
import { attachmentOf } from '../../protocol/attachments';
import { CulpritError } from '../../protocol/errors';
import type { FileChange, RepairRequest } from '../../protocol/repair';
import { openFile } from '../code/place-tracker';
import { pick } from '../commands/suspect-choice';
import { inertLine } from '../inert-text';
import type { Investigator } from '../investigations/investigator';
import type { PanelStore } from '../panel/panel-store';
import type { Settings } from '../settings';
import { fileOfUri } from '../workspace/workspace-files';
import { appliedState } from './applied-state';
import { applyPatch } from './apply-patch';
import type { CheckConsent } from './check-consent';
import { replacements } from './patch-edits';
import { PatchPreview } from './patch-preview';

/** The editor's side of a fix: asks for consent, shows the patch, applies it, and sees whether it still is applied. */
export class Fixer implements vscode.Disposable {
  private readonly preview: PatchPreview;
  private readonly subscriptions: vscode.Disposable;
  private shownPatch: string | undefined;
  private isApplying = false;

  constructor(
    private readonly investigator: Investigator,
    private readonly store: PanelStore,
    private readonly settings: Settings,
    private readonly consent: CheckConsent,
  ) {
    this.preview = new PatchPreview(store);
    this.subscriptions = vscode.Disposable.from(
      this.preview,
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        const file = fileOfUri(document.uri);
        if (store.state.fix?.repair.changes.some((change) => change.file === file)) void this.lookAtFiles();
      }),
      store.subscribe(({ fix, index }) => {
        if (fix !== undefined) this.followFix();
        // The index is how a change on disk becomes known.
        if (index?.state === 'ready') void this.lookAtFiles();
      }),
    );
  }

  async propose(subject: string, request: Pick<RepairRequest, 'report' | 'suspect' | 'target'>): Promise<void> {
    if (!this.settings.usesModel) {
      throw new CulpritError('input', 'A fix needs a model. Turn on the setting "Culprit: Use Model", then try again.');
    }
    const { fixWork } = this.investigator;
    const timeoutSeconds = this.settings.checkTimeoutSeconds;
    const command = await this.chooseCheck(request.report !== undefined);
    const answer = await this.consent.decide(command);
    if (!answer) return;
    const check = command && answer === 'run' ? { command, timeoutSeconds } : undefined;
    const models = await this.settings.models();
    const isCheckBlocked = command !== undefined && !vscode.workspace.isTrusted;
    const hasPatch = await fixWork.propose({ subject, isCheckBlocked }, { ...request, check, models });
    if (hasPatch && fixWork === this.investigator.fixWork) await this.show();
  }

  /** The whole patch, or its part in one file. */
  async show(file?: string): Promise<void> {
    await this.preview.show(this.changes().filter((change) => !file || change.file === file));
  }

  async apply(): Promise<void> {
    if (this.isApplying) return;
    const { fixWork } = this.investigator;
    const changes = this.changes();
    this.isApplying = true;
    try {
      await this.lookAtFiles();
      if (fixWork.fix?.applied !== 'no') throw new CulpritError('input', 'The patch is applied already.');
      await applyPatch(changes);
      fixWork.markApplied('unsaved');
      await this.preview.close();
      if (changes[0]) await showFirstEdit(changes[0]);
    } finally {
      this.isApplying = false;
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** The failing test is about the open report, so it is no check for a fix that is made without that. */
  private async chooseCheck(isForReport: boolean): Promise<string | undefined> {
    const { checkCommand } = this.settings;
    const test = isForReport ? attachmentOf(this.store.state.investigation?.attachments, 'failing-test') : undefined;
    if (!test || !checkCommand || !vscode.workspace.isTrusted) return test?.command ?? checkCommand;
    const choices = [
      { label: `The failing test, ${inertLine(test.name)}`, command: test.command },
      { label: 'Your check command', command: checkCommand },
    ].map((choice) => ({ ...choice, detail: inertLine(choice.command) }));
    return (await pick(choices, 'Check the fix with')).command;
  }

  private changes(): FileChange[] {
    const changes = this.store.state.fix?.repair.changes;
    if (changes?.length) return changes;
    throw new CulpritError('input', 'There is no patch yet. Choose "Propose a fix" on a suspect first.');
  }

  /** A diff goes with its fix. */
  private followFix(): void {
    const patch = this.store.state.fix?.repair.patch;
    if (patch === this.shownPatch) return;
    if (this.shownPatch) void this.preview.close();
    this.shownPatch = patch;
    void this.lookAtFiles();
  }

  /** Undo, Revert File and git can each take a patch back. */
  private async lookAtFiles(): Promise<void> {
    const { fixWork } = this.investigator;
    const changes = fixWork.fix?.repair.changes ?? [];
    if (changes.length === 0) return;
    // A file that is gone says nothing. Apply names it.
    const opening = changes.map(async (change) => ({ change, document: await openFile(change.file) }));
    const opened = await Promise.all(opening).catch(() => undefined);
    if (!opened || fixWork.fix?.repair.changes !== changes) return;
    const files = opened.map(({ change, document }) => ({
      change,
      text: document.getText(),
      isDirty: document.isDirty,
    }));
    fixWork.markApplied(appliedState(files, fixWork.fix.applied));
  }
}

/** The focus goes to the editor, where Undo then works. */
async function showFirstEdit({ file, before, after }: FileChange): Promise<void> {
  const line = before.slice(0, replacements(before, after)[0]?.start).split('\n').length - 1;
  await vscode.window.showTextDocument(await openFile(file), { selection: new vscode.Range(line, 0, line, 0) });
}
