// Cases of host-suite.ts that go through the chat tool.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { PAGE_CHARACTERS } from '../../src/export/pager';
import { askTool, depot, eventually, labels } from './host-actions';

const MESSAGE = '在庫が足りません';
const MESSAGE_IN_SHIFT_JIS = '\x8d\xdd\x8c\xc9\x82\xaa\x91\xab\x82\xe8\x82\xdc\x82\xb9\x82\xf1';

export const toolCases: Record<string, () => Promise<void>> = {
  async 'the chat tool takes coverage from the workspace alone, and a good version'() {
    const lines = '<sourcefile name="Codes.java"><line nr="26" ci="9"/></sourcefile>';
    const covered = `<report name="depot"><package name="com/example/depot/util">${lines}</package></report>`;
    for (const file of ['failed.xml', '../outside.xml']) writeFileSync(join(depot, file), covered);
    const report = 'Codes.money is wrong';
    const { suspects } = await askTool({ report, coverage: ['depot/failed.xml'] });
    assert.match(suspects.find(({ name }) => name === 'Codes.money').reasons.join(), /ran in the failing run/);
    await assert.rejects(askTool({ report, coverage: [join(depot, '../outside.xml')] }), /not in this workspace/);
    await assert.rejects(askTool({ report, since: 'v1' }), /not in a git repository/);
  },

  async 'the chat tool gives a long answer in pages'() {
    const frames = '\tat com.example.depot.util.Codes.stem(Codes.java:17)\n'.repeat(1024);
    const page = await askTool({ report: `java.lang.StackOverflowError\n${frames}` });
    const { remaining, cursor } = page.more.find(({ field }) => field === 'evidence.frames');
    assert.ok(JSON.stringify(page).length <= PAGE_CHARACTERS);
    assert.equal(page.evidence.frames.length + remaining, 1024);
    assert.equal((await askTool({ cursor })).rest[0].name, 'Codes.stem');
  },

  async "sources are read in the editor's encoding"() {
    const source = `class Label { void warn() { System.err.println("${MESSAGE_IN_SHIFT_JIS}"); } }`;
    writeFileSync(join(labels, 'Label.java'), source, 'latin1');
    await vscode.workspace.getConfiguration('files').update('encoding', 'shiftjis');
    await eventually(async () =>
      assert.equal((await askTool({ report: MESSAGE })).evidence.messages[0].name, 'Label.warn'),
    );
  },
};
