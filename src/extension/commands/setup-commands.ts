import { vscode } from '../editor-api';
import { showModelRecords } from '../models/model-records';
import type { Commands, Services } from '../services';
import { requireFolder } from '../workspace/workspace-files';

type Parts = Pick<
  Services,
  'engine' | 'extensionId' | 'indexer' | 'investigator' | 'log' | 'models' | 'panel' | 'store'
>;

export function setupCommands({
  engine,
  extensionId,
  indexer,
  investigator,
  log,
  models,
  panel,
  store,
}: Parts): Commands {
  return {
    index() {
      requireFolder();
      return indexer.indexAll();
    },
    /** A fix has a Stop of its own. This one ends it only when nothing else is under way. */
    stop() {
      const { working, index } = store.state;
      if (!working && index.state !== 'indexing') investigator.fixWork.stop();
      investigator.stop();
      indexer.stop();
    },
    doctor: () => models.doctor(),
    async pullModel() {
      await panel.reveal();
      await models.pull();
    },
    showModelRecords: () => showModelRecords(engine),
    chooseModelSource: () => models.chooseSource(),
    setToken: () => models.askForToken(),
    openSettings: () => vscode.commands.executeCommand('workbench.action.openSettings', `@ext:${extensionId}`),
    showLog: () => log.show(),
  };
}
