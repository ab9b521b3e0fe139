// Cases of host-suite.ts in files for which the editor has no language: Kotlin, and a MyBatis statement.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { culprit, eventually, labels } from './host-actions';

const FILES = {
  'Shelf.kt': `package shop
class Shelf(val mapper: ShelfMapper) {
    fun count(): Int {
        return mapper.countPallets()
    }
}
fun audit(shelf: Shelf) = shelf.count()
`,
  'ShelfMapper.java': 'package shop;\npublic interface ShelfMapper {\n  int countPallets();\n}\n',
  'mappers/ShelfMapper.xml': `<mapper namespace="shop.ShelfMapper">
  <select id="countPallets" resultType="int">
    select count(*) from pallet_shelf
  </select>
</mapper>
`,
};
const uriOf = (name: keyof typeof FILES) => vscode.Uri.file(join(labels, name));
const breakpoints = () =>
  (vscode.debug.breakpoints as vscode.SourceBreakpoint[]).map(
    ({ location }) => `${location.uri.path.split('/').at(-1)}:${location.range.start.line + 1}`,
  );

export const languageCases: Record<string, () => Promise<void>> = {
  async 'Kotlin has lenses, hovers and breakpoints, which follow unsaved text'() {
    mkdirSync(join(labels, 'mappers'));
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(labels, name), text);
    const frames = '\tat shop.Shelf.count(Shelf.kt:4)\n\tat shop.ShelfKt.audit(Shelf.kt:7)';
    const { suspects } = await culprit('locate', `java.lang.IllegalStateException\n${frames}`);
    assert.equal(suspects[0].name, 'Shelf.count');
    await culprit('setBreakpoints', suspects[0].id);
    const editor = await vscode.window.showTextDocument(uriOf('Shelf.kt'));
    // Only the engine can tell where a line is after the whole text was replaced.
    const text = FILES['Shelf.kt'].replace('return', 'check(true)\n        return');
    await editor.edit((edit) => edit.replace(new vscode.Range(0, 0, 7, 0), `// Stock.\n${text}`));
    await eventually(async () => {
      assert.ok(breakpoints().includes('Shelf.kt:6'), breakpoints().join());
      assert.ok((await suspectLensLines('Shelf.kt')).includes(4));
      const position = new vscode.Position(5, 10);
      const hovers = await vscode.commands.executeCommand<[]>(
        'vscode.executeHoverProvider',
        editor.document.uri,
        position,
      );
      assert.equal(hovers.length, 1);
    });
  },

  async 'a breakpoint that the user has edited is not removed'() {
    await vscode.commands.executeCommand('workbench.debug.viewlet.action.disableAllBreakpoints');
    await eventually(async () => assert.ok(vscode.debug.breakpoints.every(({ enabled }) => !enabled)));
    await culprit('removeBreakpoints');
    assert.ok(breakpoints().includes('Shelf.kt:6'));
    vscode.debug.removeBreakpoints(vscode.debug.breakpoints);
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  },

  async 'an SQL statement has a lens, and takes no breakpoint'() {
    const report = 'Shelf.count gives the wrong number of pallets';
    const statement = (await culprit('locate', report)).suspects.find(({ file }) => file.endsWith('.xml'))!;
    await eventually(async () => assert.deepEqual(await suspectLensLines('mappers/ShelfMapper.xml'), [2]));
    assert.equal(statement.chain?.at(-1)?.file, statement.file);
    await culprit('setBreakpoints', statement.id);
    assert.ok(breakpoints().includes('Shelf.kt:4') && !breakpoints().join().includes('.xml'), breakpoints().join());
  },
};

async function suspectLensLines(name: keyof typeof FILES) {
  const { uri } = await vscode.workspace.openTextDocument(uriOf(name));
  const lenses = await vscode.commands.executeCommand<vscode.CodeLens[]>('vscode.executeCodeLensProvider', uri);
  return lenses.filter(({ command }) => command!.title.startsWith('Suspect')).map(({ range }) => range.start.line + 1);
}
