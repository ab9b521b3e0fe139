import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DiskTree } from '../../src/codebase/files/disk-tree';
import { isBuildOutput, isTestFile } from '../../src/codebase/files/path-rules';
import { temporaryFolder } from '../support/paths';

const empty = (...files: string[]) => Object.fromEntries(files.map((file) => [file, '']));

async function found(path: string, excludes: string[] = [], files?: string[]) {
  const { entries } = await new DiskTree([{ name: 'root', path }], excludes).list(files);
  return entries.map(({ file }) => file).sort();
}

describe('which files belong to a workspace', () => {
  test('build output is skipped, but not a package or a module of the same name', async () => {
    const sources = [
      'app/src/main/java/shop/build/Plan.java',
      'app/src/main/java/shop/target/Goal.java',
      'build/src/main/java/Module.java',
      'lib/src/main/resources/messages.properties',
    ];
    const buildFiles = ['pom.xml', 'app/pom.xml', 'build/pom.xml', 'lib/build.gradle.kts'];
    const others = empty(
      'lib/notes.txt',
      ...['app/target/generated-sources/Made.java', 'lib/build/generated/Made.java', 'lib/bin/messages.properties'],
      ...[
        '.history/Old.java',
        'target/copy/src/main/java/Copy.java',
        'node_modules/x/Android.java',
        'app/src/main/java/._Plan.java',
      ],
    );
    const wanted = [...sources, ...buildFiles].sort();
    expect(await found(temporaryFolder({ ...others, ...empty(...wanted) }))).toEqual(wanted);
  });

  test.each([
    ['build/Plan.java', 'package build;', false],
    ['shop/build/steps/Plan.java', '// licence\npackage shop.build.steps;', false],
    ['build/src/main/java/Module.java', '', false],
    ['src/build/Plan.java', '', false],
    ['build/generated/shop/Made.java', 'package shop;', true],
    ['app/target/generated-sources/src/main/java/Made.java', '', true],
    ['out/Copy.java', 'class Copy {}', true],
    ['target/classes/messages.properties', 'a=b', true],
  ])('with no build file to go by, the package decides for %s', (path, text, expected) => {
    expect(isBuildOutput(path, () => text)).toBe(expected);
  });

  test('nested .gitignore files apply as in git, also when saved on Windows', async () => {
    const folder = temporaryFolder({
      '.gitignore': '\ufeffgenerated/\r\n*Draft.java\r\n/Top.java\r\n',
      'a/.gitignore': '!KeptDraft.java\n/local',
      ...empty('Top.java', 'a/Top.java', 'a/generated/G.java', 'a/KeptDraft.java', 'b/KeptDraft.java'),
      ...empty('a/local/L.java', 'b/local/L.java'),
    });
    expect(await found(folder)).toEqual(['a/KeptDraft.java', 'a/Top.java', 'b/local/L.java']);
  });

  test('a deeper .gitignore can bring back a folder', async () => {
    const folder = temporaryFolder({
      '.gitignore': 'gen/',
      'a/.gitignore': '!gen/',
      ...empty('a/gen/A.java', 'gen/B.java'),
    });
    expect(await found(folder)).toEqual(['a/gen/A.java']);
  });

  test('a bare build/ in .gitignore spares a package, and a rule that names the package does not', async () => {
    const files = empty('src/shop/build/Plan.java', 'src/shop/out/Made.java', 'build/src/Copy.java');
    const folder = temporaryFolder({ '.gitignore': 'src/shop/out/\nbuild/\nout', ...files });
    expect(await found(folder)).toEqual(['src/shop/build/Plan.java']);
  });

  test('the repository around a root lends its rules, unless they hide the root itself', async () => {
    const repository = temporaryFolder({
      '.git/info/exclude': 'Mine.java',
      '.gitignore': '/app/gen\n/scratch',
      ...empty('app/A.java', 'app/Mine.java', 'app/gen/G.java', 'scratch/S.java'),
    });
    expect(await found(join(repository, 'app'))).toEqual(['A.java']);
    expect(await found(join(repository, 'scratch'))).toEqual(['S.java']);
  });

  test("the user's excludes apply", async () => {
    const folder = temporaryFolder(empty('a/A.java', 'a/legacy/B.java', 'a/CStub.java'));
    expect(await found(folder, ['**/legacy', '*Stub.java'])).toEqual(['a/A.java']);
  });

  test('links are followed out of the workspace once, and never round a loop', async () => {
    const outside = temporaryFolder(empty('Shared.java'));
    const folder = temporaryFolder(empty('src/A.java'));
    const link = (target: string, path: string) => symlinkSync(target, path, 'junction');
    link(folder, join(folder, 'src/loop'));
    link(join(folder, '..'), join(folder, 'parent'));
    link(join(folder, 'src'), join(folder, 'alias'));
    link(join(folder, 'nowhere'), join(folder, 'broken'));
    link(outside, join(folder, 'shared'));
    link(outside, join(folder, 'twice'));
    link(outside, join(outside, 'self'));
    expect(await found(folder)).toEqual(['shared/Shared.java', 'src/A.java']);
    expect(await found(folder, [], ['twice/Shared.java'])).toEqual([]);
  });

  test('a look at some files and folders follows the same rules', async () => {
    const folder = temporaryFolder({
      '.gitignore': 'gen/',
      ...empty('a/A.java', 'a/B.java', 'b/C.java', 'gen/G.java'),
    });
    const asked = ['a/A.java', 'b', 'gen/G.java', 'Gone.java', '../Outside.java'];
    expect(await found(folder, [], asked)).toEqual(['a/A.java', 'b/C.java']);
  });

  test('roots prefix their files, one inside another keeps its own, and a missing one is a warning', async () => {
    const path = temporaryFolder(empty('A.java', 'inner/B.java'));
    const roots = ['', 'inner', 'gone'].map((name) => ({ name: name || 'outer', path: join(path, name) }));
    const { entries, warnings } = await new DiskTree(roots, []).list();
    expect(entries.map(({ file }) => file)).toEqual(['outer/A.java', 'inner/B.java']);
    expect(warnings).toEqual([`The folder ${join(path, 'gone')} does not exist.`]);
  });
});

test.each([
  ['core/src/test/java/A.java', true],
  ['test/com/A.java', true],
  ['tests/module/src/main/java/A.java', true],
  ['src/it/java/A.java', true],
  ['app/src/androidTest/java/A.java', true],
  ['app/src/androidTestDebug/java/A.java', true],
  ['lib/src/testFixtures/java/A.java', true],
  ['lib/src/integration-test/java/A.java', true],
  ['src/main/java/shop/test/A.java', false],
  ['camel-test/src/main/java/ATest.java', false],
  ['app/src/debug/java/A.java', false],
  ['src/latest/java/A.java', false],
])('%s is test code: %s', (file, expected) => expect(isTestFile(file)).toBe(expected));
