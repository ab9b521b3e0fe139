// Cases of host-suite.ts in which the code moves under an investigation. They build on one another.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import type { Investigation } from '../../src/protocol/investigation';
import { culprit, depot, eventually, setSetting } from './host-actions';

const REPORT = `java.lang.NumberFormatException: For input string: " 1450"
\tat com.example.depot.shipping.ExportTariffs.parse(ExportTariffs.java:40)
\tat com.example.depot.shipping.ExportTariffs.<clinit>(ExportTariffs.java:22)`;
const STATEMENT = 'int base = Integer.parseInt(cells[1]);';
const folder = join(depot, 'src/main/java/com/example/depot');
let path = join(folder, 'shipping/ExportTariffs.java');
const original = readFileSync(path, 'utf8');
const withLinesBefore = (lines: string) => original.replace(STATEMENT, `${lines}\n        ${STATEMENT}`);
const run = (command: string, argument?: unknown) => vscode.commands.executeCommand(command, argument);
let found: Investigation;

export const placeCases: Record<string, () => Promise<void>> = {
  async 'a statement is followed when another is typed where the click left the cursor'() {
    vscode.debug.removeBreakpoints(vscode.debug.breakpoints);
    await setSetting('useModel', false);
    found = await culprit('locate', REPORT);
    await culprit('startChain', found.suspects[0].id);
    await culprit('setBreakpoints');
    await isFollowedTo(40);
    const editor = vscode.window.activeTextEditor!;
    for (const text of ['row = row.strip();', '\n        ']) {
      await editor.edit((edit) => edit.insert(editor.selection.active, text));
    }
    await isFollowedTo(41);
  },

  async 'a statement is followed when it is moved, and when that is reverted'() {
    const editor = vscode.window.activeTextEditor!;
    await editor.edit((edit) => {
      edit.delete(new vscode.Range(40, 0, 41, 0));
      edit.insert(new vscode.Position(42, 0), `        ${STATEMENT}\n`);
    });
    await isFollowedTo(42);
    await run('workbench.action.files.revert');
    await isFollowedTo(40);
  },

  async 'a statement is followed through a change on disk, and is said to be gone while it is'() {
    writeFileSync(path, original.replace(STATEMENT, 'long other = 0;'));
    await eventually(async () =>
      assert.deepEqual(await marks(), { hover: [], breakpoints: [22], stepLenses: [22, 38] }),
    );
    assert.ok((await lenses()).some(({ command }) => /statement is gone/.test(command!.title)));
    writeFileSync(path, withLinesBefore('check(row);\ncheck(cells);'));
    await isFollowedTo(42);
  },

  async 'a file that is renamed, and a folder that is moved on disk, keep their lenses and breakpoints'() {
    const edit = new vscode.WorkspaceEdit();
    edit.renameFile(vscode.Uri.file(path), vscode.Uri.file((path = join(folder, 'abroad/Tariffs.java'))));
    await vscode.workspace.applyEdit(edit);
    await isFollowedTo(42);
    await run('workbench.action.closeAllEditors');
    mkdirSync(join(folder, 'far'));
    renameSync(dirname(path), dirname((path = join(folder, 'far/abroad.v2/Tariffs.java'))));
    await isFollowedTo(42);
  },

  async 'a saved investigation follows a rename and edits that were made while it was closed'() {
    await culprit('newInvestigation');
    writeFileSync(path, withLinesBefore('check(row);'));
    const edit = new vscode.WorkspaceEdit();
    edit.renameFile(vscode.Uri.file(path), vscode.Uri.file((path = join(folder, 'shipping/Rates.java'))));
    await vscode.workspace.applyEdit(edit);
    await eventually(async () => {
      await culprit('reopen', found.id);
      await culprit('startChain', `${vscode.workspace.asRelativePath(path)}#${found.suspects[0].id.split('#')[1]}`);
      assert.notDeepEqual((await marks()).stepLenses, []);
    });
    await isFollowedTo(41);
  },
};

/** The hover of the highlight, the step's lens, the breakpoint and a click are all on this line. */
async function isFollowedTo(line: number) {
  const expected = { hover: [line], breakpoints: [22, line], stepLenses: [22, line] };
  await eventually(async () => assert.deepEqual(await marks(), expected));
  await culprit('nextStep', found.suspects[0].chain!.findIndex((step) => step.line === 40) - 1);
  const { document, selection } = vscode.window.activeTextEditor!;
  assert.deepEqual([document.uri.fsPath, document.lineAt(selection.active).text.trim()], [path, STATEMENT]);
}

async function lenses() {
  const { uri } = await vscode.workspace.openTextDocument(path);
  return vscode.commands.executeCommand<vscode.CodeLens[]>('vscode.executeCodeLensProvider', uri);
}

async function marks() {
  const linesOf = (ranges: vscode.Range[]) => ranges.map(({ start }) => start.line + 1).sort();
  const steps = (await lenses()).filter(({ command }) => command!.title.startsWith('Step '));
  const hovers = await Promise.all(
    [38, 39, 40, 41, 42].map((line) =>
      vscode.commands.executeCommand<vscode.Hover[]>(
        'vscode.executeHoverProvider',
        vscode.Uri.file(path),
        new vscode.Position(line, 1),
      ),
    ),
  );
  const breakpoints = (vscode.debug.breakpoints as vscode.SourceBreakpoint[]).map(({ location }) => location);
  assert.deepEqual([...new Set(breakpoints.map(({ uri }) => uri.fsPath))], [path]);
  return {
    hover: linesOf(hovers.flat().map(({ range }) => range!)),
    breakpoints: linesOf(breakpoints.map(({ range }) => range)),
    stepLenses: linesOf(steps.map(({ range }) => range)),
  };
}
