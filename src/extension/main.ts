import { vscode } from './editor-api';
import type { Problem } from '../protocol/panel-messages';
import { registerHighlights } from './code/highlights';
import { registerLenses } from './code/lenses';
import { followMoves } from './code/move-follower';
import { attachmentCommands } from './commands/attachment-commands';
import { fixCommands } from './commands/fix-commands';
import { historyCommands } from './commands/history-commands';
import { reportCommands } from './commands/report-commands';
import { setupCommands } from './commands/setup-commands';
import { chainCommands, steeringCommands } from './commands/suspect-commands';
import { ErrorBoundary } from './error-boundary';
import { startOnFirstLook } from './first-look';
import { registerLocateTool } from './locate-tool';
import { publishContextKeys } from './panel/context-keys';
import { carryOut } from './panel/intents';
import { type Commands, createServices } from './services';
import { watchWorkspace } from './workspace/workspace-watcher';

const COMMAND_GROUPS = [
  reportCommands,
  attachmentCommands,
  historyCommands,
  steeringCommands,
  chainCommands,
  fixCommands,
  setupCommands,
];

export function activate(context: vscode.ExtensionContext): void {
  const services = createServices(context);
  const { engine, indexer, log, panel, settings, store, tracker } = services;
  const boundary = new ErrorBoundary(log);
  const commands: Commands = Object.assign({}, ...COMMAND_GROUPS.map((group) => group(services)));

  /** A problem in the panel answers the user's last action, so it goes with the next. */
  function act(action: () => unknown, show?: (problem: Problem) => void): Promise<unknown> {
    store.updateChanged({ problem: null });
    return boundary.run(action, show);
  }

  context.subscriptions.push(
    // A command that fails says so in a notification; what was asked in the panel is answered in the panel.
    ...Object.entries(commands).map(([name, command]) =>
      vscode.commands.registerCommand(`culprit.${name}`, (argument) => act(() => command(argument))),
    ),
    panel.onIntent(
      (intent) =>
        intent.type !== 'loaded' &&
        act(
          () => carryOut(intent, services, commands),
          (problem) => store.update({ problem }),
        ),
    ),
    watchWorkspace(engine, indexer, store),
    startOnFirstLook(services, boundary, context.workspaceState),
    publishContextKeys(store),
    followMoves(services, boundary),
    registerLenses(store, tracker),
    registerHighlights(store, tracker),
    registerLocateTool(engine, settings),
  );
}
