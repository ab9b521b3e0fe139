import { vscode } from '../editor-api';
import { PANEL_COMMANDS, type PanelIntent } from '../../protocol/panel-messages';
import { suspectLines } from '../investigations/investigation-views';
import type { Commands, Services } from '../services';

/** Does what the panel asks. Every file that it names goes through `uriOfFile`, which admits only the workspace's. */
export function carryOut(intent: PanelIntent, services: Services, commands: Commands): unknown {
  const { fixer, investigator, models, starter, tracker } = services;
  switch (intent.type) {
    case 'loaded':
    case 'dismiss-problem':
      return undefined;
    case 'command':
      return PANEL_COMMANDS.includes(intent.command) && commands[intent.command]?.(intent.subject);
    case 'steer':
      return investigator.steer(intent.steering);
    case 'edit-report':
      return starter.edit();
    case 'answer':
      return starter.answer(intent.text);
    case 'detach':
      return starter.detach(intent.slot);
    case 'withdraw':
      return investigator.withdraw(intent.requestId);
    case 'open-suspect':
      return openSuspect(intent.methodId, services);
    case 'open-step':
      return openStep(intent.methodId, intent.index, services);
    case 'open-line':
      return tracker.reveal(intent.method, intent.line);
    case 'open-file':
      return tracker.revealFile(intent.file);
    case 'open-folder':
      return vscode.commands.executeCommand('vscode.openFolder');
    case 'show-change':
      return fixer.show(intent.file);
    case 'stop-fix':
      return investigator.fixWork.stop();
    case 'stop-pull':
      return models.stopPull();
  }
}

async function openSuspect(id: string, { choice, tracker }: Services): Promise<void> {
  const suspect = await choice.suspect(id);
  await tracker.reveal(suspect, suspectLines(suspect, choice.investigation)[0] ?? suspect.startLine);
}

async function openStep(id: string, index: number, { choice, stepper }: Services): Promise<void> {
  await stepper.goTo(await choice.suspect(id), index);
}
