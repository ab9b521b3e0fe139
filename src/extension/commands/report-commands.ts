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

type Parts = Pick<Services, 'starter' | 'trackerTokens'>;

/** The ways to start an investigation. Each resolves to it when its run has ended. */
export function reportCommands({ starter, trackerTokens }: Parts): Commands {
  async function locateFrom(
    source: () => string | Promise<string | undefined>,
    draft?: string,
  ): Promise<Investigation | undefined> {
    requireFolder();
    const report = await source();
    return report === undefined ? undefined : starter.locate(report, { draft });
  }

  return {
    newInvestigation: () => starter.offer(),
    locate: (report) => (typeof report === 'string' ? locateFrom(() => report) : starter.offer()),
    locateFromClipboard: () => locateFrom(() => fromClipboard(trackerTokens)),
    locateFromSelection: () => locateFrom(fromSelection),
    locateFromTerminal: () => locateFrom(fromTerminal),
    locateFromFile: (uri) => locateFrom(() => fromFile(uri instanceof vscode.Uri ? uri : undefined)),
    locateFromIssue: (url) =>
      typeof url === 'string'
        ? locateFrom(() => fromIssue(url, trackerTokens), url)
        : locateFrom(async () => fromIssue(await askForIssue(), trackerTokens)),
    async setTrackerToken() {
      const options = { title: 'Set Issue Tracker Token', prompt: 'The address of any issue on the tracker.' };
      await trackerTokens.change(await askForIssue(options));
    },
  };
}
