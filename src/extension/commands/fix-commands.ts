import { posix } from 'node:path';
import { vscode } from '../editor-api';
import { hasSourceEnding } from '../../languages/endings';
import { CulpritError } from '../../protocol/errors';
import type { Investigation } from '../../protocol/investigation';
import type { RepairRequest } from '../../protocol/repair';
import { inertLine } from '../inert-text';
import type { Commands, Services } from '../services';
import { fileOfUri } from '../workspace/workspace-files';
import { pick } from './suspect-choice';

export function fixCommands({
  choice,
  consent,
  fixer,
  investigator,
  panel,
  store,
}: Pick<Services, 'choice' | 'consent' | 'fixer' | 'investigator' | 'panel' | 'store'>): Commands {
  async function fixTarget(target: NonNullable<RepairRequest['target']>): Promise<void> {
    const report = await chooseReport(store.state.investigation);
    const lines = target.startLine ? `, lines ${target.startLine}–${target.endLine}` : '';
    await panel.reveal();
    await fixer.propose(posix.basename(target.file) + lines, { target, report });
  }

  return {
    async proposeFix(id) {
      const { solution, suspects, report } = choice.investigation;
      const isUnlisted = solution && id === solution.id && !suspects.some((suspect) => suspect.id === id);
      const suspect = isUnlisted ? { ...solution, rank: 1, score: 1, reasons: [] } : await choice.suspect(id);
      await panel.reveal();
      await fixer.propose(suspect.name, { suspect, report });
    },
    fixFile: (uri) =>
      fixTarget({ file: sourceFile(uri instanceof vscode.Uri ? uri : vscode.window.activeTextEditor?.document.uri) }),
    fixSelection() {
      const editor = vscode.window.activeTextEditor;
      return fixTarget({ file: sourceFile(editor?.document.uri), ...selectedLines(editor?.selection) });
    },
    showPatch: () => fixer.show(),
    applyPatch: () => fixer.apply(),
    discardFix: () => investigator.fixWork.discard(),
    async withdrawCheckConsent() {
      await consent.withdraw();
      void vscode.window.showInformationMessage('Culprit will ask again before it runs a check or a test here.');
    },
  };
}

function sourceFile(uri: vscode.Uri | undefined): string {
  const file = uri && fileOfUri(uri);
  if (file && hasSourceEnding(file)) return file;
  throw new CulpritError('input', 'A fix needs a Java or Kotlin file of this workspace. Open one, then try again.');
}

/** A selection that ends at the start of a line does not include that line. */
function selectedLines(selection: vscode.Selection | undefined): { startLine?: number; endLine?: number } {
  if (!selection || selection.isEmpty) return {};
  const { start, end } = selection;
  return { startLine: start.line + 1, endLine: end.character === 0 ? end.line : end.line + 1 };
}

/** The open investigation may be about something else, so its report is offered and not assumed. */
async function chooseReport(investigation: Investigation | null): Promise<string | undefined> {
  if (!investigation) return undefined;
  const choices = [
    { label: 'With the open report', detail: inertLine(investigation.title), report: investigation.report },
    { label: 'Without a report', detail: 'The team looks for what is wrong by itself', report: undefined },
  ];
  return (await pick(choices, 'Propose a fix')).report;
}
