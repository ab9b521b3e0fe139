import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { Engine } from '../../src/engine/engine';
import { attachmentNotes } from '../../src/investigation/prompting/attachment-notes';
import { attachmentOf, changeWords, editOf } from '../../src/protocol/attachments';
import { rank } from '../ranking/rank';
import { gitRequirements, newRepository } from '../ranking/repository';
import { indexFolder, indexInline } from '../support/codebase';
import { culprit } from '../support/command-line';
import { installDirectory, temporaryFolder, writeFiles } from '../support/paths';
import { describeWith } from '../support/programs';

const [CART, TAX, SETTINGS] = ['src/Cart.java', 'src/Tax.kt', 'src/main/resources/application.yml'];
const FILES = {
  [CART]: `package shop;
import java.util.Date;
public class Cart {
  private long limit = 10;
  int total(int price) {
    return scale(price) + 1;
  }
  int scale(int price) {
    return price * 100;
  }
  boolean isFull(int count) { return count > limit; }
  Date today() { return new Date(0); }
  String label() { return "total due"; }
}
`,
  [TAX]: `package shop
class Tax(val rate: Int) {
    fun on(price: Int): Int = price * rate / 100
    fun kinds() = listOf("low", "high")
}
`,
  [SETTINGS]: 'shop:\n  paths: /api/*\n  timeout: 5\n  cron: "*/5"\n',
};
const REPORT = 'The total of the cart is wrong';
const edited = (file: string, from: string, to: string, text = FILES[file]) => ({ [file]: text.replace(from, to) });

function released() {
  const repository = newRepository();
  repository.commit('Start', FILES);
  repository.git('tag', '--annotate', '--message', 'Release', 'v2.3.0');
  return repository;
}

function open(...folders: string[]) {
  const roots = folders.map((path, at) => ({ name: `root${at}`, path }));
  const engine = new Engine({ installDirectory, roots, cacheDirectory: temporaryFolder(), onEvent() {} });
  onTestFinished(() => engine.close());
  const locate = (revision: string) =>
    engine.locate({ id: '1', report: REPORT, attach: [{ kind: 'since', revision }], settings: { top: 20 } });
  const changed = async (revision = 'v2.3.0') => {
    const changes = attachmentOf((await locate(revision)).attachments, 'changes')!;
    return changes.places.map((place) => `${place.id.replace(/.*#|\(.*/g, '')}: ${changeWords(place, changes)}`);
  };
  return { engine, locate, changed };
}

describeWith(gitRequirements, 'the last good version', () => {
  let shop: ReturnType<typeof released>;
  let hash: string;
  beforeAll(() => {
    shop = released();
    const broken = edited(CART, '* 100', '* 10');
    hash = shop.commit('Count in dimes', broken).slice(0, 7);
    shop.commit('Format', edited(CART, 'price * 10;', 'price\n        * 10; // dimes', broken[CART]));
  });
  const run = (words: string[], input = REPORT, folder = shop.folder) =>
    culprit(['locate', '--workspace', folder, '--cache-dir', temporaryFolder(), '--no-model', ...words], { input });

  test('a changed place rises, names the commit that changed it and not the formatter, and gives its diff', async () => {
    const { engine, locate } = open(shop.folder);
    const investigation = await locate('v2.3.0');
    const [scale, total] = ['Cart.scale', 'Cart.total'].map((own) =>
      investigation.suspects.find(({ name }) => name === own)!,
    );
    const alone = await engine.locate({ id: '2', report: REPORT, settings: { top: 20 } });
    const oddsOf = ({ score }: { score: number }) => score / (1 - score);
    expect(oddsOf(scale)).toBeGreaterThan(3 * oddsOf(alone.suspects.find(({ id }) => id === scale.id)!));
    expect(scale).toMatchObject({ lines: [10] });
    expect(scale.reasons.filter((reason) => reason.includes('changed'))).toEqual([
      `changed since v2.3.0 (${hash} “Count in dimes”)`,
    ]);
    expect(total.reasons).toContain('calls Cart.scale, which changed since v2.3.0');
    expect(await engine.editTexts({ file: CART, edit: editOf(investigation.attachments, scale.id)! })).toEqual({
      before: FILES[CART],
      after: FILES[CART].replace('* 100', '* 10'),
    });
    expect(attachmentNotes(investigation, await indexInline(FILES))).toEqual([
      'It worked in v2.3.0.',
      `Cart.scale: changed since v2.3.0 (${hash} “Count in dimes”)\n- return price * 100;\n+ * 10; // dimes`,
    ]);
    expect((await engine.revisions()).map(({ kind, subject }) => `${kind} ${subject}`)).toEqual([
      'tag Release',
      'commit Format',
      'commit Count in dimes',
      'commit Start',
    ]);
  });

  test('of two changed places, the one whose commit reads like the report gains more', async () => {
    const ratioWith = async (scaleSubject: string, taxSubject: string) => {
      const repository = released();
      repository.commit(scaleSubject, edited(CART, '* 100', '* 10'));
      repository.commit(taxSubject, edited(TAX, '/ 100', '/ 10'));
      const { attachments } = await open(repository.folder).locate('v2.3.0');
      // Without the history, only the attachment knows the subjects.
      const suspects = await (await rank(await indexFolder(repository.folder), REPORT, { attachments })).top(20);
      const [scale, tax] = ['Cart.scale', 'Tax.on'].map((own) => suspects.find(({ name }) => name === own)!.score);
      return scale / tax;
    };
    expect(await ratioWith('Round the total', 'Tidy')).toBeGreaterThan(
      1.1 * (await ratioWith('Tidy', 'Round the total')),
    );
  });

  test('each kind of edit marks the places that it bears on, also while unsaved', async () => {
    const { engine, changed } = open(released().folder);
    const edits: [file: string, from: string, to: string, expected: string[]][] = [
      [CART, '+ 1', '- 1', ['Cart.total: changed']],
      [CART, 'total due', 'total  due', ['Cart.label: changed']],
      [CART, 'String label', 'void clear() {}\n  String label', ['Cart.clear: is new']],
      [CART, 'long limit', 'int limit', ['Cart.isFull: the field limit changed']],
      [CART, 'java.util.Date', 'java.sql.Date', ['Cart.today: the import of Date changed']],
      [TAX, 'val rate', 'var rate', ['Tax.<init>: changed']],
      [TAX, '/ 100', '/ 10', ['Tax.on: changed']],
      [
        TAX,
        'class',
        '@Lazy class',
        ['Tax.<init>: changed', ...['on', 'kinds'].map((name) => `Tax.${name}: the declaration of Tax changed`)],
      ],
      [SETTINGS, 'timeout: 5', 'timeout: 50', [expect.stringMatching(/^shop.*: changed/)]],
      [CART, '\n  int total', '\n\n  /** Sums up. */\n\tint\ttotal', []],
      [CART, 'limit = 10', 'limit =\n      10', []],
      [CART, 'Cart {', 'Cart\n{', []],
      [TAX, '("low", "high")', '(\n        "low",\n        "high",\n    )', []],
      [SETTINGS, '  timeout', '  # In seconds.\n  timeout', []],
    ];
    for (const [file, from, to, expected] of edits) {
      engine.setBuffer(file, FILES[file].replace(from, to));
      const found = (await changed()).map((words) => words.replace(' since v2.3.0 (not yet committed)', ''));
      expect(found, to).toEqual(expected);
      engine.setBuffer(file, null);
    }
  });

  test('a move and other line ends are no change, and an untracked file is', async () => {
    const { folder, commit } = released();
    rmSync(join(folder, CART));
    commit('Move', { 'core/src/Cart.java': `\uFEFF${FILES[CART].replaceAll('\n', '\r\n')}` });
    const { locate, changed } = open(folder);
    expect((await locate('HEAD~1')).warnings).toEqual([expect.stringContaining('No place changed since HEAD~1')]);
    writeFiles(folder, {
      'src/Tip.java': 'class Tip { int add() { return 2; } }',
      'src/test/java/TipTest.java': 'class TipTest { void adds() {} }',
    });
    expect(await changed()).toEqual(['Tip.add: is new since v2.3.0 (not yet committed)']);
  });

  test('a submodule is compared with the commit that the version records for it', async () => {
    const [library, outer] = [released(), newRepository()];
    outer.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.folder, 'lib');
    const good = outer.commit('Add the library', { 'Main.java': 'class Main { void run() {} }' }).slice(0, 7);
    const inner = newRepository(join(outer.folder, 'lib')).commit('Lower', edited(TAX, '100', '10'));
    expect(await open(outer.folder).changed(good)).toEqual([
      `Tax.on: changed since ${good} (${inner.slice(0, 7)} “Lower”)`,
    ]);
  });

  test('a folder within a repository is compared, and a root without the version is named', async () => {
    const other = temporaryFolder({ 'Main.java': 'class Main { void run() {} }' });
    const { locate, changed } = open(join(shop.folder, 'src'), other);
    expect(await changed()).toEqual([`Cart.scale: changed since v2.3.0 (${hash} “Count in dimes”)`]);
    expect((await locate('v2.3.0')).warnings).toEqual([expect.stringContaining(`${other} is not in a git repository`)]);
  });

  test('a version that the report names is used, and the result says so', async () => {
    const report = `${REPORT}. It worked in 2.3, broken in 2.4.`;
    expect((await run([], report)).stdout).toContain('since v2.3.0, which the report says worked.');
    expect((await run(['--json'], report)).json().since).toEqual({
      revision: 'v2.3.0',
      isFromReport: true,
      changedPlaces: 1,
    });
    expect((await run(['--json', '--no-since'], report)).json().since).toBeUndefined();
  });

  test('a revision that is unknown, or looks like an option, is refused', async () => {
    const [{ locate }, written] = [open(shop.folder), join(temporaryFolder(), 'written')];
    for (const revision of ['v9', '', '--all', `--output=${written}`, 'HEAD:src', 'v2.3.0..HEAD', 'HEAD\nHEAD']) {
      await expect(locate(revision)).rejects.toMatchObject({
        kind: 'input',
        message: expect.stringContaining('has no revision'),
      });
    }
    expect(existsSync(written)).toBe(false);
    expect(await run(['--since', 'v2.3.0', '--no-history'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('switched off'),
    });
  });

  test('a shallow clone says how to get the rest', async () => {
    const folder = temporaryFolder();
    shop.git('clone', '--depth=1', pathToFileURL(shop.folder).href, folder);
    const stderr = expect.stringContaining('git fetch --unshallow');
    expect(await run(['--since', 'v2.3.0'], REPORT, folder)).toMatchObject({ code: 2, stderr });
    expect(await run([], `${REPORT}. It worked in 2.3.`, folder)).toMatchObject({ code: 0, stderr });
  });
});
