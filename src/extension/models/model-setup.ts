import { vscode } from '../editor-api';
import { RECOMMENDED_MODEL } from '../../protocol/settings';
import { signalOf } from '../cancellation';
import type { EngineClient } from '../connection/engine-client';
import { inertLine } from '../inert-text';
import type { PanelStore } from '../panel/panel-store';
import type { Settings } from '../settings';
import { diagnosisLines } from './diagnosis-text';
import { chooseModelSource } from './model-source';

/** Finds out whether the agents can run, and helps the user to get them running. */
export class ModelSetup {
  private pulling: AbortController | undefined;
  private latestCheck = 0;

  constructor(
    private readonly engine: EngineClient,
    private readonly store: PanelStore,
    private readonly settings: Settings,
  ) {
    engine.on('event', (event) => {
      const { agents } = store.state;
      if (event.type === 'pull-progress' && agents.state === 'pulling') {
        store.update({ agents: { ...agents, progress: event.progress } });
      }
      // The run has seen the server later than the last check did.
      if (event.type === 'investigation' && event.investigation.agentsUnavailable && agents.state === 'ready') {
        store.update({ agents: { state: 'unknown' } });
      }
    });
  }

  async refresh(): Promise<void> {
    const check = ++this.latestCheck;
    const agents = this.settings.usesModel
      ? await this.engine.request('modelStatus', await this.settings.models())
      : { state: 'off' as const };
    if (check === this.latestCheck && !this.pulling) this.store.update({ agents });
  }

  async pull(): Promise<void> {
    if (this.pulling) return;
    const { agents } = this.store.state;
    const settings = await this.settings.models();
    const name = (agents.state === 'no-model' ? agents.pull : undefined) ?? settings.model ?? RECOMMENDED_MODEL;
    this.pulling = new AbortController();
    this.store.update({ agents: { state: 'pulling', name } });
    try {
      await this.engine.request('pullModel', { settings, name }, this.pulling.signal);
    } finally {
      this.pulling = undefined;
      this.store.update({ agents: { state: 'unknown' } });
      await this.refresh();
    }
  }

  stopPull(): void {
    this.pulling?.abort();
  }

  async doctor(): Promise<void> {
    const settings = await this.settings.models();
    const diagnosis = await vscode.window.withProgress(
      {
        location: vscode.ProgressLocation.Notification,
        title: 'Asking the model for a test answer…',
        cancellable: true,
      },
      (_, token) => this.engine.request('diagnose', settings, signalOf(token)),
    );
    await this.refresh();
    const options = { modal: true, detail: diagnosisLines(diagnosis).join('\n') };
    const choice = diagnosis.ok
      ? await vscode.window.showInformationMessage('The model answers.', options)
      : await vscode.window.showWarningMessage('The agents cannot run yet.', options, 'Open Settings');
    if (choice) await vscode.commands.executeCommand('culprit.openSettings');
  }

  async chooseSource(): Promise<void> {
    await chooseModelSource(this.settings);
    await this.refresh();
  }

  async askForToken(): Promise<void> {
    const server = inertLine(this.settings.host ?? 'the default server');
    const token = await vscode.window.showInputBox({
      title: 'Model Server Token',
      prompt: `Kept in VS Code's secret storage and sent only to ${server}. Leave it empty to remove the token.`,
      password: true,
      ignoreFocusOut: true,
    });
    if (token === undefined) return;
    await this.settings.storeToken(token.trim());
    await this.refresh();
  }
}
