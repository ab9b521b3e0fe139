import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { RESOURCE_ENDINGS, SOURCE_ENDINGS } from '../src/languages/endings';
import { SOURCE_LANGUAGES } from '../src/languages/languages';
import { installDirectory } from './support/paths';

const root = join(installDirectory, 'src');
const sources = readdirSync(root, { recursive: true, encoding: 'utf8' })
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => path.replaceAll('\\', '/'))
  // The quiz's reports are data, and quote traces.
  .filter((path) => !/^investigation\/quiz\/\w+-bugs/.test(path));

/** The strings, templates and patterns of some sources that hold an ending. A comment may give an example. */
function mentions(endings: readonly string[], paths: string[]) {
  const pattern = new RegExp(`(${endings.map((ending) => `\\${ending}`).join('|')})(?![\\w.])`);
  return paths.flatMap((path) => {
    const text = readFileSync(join(root, path), 'utf8');
    const found: string[] = [];
    const visit = (node: ts.Node) => {
      const isText = ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node);
      if (isText && pattern.test(node.text)) found.push(`${path}: ${node.text}`);
      ts.forEachChild(node, visit);
    };
    if (pattern.test(text)) visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest));
    return found;
  });
}

test.each(SOURCE_LANGUAGES)('only $name’s own folder knows its file ending', ({ name, endings }) => {
  const own = endings.filter((ending) => SOURCE_ENDINGS.includes(ending) && ending !== '.kts');
  const isInside = (path: string) => path.startsWith(`languages/${name.toLowerCase()}/`);
  expect(mentions(own, sources.filter(isInside))).not.toEqual([]);
  expect(
    mentions(
      own,
      sources.filter((path) => !isInside(path)),
    ),
  ).toEqual([]);
});

test('the index knows no resource’s ending, beyond the build files that say what to read', () => {
  // In the graph's queries a property may look like an ending, and the cache's version reads Culprit's own lock file.
  const index = sources.filter((path) => /^codebase\/(?!files|graph|cache\/cache-version)/.test(path));
  expect(mentions(RESOURCE_ENDINGS, index)).toEqual([]);
});
