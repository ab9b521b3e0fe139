import { vscode } from '../editor-api';
import { CulpritError } from '../../protocol/errors';
import type { Method } from '../../protocol/method';
import { pick } from '../commands/suspect-choice';
import type { EngineClient } from '../connection/engine-client';
import { inertLine } from '../inert-text';
import { fileOfUri } from '../workspace/workspace-files';

type Engine = Pick<EngineClient, 'request'>;

/** Test Runner for Java's ids, `project@com.shop.CartTest#adds`, name the class that inherits a test. */
const JAVA_RUNNER_ID = /^[^@#]+@([\p{L}\p{N}_$.]+#[\p{L}\p{N}_$]+)(?:\(.*\))?$/u;

/**
 * The test that a menu was opened on, or the one under the cursor. For a class or a file the user picks one of its
 * tests. The result is what a `TestRequest` takes.
 */
export async function testMeantBy(argument: unknown, engine: Engine): Promise<string> {
  const item = isTestItem(argument) ? placed(argument) : undefined;
  const editor = vscode.window.activeTextEditor;
  const uri = isTestItem(argument) ? item?.uri : editor?.document.uri;
  const file = uri && fileOfUri(uri);
  if (!file) return chooseAnyTest(engine);
  const tests = await whileIndexing(engine.request('tests', { file }));
  const range = item ? item.range : editor?.selection;
  const touched = tests.filter(
    ({ startLine, endLine }) => range && range.start.line < endLine && startLine <= range.end.line + 1,
  );
  const [, named] = JAVA_RUNNER_ID.exec(item?.id ?? '') ?? [];
  const [only] = touched;
  const isOwn = only && named?.replace(/[$#]/g, '.').replace(/.*?\.(?=\p{Lu})/u, '') === only.name;
  if (named && !isOwn) return named;
  if (only && touched.length === 1) return only.id;
  if (tests.length > 0) return chooseFrom(touched.length > 0 ? touched : tests);
  if (!item) return chooseAnyTest(engine);
  throw new CulpritError('input', `Culprit finds no test method in ${file}. Paste the test's failure as the report.`);
}

export async function chooseAnyTest(engine: Engine): Promise<string> {
  const tests = await whileIndexing(engine.request('tests', {}));
  if (tests.length > 0) return chooseFrom(tests);
  throw new CulpritError('input', 'This workspace has no Java or Kotlin test method. Paste a report instead.');
}

async function chooseFrom(tests: Method[]): Promise<string> {
  const items = tests.map(({ id, name, file }) => ({ id, label: inertLine(name), description: inertLine(file) }));
  return (await pick(items, 'Choose the test that fails')).id;
}

function whileIndexing<T>(work: Promise<T>): Thenable<T> {
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: 'Finding tests' }, () => work);
}

function isTestItem(value: unknown): value is vscode.TestItem {
  return typeof value === 'object' && value !== null && 'id' in value && 'label' in value;
}

/** One run of a parameterized test has no place of its own. */
function placed(item: vscode.TestItem): vscode.TestItem {
  return !item.range && item.parent?.range ? item.parent : item;
}
