import { vscode } from '../editor-api';
import { chooseCoverage } from '../attachments/coverage-choice';
import { chooseRevision } from '../attachments/revision-choice';
import { chooseAnyTest, testMeantBy } from '../attachments/test-choice';
import type { Commands, Services } from '../services';
import { requireFolder } from '../workspace/workspace-files';

type Parts = Pick<Services, 'changeDiff' | 'choice' | 'debuggers' | 'engine' | 'panel' | 'starter'>;

const READ_ALL = 'Read the Rest';
const HELD_BACK =
  "Culprit took only what the editor had loaded. To give the exception or further values, Java's debugger may run the program's size() and toString() methods.";

export function attachmentCommands({ changeDiff, choice, debuggers, engine, panel, starter }: Parts): Commands {
  const commands: Commands = {
    locateForTest: async (item) =>
      starter.locate('', { request: { kind: 'test', test: await testMeantBy(item, engine) } }),
    async locateFromDebugger(mayRunCode) {
      const { text, isHeldBack } = await debuggers.describePause(mayRunCode === true);
      await starter.offer(text);
      if (isHeldBack) void offerToReadAll(text, panel);
      return text;
    },
    attachTest: async (test) =>
      starter.attach({ kind: 'test', test: typeof test === 'string' ? test : await chooseAnyTest(engine) }),
    attachCoverage: async (uri) => starter.attach(await chooseCoverage('failing', uri)),
    attachPassingCoverage: async (uri) => starter.attach(await chooseCoverage('passing', uri)),
    attachSince: async (name) =>
      starter.attach({ kind: 'since', revision: typeof name === 'string' ? name : await chooseRevision(engine) }),
    showChange: async (id) => changeDiff.show(await choice.suspect(id), choice.investigation),
  };
  return Object.fromEntries(
    Object.entries(commands).map(([name, command]) => [
      name,
      (argument) => {
        requireFolder();
        return command(argument);
      },
    ]),
  );
}

/** The fuller text takes the place of the first, unless the user has edited that. */
async function offerToReadAll(first: string, panel: Parts['panel']): Promise<void> {
  if (!(await vscode.window.showInformationMessage(HELD_BACK, READ_ALL))) return;
  const fuller = await vscode.commands.executeCommand<string | undefined>('culprit.locateFromDebugger', true);
  if (fuller && fuller !== first) panel.send({ type: 'draft-taken', draft: first });
}
