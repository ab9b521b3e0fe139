import { vscode } from '../editor-api';
import type { Commands, Services } from '../services';
import { requireFolder } from '../workspace/workspace-files';

type Parts = Pick<Services, 'extensionId' | 'fixer' | 'indexer' | 'investigator' | 'log' | 'models' | 'panel'>;

export function setupCommands({ extensionId, fixer, indexer, investigator, log, models, panel }: Parts): Commands {
  return {
    index() {
      requireFolder();
      return indexer.indexAll();
    },
    stop() {
      investigator.stop();
      fixer.stop();
      indexer.stop();
    },
    doctor: () => models.doctor(),
    async pullModel() {
      await panel.reveal();
      await models.pull();
    },
    setToken: () => models.askForToken(),
    openSettings: () => vscode.commands.executeCommand('workbench.action.openSettings', `@ext:${extensionId}`),
    showLog: () => log.show(),
  };
}
