import { vscode } from '../editor-api';
import type { Investigation } from '../../protocol/investigation';
import {
  askForIssue,
  fromClipboard,
  fromFile,
  fromIssue,
  fromSelection,
  fromTerminal,
} from '../reports/report-sources';
import type { Commands, Services } from '../services';
import { requireFolder } from '../workspace/workspace-files';

type Parts = Pick<Services, 'investigator' | 'panel' | 'trackerTokens'>;

/** The ways to start an investigation. Each resolves to it when its run has ended. */
export function reportCommands({ investigator, panel, trackerTokens }: Parts): Commands {
  async function locateFrom(source: () => string | Promise<string | undefined>): Promise<Investigation | undefined> {
    requireFolder();
    const report = await source();
    if (report === undefined) return undefined;
    await panel.reveal();
    return investigator.locate(report);
  }

  async function newInvestigation(): Promise<void> {
    investigator.close();
    await panel.reveal({ type: 'focus-report' });
  }

  return {
    newInvestigation,
    locate: (report) => (typeof report === 'string' ? locateFrom(() => report) : newInvestigation()),
    locateFromClipboard: () => locateFrom(() => fromClipboard(trackerTokens)),
    locateFromSelection: () => locateFrom(fromSelection),
    locateFromTerminal: () => locateFrom(fromTerminal),
    locateFromFile: (uri) => locateFrom(() => fromFile(uri instanceof vscode.Uri ? uri : undefined)),
    locateFromIssue: (url) =>
      locateFrom(async () => fromIssue(typeof url === 'string' ? url : await askForIssue(), trackerTokens)),
    async setTrackerToken() {
      const options = { title: 'Set Issue Tracker Token', prompt: 'The address of any issue on the tracker.' };
      await trackerTokens.change(await askForIssue(options));
    },
  };
}
