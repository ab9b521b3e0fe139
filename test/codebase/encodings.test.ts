import iconv from 'iconv-lite';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { declaredEncodingsOf } from '../../src/codebase/files/declared-encodings';
import { decodeSource, encodeSource } from '../../src/codebase/source-text';
import { patchBytes } from '../../src/repair/patch';
import { openIndex } from '../support/codebase';
import { temporaryFolder, writeFiles } from '../support/paths';

/** In Shift-JIS and in Big5, the second byte of each of these titles is a backslash. */
const order = (title: string) =>
  `class Order {\n  String title() { return "${title}"; }\n  void submit() { save(); }\n  void save() { }\n}\n`;
const [JAPANESE, TAIWANESE] = ['表', '功'];
const FILE = 'app/src/main/java/Order.java';
const pom = (properties: string, plugin = '') =>
  `<project><properties>${properties}</properties><plugin>maven-compiler-plugin${plugin}</plugin></project>`;
const property = (name: string) => `<project.build.sourceEncoding>${name}</project.build.sourceEncoding>`;

test.each([
  ['pom.xml', pom(`<!-- ${property('GBK')} -->${property('Windows-31J')}`), ['shiftjis']],
  ['app/pom.xml', pom(`<cs>GBK</cs>${property('UTF-8')}`, '<encoding>${cs}</encoding>'), ['gbk', 'utf-8']],
  ['build.gradle', "// options.encoding = 'GBK'\r\ncompileJava.options.encoding = 'MS932'", ['shiftjis']],
  ['app/build.gradle.kts', 'tasks.withType<JavaCompile> { options.encoding = "EUC-KR" }', ['euckr']],
  ['gradle.properties', 'org.gradle.jvmargs=-Xmx2g -Dfile.encoding=Cp1251', ['windows1251']],
  ['build.xml', '<javac srcdir="src"\n encoding="SJIS"/>', ['shiftjis']],
  ['.editorconfig', '\ufeff[*]\ncharset = utf-8\n[app/**.{java,kt}]\ncharset = latin1\n', ['iso88591', 'utf-8']],
  ['.editorconfig', '[*.properties]\ncharset = latin1\n', []],
  ['.vscode/settings.json', '{\n  // Ours.\n  "files.encoding": "gbk",\n}', ['gbk']],
  ['other/pom.xml', pom(property('GBK')), []],
  ['pom.xml', pom(property('${elsewhere}')), []],
  ['pom.xml', pom(property('base64')), []],
])('%s declares: %j', (file, content, expected) => {
  const path = temporaryFolder({ [file]: content, [FILE]: '' });
  expect(declaredEncodingsOf(join(path, FILE), { name: 'shop', path })).toEqual(expected);
});

test.each([
  ['shiftjis', '注文一覧表'],
  ['gbk', '订单不能为空'],
  ['windows1252', 'Größen, Ärger, ação, « été »'],
])('undeclared %s is recognized and written back as it was', (encoding, title) => {
  const bytes = iconv.encode(order(title), encoding);
  expect(decodeSource(bytes)).toMatchObject({ text: order(title), encoding });
  expect(encodeSource(decodeSource(bytes))).toEqual(bytes);
});

test('a UTF-8 file in a project that declares otherwise is read as it is', () => {
  expect(decodeSource(Buffer.from(order(JAPANESE)), ['shiftjis']).text).toBe(order(JAPANESE));
});

test("a change of the build's encoding, or of the user's, reads the cached file again", async () => {
  const path = temporaryFolder({ [FILE]: iconv.encode(order(TAIWANESE), 'big5') });
  const cacheDirectory = temporaryFolder();
  async function read(encoding?: string) {
    const index = await openIndex(path, { cacheDirectory, roots: [{ name: 'shop', path, encoding }] });
    const { calls } = await index.refresh();
    const text = await index.codebase.text(FILE);
    await index.close();
    return { calls, text };
  }
  const right = { calls: 1, text: order(TAIWANESE) };
  // Until the clock has moved on, a file is read again whatever its stamp says.
  await new Promise((resolve) => setTimeout(resolve, 100));
  expect(await read()).not.toEqual(right);
  expect(await read('Big5')).toEqual(right);
  expect(await read()).not.toEqual(right);
  writeFiles(path, { 'pom.xml': pom(property('Big5')) });
  expect(await read()).toEqual(right);
});

test.each([JAPANESE, 'plain'])("a patch to a file with the title %s is in the file's encoding", async (title) => {
  const path = temporaryFolder({ [FILE]: iconv.encode(order(title), 'shiftjis'), 'pom.xml': pom(property('SJIS')) });
  const changes = [{ file: FILE, before: order(title), after: order('一覧') }];
  const patch = await patchBytes(changes, [{ name: 'shop', path }]);
  expect(patch.includes(iconv.encode('+  String title() { return "一覧"; }', 'shiftjis'))).toBe(true);
  expect(patch.includes(readFileSync(join(path, FILE), 'latin1').split('\n')[1], 0, 'latin1')).toBe(true);
});
