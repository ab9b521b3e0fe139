import { posix } from 'node:path';
import type { Codebase, IndexedFile, IndexedMethod } from '../../codebase/codebase';
import { groupBy, Tally } from '../../ranking/collections';
import { binaryNameOf, type FoundTest } from './find-test';

const MOST_CLASSES = 12;
/** Beside those of the test's own class. */
const MOST_METHODS = 300;
const CALL_DEPTH = 3;
const TEST_CLASS = /^Test\w*$|^\w+(Tests?|TestCase|Spec)$/;
/** Against 1 for being the only other test to call a method that the failing test calls. */
const SAME_FOLDER = 0.1;

/** The test's own class and its outermost, then those of its source set that call most of what it calls. Rare calls count for more. */
export function nearbyTestClasses({ method, file, typeName }: FoundTest, codebase: Codebase): string[] {
  const fileOf = ({ fileOrdinal }: IndexedMethod): IndexedFile => codebase.files[fileOrdinal]!;
  const nearness = new Tally<IndexedFile>();
  for (const other of codebase.files) {
    if (posix.dirname(other.file) === posix.dirname(file.file)) nearness.add(other, SAME_FOLDER);
  }
  const seen = new Set([method]);
  for (let depth = 1, frontier = [method]; depth <= CALL_DEPTH && frontier.length > 0; depth++) {
    const calls = codebase.nearby(frontier, 'callees');
    frontier = calls.flatMap(({ method }) => (!seen.has(method) && seen.add(method) ? [method] : []));
    const tested = frontier.filter((callee) => !fileOf(callee).isTest);
    const callers = codebase.nearby(tested, 'callers');
    for (const own of groupBy(callers, ({ origin }) => origin).values()) {
      const tests = new Set(own.map(({ method }) => fileOf(method)).filter(({ isTest }) => isTest));
      for (const test of tests) nearness.add(test, 1 / tests.size / depth);
    }
  }

  const classes = [...new Set([typeName, typeName.split('.')[0]!])].map((name) => binaryNameOf(file, name));
  let room = MOST_METHODS;
  for (const other of nearness.largest(nearness.size)) {
    const type = other.types.find(({ name }) => TEST_CLASS.test(name));
    if (!type || other === file || sourceSetOf(other) !== sourceSetOf(file) || other.methods.length > room) continue;
    room -= other.methods.length;
    classes.push(binaryNameOf(other, type.name));
  }
  return classes.slice(0, MOST_CLASSES);
}

/** `shop/src/test/`, whichever language's folder lies below. */
function sourceSetOf({ file }: IndexedFile): string {
  return /^(.*\/)?src\/[^/]+\//.exec(file)?.[0] ?? '';
}

/** JaCoCo's patterns for the workspace's classes: the first segments of its packages, and classes that have none. */
export function classPatternsOf({ files }: Codebase): string[] {
  const patterns = files.flatMap(({ packageName, types }) =>
    packageName
      ? `${packageName.split('.').slice(0, 3).join('.')}.*`
      : types.map(({ name }) => `${/^[^.$]*/.exec(name)![0]}*`),
  );
  return [...new Set(patterns)];
}
