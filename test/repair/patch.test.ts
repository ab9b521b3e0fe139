import fc from 'fast-check';
import iconv from 'iconv-lite';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decodeSource } from '../../src/codebase/source-text';
import { changesOf, patchBytes, patchText } from '../../src/repair/patch';
import { temporaryFolder } from '../support/paths';
import { describeWith, findProgram } from '../support/programs';

const SOURCE = 'class A { // Größe\n  int a = 1;\n  int b = 2;\n}\n';

function changes(file: string, original: string, change: (text: string) => string) {
  const text = original.replace(/\r\n?/g, '\n');
  return changesOf(
    { files: [{ file, original, focus: [] }], original: new Map([[file, text]]) },
    new Map([[file, change(text)]]),
  );
}

/** The file's bytes after `git apply` of the patch that changes its 1 to a 7, in a subfolder of a repository. */
async function applied(file: string, bytes: Buffer, makePatch: typeof patchBytes | typeof patchText = patchBytes) {
  const repository = temporaryFolder({ [`module/${file}`]: bytes });
  const cwd = join(repository, 'module');
  const input = await makePatch(
    changes(file, decodeSource(bytes).text, (text) => text.replace('1', '7')),
    [{ name: 'module', path: cwd }],
  );
  execFileSync('git', ['init', '-q'], { cwd: repository });
  execFileSync('git', ['-c', 'core.autocrlf=false', 'apply', '--whitespace=nowarn'], { cwd, input });
  return readFileSync(join(cwd, file));
}

describeWith(
  [{ present: findProgram('git'), otherwise: 'git is not on PATH: install it.' }],
  'git apply accepts',
  () => {
    test.each([
      ['LF', SOURCE],
      ['CRLF', SOURCE.replaceAll('\n', '\r\n')],
      ['CR', SOURCE.replaceAll('\n', '\r')],
      ['mixed line ends', SOURCE.replace('1;\n', '1;\r\n')],
      ['a byte order mark', `\uFEFF${SOURCE}`],
      ['no final newline', SOURCE.trimEnd()],
      ['a change in the last line, with no final newline', 'class A {\r\n int a = 1; }'],
    ])('a patch for %s', async (_, text) => {
      for (const makePatch of [patchText, patchBytes]) {
        expect(String(await applied('A.java', Buffer.from(text), makePatch))).toBe(text.replace('1', '7'));
      }
    });

    test.each(['windows-1252', 'utf-16le', 'utf-16be'])('the bytes of a patch for %s', async (encoding) => {
      const encode = (text: string) => iconv.encode(text, encoding, { addBOM: encoding.startsWith('utf') });
      expect(await applied('A.java', encode(SOURCE))).toEqual(encode(SOURCE.replace('1', '7')));
    });

    const oddPaths = [
      'my sources/A.java',
      'größe/订单.java',
      ...(process.platform === 'win32' ? [] : ['a"b\\c\td/A.java']),
    ];
    test.each(oddPaths)('the path %j', async (file) => {
      expect(String(await applied(file, Buffer.from(SOURCE)))).toContain('a = 7');
    });
  },
);

test('no patch is printed for a file that has changed', async () => {
  const roots = [{ name: 'workspace', path: temporaryFolder({ 'A.java': `// Mine.\n${SOURCE}` }) }];
  await expect(
    patchBytes(
      changes('A.java', SOURCE, (text) => `${text}\n`),
      roots,
    ),
  ).rejects.toThrow('A.java changed');
});

test('whatever is inserted, kept lines keep their ends', () => {
  const ends = fc.array(fc.constantFrom('\n', '\r\n'), { minLength: 1 });
  const property = fc.property(ends, fc.nat(), (lineEnds, place) => {
    const original = lineEnds.map((end, index) => `line ${index};${end}`).join('');
    const line = `line ${place % lineEnds.length};`;
    const [{ after }] = changes('A.java', original, (text) => text.replace(line, `${line}\nnew`));
    expect(after).toBe(original.replace(new RegExp(`${line}(\r?\n)`), '$&new$1'));
  });
  fc.assert(property, { seed: 6 });
});
