// Runs inside the extension host, on the workspace of host-setup.ts. The cases build on one another.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Investigation } from '../../src/protocol/investigation';
import { askTool, culprit, depot, eventually, labels, setSetting } from './host-actions';
import { languageCases } from './language-cases';
import { placeCases } from './place-cases';
import { CAUSE, FAULTY_LINE, FIXED_LINE, SECOND_FIXED_LINE } from './scripted-agents';
import { toolCases } from './tool-cases';

const reportPath = join(depot, '../report.txt');
const report = readFileSync(reportPath, 'utf8');
const codes = vscode.Uri.file(join(depot, 'src/main/java/com/example/depot/util/Codes.java'));
let found: Investigation;

const cases: Record<string, () => Promise<void>> = {
  async 'every declared command is registered'() {
    const extension = vscode.extensions.getExtension('culprit.culprit')!;
    await extension.activate();
    const registered = await vscode.commands.getCommands();
    const declared = extension.packageJSON.contributes.commands.map(({ command }) => command);
    assert.deepEqual(
      declared.filter((command) => !registered.includes(command)),
      [],
    );
  },

  async 'the chat tool ranks methods in every root, except what the user excludes'() {
    assert.deepEqual(await toolSuspects('The barcode is wrong in printBarcode and plotBarcode', /Barcode/), [
      'the [labels]/src/Printer.java Printer.printBarcode',
    ]);
  },

  async 'unsaved text counts, and no longer once it is reverted'() {
    const editor = await vscode.window.showTextDocument(vscode.Uri.file(join(labels, 'src/Printer.java')));
    await editor.edit((edit) => edit.insert(new vscode.Position(1, 0), '  void feedRibbon() {}\n'));
    await eventually(async () => assert.equal((await toolSuspects('Printer.feedRibbon jams', /Ribbon/)).length, 1));
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
    await eventually(async () => assert.deepEqual(await toolSuspects('Printer.feedRibbon jams', /Ribbon/), []));
  },

  async 'a folder that is moved on disk is followed'() {
    renameSync(join(labels, 'src'), join(labels, 'moved'));
    assert.deepEqual(await toolSuspects('Printer.printBarcode fails', /Barcode/), [
      'the [labels]/moved/Printer.java Printer.printBarcode',
    ]);
  },

  async 'a report starts from a file, a selection and the clipboard alike'() {
    await setSetting('useModel', false);
    const fromFile = await culprit('locateFromFile', vscode.Uri.file(reportPath));
    await vscode.window.showTextDocument(vscode.Uri.file(reportPath), { selection: new vscode.Range(0, 0, 99, 0) });
    const fromSelection = await culprit('locateFromSelection');
    await vscode.env.clipboard.writeText(report);
    const fromClipboard = await culprit('locateFromClipboard');
    await setSetting('useModel', undefined);
    assert.equal(fromFile.usage.calls, 0);
    assert.equal(fromFile.suspects.length, 10);
    assert.deepEqual(fromSelection.suspects, fromFile.suspects);
    assert.deepEqual(fromClipboard.suspects, fromFile.suspects);
  },

  async "a report starts from an issue's address"() {
    const tracker = createServer((request, response) => {
      response.statusCode = request.url === '/api/v3/repos/shop/depot/issues/7' ? 200 : 404;
      response.end(JSON.stringify({ title: 'Codes are cut short', body: 'Codes.stem drops too much.' }));
    });
    await once(tracker.listen(0, '127.0.0.1'), 'listening');
    await setSetting('useModel', false);
    const address = `http://127.0.0.1:${(tracker.address() as AddressInfo).port}/shop/depot/issues/7`;
    const { title, suspects } = await culprit('locateFromIssue', address);
    tracker.close();
    await setSetting('useModel', undefined);
    assert.deepEqual([title, suspects[0].name], ['Codes are cut short', 'Codes.stem']);
  },

  async 'a workspace cannot allow a cloud model'() {
    await setSetting('model', 'large:cloud');
    const { agentsUnavailable, usage } = await culprit('locate', report);
    await setSetting('model', undefined);
    assert.match(agentsUnavailable ?? '', /cloud/);
    assert.equal(usage.calls, 0);
  },

  async "the agents run on the user's server, whatever the workspace says"() {
    found = await culprit('locate', report);
    assert.equal(found.model?.name, 'stand-in:7b');
    assert.equal(found.suspects[0].name, 'Codes.stem');
  },

  async 'the suspect line gives the reasoning on hover'() {
    await vscode.workspace.openTextDocument(codes);
    const position = new vscode.Position(16, 10);
    const hovers = await vscode.commands.executeCommand<vscode.Hover[]>('vscode.executeHoverProvider', codes, position);
    const [text] = hovers.flatMap(({ contents }) => contents as vscode.MarkdownString[]);
    assert.ok(!text.isTrusted && !text.supportHtml);
    assert.ok(text.value.replaceAll('\\', '').includes(CAUSE), text.value);
  },

  async 'stepping opens each step, and stops at the end of the chain'() {
    const { id, chain = [] } = found.suspects[0];
    assert.ok(chain.length > 2);
    const visited: string[] = [];
    for (const command of ['startChain', ...chain.map(() => 'nextStep'), 'previousStep']) {
      await culprit(command, command === 'startChain' ? id : undefined);
      const { document, selection } = vscode.window.activeTextEditor!;
      visited.push(`${vscode.workspace.asRelativePath(document.uri)}:${selection.active.line + 1}`);
    }
    assert.deepEqual(
      visited,
      [...chain, chain.at(-1)!, chain.at(-2)!].map(({ file, line }) => `${file}:${line}`),
    );
  },

  async 'lenses stay on their lines through an edit, and through a change on disk'() {
    assert.deepEqual(await lensLines(), [16, 17]);
    const editor = await vscode.window.showTextDocument(codes);
    await editor.edit((edit) => [0, 16].forEach((line) => edit.insert(new vscode.Position(line, 0), '// Added.\n')));
    assert.deepEqual(await lensLines(), [17, 19]);
    await vscode.commands.executeCommand('workbench.action.files.revert');
    await eventually(async () => assert.deepEqual(await lensLines(), [16, 17]));

    const bytes = readFileSync(codes.fsPath);
    writeFileSync(codes.fsPath, Buffer.concat([Buffer.from('// Another branch.\r\n\r\n'), bytes]));
    await eventually(async () => assert.deepEqual(await lensLines(), [18, 19]));
    writeFileSync(codes.fsPath, bytes);
    await eventually(async () => assert.deepEqual(await lensLines(), [16, 17]));
  },

  async "breakpoints are set along the chain and removed, but not the user's own"() {
    const own = new vscode.SourceBreakpoint(new vscode.Location(codes, new vscode.Position(16, 0)));
    vscode.debug.addBreakpoints([own]);
    await culprit('setBreakpoints');
    const lines = (vscode.debug.breakpoints as vscode.SourceBreakpoint[]).map(
      ({ location }) => location.range.start.line + 1,
    );
    assert.deepEqual(lines.sort(), found.suspects[0].chain!.map(({ line }) => line).sort());
    await culprit('removeBreakpoints');
    assert.deepEqual(
      vscode.debug.breakpoints.map(({ id }) => id),
      [own.id],
    );
  },

  async 'a patch of two files is refused whole while one differs, and then keeps the encoding and the line ends'() {
    const original = readFileSync(codes.fsPath, 'latin1');
    await culprit('proposeFix', found.suspects[0].id);
    assert.equal(readFileSync(codes.fsPath, 'latin1'), original);
    await eventually(async () => assert.equal(patchTabs().length, 1));
    const catalog = await vscode.workspace.openTextDocument(join(codes.fsPath, '../../catalog/Catalog.java'));

    const editor = await vscode.window.showTextDocument(codes);
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), '// Meanwhile.\n'));
    await culprit('applyPatch');
    assert.ok(editor.document.getText().includes(FAULTY_LINE) && !catalog.isDirty);

    await vscode.commands.executeCommand('workbench.action.files.revert');
    await culprit('applyPatch');
    assert.ok(catalog.getText().includes(SECOND_FIXED_LINE));
    await eventually(async () => assert.deepEqual(patchTabs(), []));
    await vscode.workspace.saveAll();
    assert.equal(readFileSync(codes.fsPath, 'latin1'), original.replace(FAULTY_LINE, FIXED_LINE));
  },

  async 'ruling out takes the lenses away, and the Markdown says so'() {
    await culprit('ruleOut', found.suspects[0].id);
    assert.deepEqual(await lensLines(), []);
    await culprit('copyMarkdown');
    assert.match(await vscode.env.clipboard.readText(), /Ruled out: `Codes\.stem`/);
  },
};

/** The lines, counted from 1, of the first suspect's lens and of the step lens in Codes.stem. */
async function lensLines() {
  const lenses = await vscode.commands.executeCommand<vscode.CodeLens[]>('vscode.executeCodeLensProvider', codes);
  return lenses
    .filter(({ command }) => /^(Suspect 1 |Step )/.test(command!.title))
    .map(({ range }) => range.start.line + 1);
}

function patchTabs() {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs).filter(({ label }) => label.includes('Proposed Fix'));
}

async function toolSuspects(report: string, wanted: RegExp) {
  const { suspects }: Investigation = await askTool({ report });
  return suspects.filter(({ name }) => wanted.test(name)).map(({ file, name }) => `${file} ${name}`);
}

/** The entry point that `@vscode/test-electron` and code-server call. */
export async function run() {
  for (const [name, body] of Object.entries({ ...cases, ...placeCases, ...languageCases, ...toolCases })) {
    const startedAt = Date.now();
    try {
      const tooLong = sleep(300_000, undefined, { ref: false }).then(() => assert.fail('It did not end in time.'));
      await Promise.race([body(), tooLong]);
      console.log(`passed: ${name} (${Date.now() - startedAt} ms)`);
    } catch (error) {
      console.log(`FAILED: ${name}\n${(error as Error).stack}`);
      throw error;
    }
  }
}
