import { randomUUID } from 'node:crypto';
import { vscode } from '../editor-api';
import { CulpritError } from '../../protocol/errors';
import type { Fix } from '../../protocol/panel-messages';
import type { FileChange, Repair, RepairRequest } from '../../protocol/repair';
import { isCancellation } from '../cancellation';
import { openFile } from '../code/place-tracker';
import type { EngineClient } from '../connection/engine-client';
import type { PanelStore } from '../panel/panel-store';
import type { Settings } from '../settings';
import { fileOfUri } from '../workspace/workspace-files';
import { applyPatch, inStyleOf } from './apply-patch';
import type { CheckConsent } from './check-consent';
import { replacements } from './patch-edits';
import { PatchPreview } from './patch-preview';

const NOTHING_YET: Repair = {
  status: 'running',
  rounds: [],
  changes: [],
  patch: '',
  usage: { calls: 0, promptTokens: 0, outputTokens: 0 },
};

/** Has the repair team propose a patch, shows it, and applies it when the user says so. */
export class Fixer implements vscode.Disposable {
  private readonly preview: PatchPreview;
  private readonly subscriptions: vscode.Disposable;
  private run: { id: string; cancellation: AbortController } | undefined;

  constructor(
    private readonly engine: EngineClient,
    private readonly store: PanelStore,
    private readonly settings: Settings,
    private readonly consent: CheckConsent,
  ) {
    this.preview = new PatchPreview(store);
    this.subscriptions = vscode.Disposable.from(
      this.preview,
      vscode.workspace.onDidChangeTextDocument((event) => this.followUndo(event)),
    );
    engine.on('event', (event) => {
      if (event.type === 'repair' && event.id === this.run?.id) this.change({ repair: event.repair });
    });
  }

  async propose(subject: string, request: Pick<RepairRequest, 'report' | 'suspect' | 'target'>): Promise<void> {
    if (!this.settings.usesModel) {
      throw new CulpritError('input', 'A fix needs a model. Turn on the setting "Culprit: Use Model", then try again.');
    }
    const { checkCommand: command, checkTimeoutSeconds: timeoutSeconds } = this.settings;
    const answer = await this.consent.decide(command);
    if (!answer) return;
    const check = command && answer === 'run' ? { command, timeoutSeconds } : undefined;
    const models = await this.settings.models();
    const isCheckBlocked = command !== undefined && !vscode.workspace.isTrusted;
    await this.discard();
    this.store.update({
      problem: null,
      fix: { subject, isCheckBlocked, repair: NOTHING_YET, applied: false },
    });
    const repair = await this.request({ ...request, check, models });
    if (repair?.changes.length) await this.show();
  }

  /** The whole patch, or its part in one file. */
  async show(file?: string): Promise<void> {
    await this.preview.show(this.changes().filter((change) => !file || change.file === file));
  }

  async apply(): Promise<void> {
    const changes = this.changes();
    if (this.store.state.fix?.applied) throw new CulpritError('input', 'The patch is applied already.');
    await applyPatch(changes);
    this.change({ applied: true });
    await this.preview.close();
    if (changes[0]) await showFirstEdit(changes[0]);
  }

  stop(): void {
    this.run?.cancellation.abort();
  }

  async discard(): Promise<void> {
    this.stop();
    this.run = undefined;
    this.store.update({ fix: null });
    await this.preview.close();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Undefined if the fix was discarded meanwhile. */
  private async request(request: RepairRequest): Promise<Repair | undefined> {
    const run = (this.run = { id: randomUUID(), cancellation: new AbortController() });
    try {
      const repair = await this.engine.request('repair', { id: run.id, request }, run.cancellation.signal);
      if (run !== this.run) return undefined;
      this.change({ repair });
      return repair;
    } catch (error) {
      if (run === this.run) this.keepWhatWasTried(isCancellation(error) ? 'stopped' : 'failed');
      throw error;
    }
  }

  private keepWhatWasTried(status: Repair['status']): void {
    const repair = this.store.state.fix?.repair;
    if (repair?.analysis) this.change({ repair: { ...repair, status } });
    else this.store.update({ fix: null });
  }

  private changes(): FileChange[] {
    const changes = this.store.state.fix?.repair.changes;
    if (changes?.length) return changes;
    throw new CulpritError('input', 'There is no patch yet. Choose "Propose a fix" on a suspect first.');
  }

  private change(changes: Partial<Fix>): void {
    const { fix } = this.store.state;
    if (fix) this.store.update({ fix: { ...fix, ...changes } });
  }

  /** After Undo the patch can be applied again, and after Redo it cannot. */
  private followUndo({ document, reason }: vscode.TextDocumentChangeEvent): void {
    const change = reason && this.store.state.fix?.repair.changes.find(({ file }) => file === fileOfUri(document.uri));
    if (!change) return;
    const text = document.getText();
    if (text === inStyleOf(document, change.before)) this.change({ applied: false });
    if (text === inStyleOf(document, change.after)) this.change({ applied: true });
  }
}

/** The focus goes to the editor, where Undo then works. */
async function showFirstEdit({ file, before, after }: FileChange): Promise<void> {
  const line = before.slice(0, replacements(before, after)[0]?.start).split('\n').length - 1;
  await vscode.window.showTextDocument(await openFile(file), { selection: new vscode.Range(line, 0, line, 0) });
}
