import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { vscode } from './editor-api';
import { ChangeDiff } from './attachments/change-diff';
import { Starter } from './attachments/starter';
import { ChainBreakpoints } from './code/chain-breakpoints';
import { ChainStepper } from './code/chain-stepper';
import { PlaceTracker } from './code/place-tracker';
import { SuspectChoice } from './commands/suspect-choice';
import { EngineClient } from './connection/engine-client';
import { Indexer } from './connection/indexer';
import { Debuggers } from './debugging/debuggers';
import { CheckConsent } from './fix/check-consent';
import { askToRunCheck, askToRunTests } from './fix/consent-dialog';
import { Fixer } from './fix/fixer';
import { History } from './history/history';
import { HistoryFolder } from './history/history-folder';
import { Investigator } from './investigations/investigator';
import { editorChat } from './models/editor-chat';
import { ModelSetup } from './models/model-setup';
import { PanelStore } from './panel/panel-store';
import { PanelView } from './panel/panel-view';
import { TrackerTokens } from './reports/tracker-tokens';
import { Settings } from './settings';
import { unsavedBuffers, workspaceOptions } from './workspace/workspace-files';

/** By name, without the `culprit.` prefix. The argument is whatever the caller passed, and must be checked. */
export type Commands = Record<string, (argument?: unknown) => unknown>;

/** The extension's long-lived parts. Each group of commands names the few that it needs. */
export interface Services {
  extensionId: string;
  log: vscode.LogOutputChannel;
  store: PanelStore;
  settings: Settings;
  engine: EngineClient;
  indexer: Indexer;
  history: History;
  investigator: Investigator;
  starter: Starter;
  debuggers: Debuggers;
  changeDiff: ChangeDiff;
  panel: PanelView;
  tracker: PlaceTracker;
  choice: SuspectChoice;
  stepper: ChainStepper;
  breakpoints: ChainBreakpoints;
  consent: CheckConsent;
  fixer: Fixer;
  models: ModelSetup;
  trackerTokens: TrackerTokens;
}

/** Only wires the parts together. Nothing is read, and no process started, until the user asks for something. */
export function createServices(context: vscode.ExtensionContext): Services {
  const memory = context.workspaceState;
  const log = vscode.window.createOutputChannel('Culprit', { log: true });
  const store = new PanelStore();
  const settings = new Settings(context.secrets, context.globalState);
  const engine = new EngineClient({
    script: context.asAbsolutePath(join('dist', 'engine.js')),
    workspace: workspaceOptions,
    buffers: unsavedBuffers,
    chat: editorChat(() => settings.editorModel),
    log: (text) => log.info(text.trimEnd()),
  });
  engine.on('crash', (crash) => log.error(crash.message));
  const history = new History(new HistoryFolder(historyPath(context)), store);
  const tracker = new PlaceTracker(engine, store, log);
  const consent = new CheckConsent({
    isTrusted: () => vscode.workspace.isTrusted,
    ask: askToRunCheck,
    askToRunTests,
    memory,
  });
  const panel = new PanelView(context.extensionUri, store);
  const breakpoints = new ChainBreakpoints(store, tracker, memory);
  const investigator = new Investigator(engine, store, history, () => settings.locate());
  const fixer = new Fixer(investigator, store, settings, consent);
  const testTimeoutSeconds = (): number | undefined => settings.checkTimeoutSeconds;
  const [debuggers, changeDiff] = [new Debuggers(engine), new ChangeDiff(engine)];
  context.subscriptions.push(engine, tracker, panel, breakpoints, fixer, debuggers, changeDiff, log);
  return {
    extensionId: context.extension.id,
    log,
    store,
    settings,
    engine,
    history,
    tracker,
    consent,
    panel,
    breakpoints,
    fixer,
    indexer: new Indexer(engine, store),
    investigator,
    starter: new Starter({ investigator, store, consent, memory, panel, testTimeoutSeconds }),
    debuggers,
    changeDiff,
    choice: new SuspectChoice(engine, store, tracker),
    stepper: new ChainStepper(store, (step) => tracker.reveal(step, step.line)),
    trackerTokens: new TrackerTokens(context.secrets),
    models: new ModelSetup(engine, store, settings),
  };
}

/**
 * Not under `storageUri`: a remote window that reloads while its old extension host lingers is given another, empty
 * folder there, and the history would seem lost.
 */
function historyPath({ globalStorageUri }: vscode.ExtensionContext): string {
  const workspace = vscode.workspace.workspaceFile ?? vscode.workspace.workspaceFolders?.[0]?.uri;
  const hash = createHash('sha256').update(workspace?.path ?? '');
  return join(globalStorageUri.fsPath, 'history', hash.digest('hex').slice(0, 16));
}
